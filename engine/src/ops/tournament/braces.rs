//! Braces in a name, as in `minimax:depth={2,4}`, which stand for one name of each value.

use crate::base::error::{Error, Result};

/// One of the names that a text stands for.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub text: String,
    /// What was taken from each pair of braces.
    pub values: Vec<String>,
}

impl Choice {
    pub fn of(text: &str) -> Self {
        Self { text: text.to_owned(), values: Vec::new() }
    }
}

/// Every combination of the values, of which there may be at most `limit`. As in a shell, braces
/// that hold neither a list nor a range such as `1..4` stay as they are.
pub(super) fn expand(text: &str, limit: usize) -> Result<Vec<Choice>> {
    let (mut choices, mut rest) = (vec![Choice::of("")], text);
    while let Some((before, after)) = rest.split_once('}') {
        rest = after;
        let list =
            before.rsplit_once('{').and_then(|(head, list)| Some((head, values(list, limit)?)));
        let Some((head, values)) = list else {
            choices.iter_mut().for_each(|choice| choice.text += &format!("{before}}}"));
            continue;
        };
        if choices.len() * values.len() > limit {
            return Err(Error::usage(format!(
                "the braces in {text} make more than the limit of {limit} names: give fewer values"
            )));
        }
        let with = |choice: &Choice, value: &String| Choice {
            text: format!("{}{head}{value}", choice.text),
            values: [&choice.values[..], std::slice::from_ref(value)].concat(),
        };
        choices =
            choices.iter().flat_map(|choice| values.iter().map(|x| with(choice, x))).collect();
    }
    choices.iter_mut().for_each(|choice| choice.text += rest);
    Ok(choices)
}

/// The values of a list or a range. A range is cut off once it is past `limit`.
fn values(list: &str, limit: usize) -> Option<Vec<String>> {
    if list.contains(',') {
        return Some(list.split(',').map(|value| value.trim().to_owned()).collect());
    }
    let (first, last) = list.split_once("..")?;
    let (first, last): (i64, i64) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    (first <= last).then(|| (first..=last).take(limit + 1).map(|x| x.to_string()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<String> {
        expand(text, 6).unwrap().into_iter().map(|choice| choice.text).collect()
    }

    #[test]
    fn lists_and_ranges_multiply_and_other_braces_stay() {
        assert_eq!(texts("a={1, 2},b={3..4}!"), ["a=1,b=3!", "a=1,b=4!", "a=2,b=3!", "a=2,b=4!"]);
        for literal in ["plain", "a{b}c", "a{1,2", "}{", "{4..3}"] {
            assert_eq!(texts(literal), [literal]);
        }
        assert!(expand("{1..99999999999}", 6).unwrap_err().to_string().contains("limit of 6"));
    }
}
