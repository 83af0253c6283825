//! Settings as they are typed after `--set` and `--vary`.
//!
//! A value is TOML, but quotes are optional, since a shell removes them.

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::ops::training::MAX_DEPTH;

/// Splits the `KEY=VALUE` that followed `flag`.
pub(super) fn assignment<'a>(flag: &str, text: &'a str) -> Result<(&'a str, &'a str)> {
    match text.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
        Some((_, value)) if depth(value) > MAX_DEPTH => Err(Error::usage(format!(
            "{flag} has brackets nested past the limit of {MAX_DEPTH}: write a list as [64,64]"
        ))),
        Some((key, value)) if !key.is_empty() && !value.is_empty() => Ok((key, value)),
        _ => Err(Error::usage(format!(
            "{flag} '{text}' is not KEY=VALUE: write, for example, {flag} reward.shaping=0"
        ))),
    }
}

/// The most brackets that are open at once. One that closes none is ignored.
fn depth(text: &str) -> usize {
    let depths = text.chars().scan(0usize, |depth, character| {
        match character {
            '[' | '{' => *depth += 1,
            ']' | '}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

pub(super) fn value(text: &str) -> Value {
    let text = text.trim();
    if let Some(items) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return list(items).into();
    }
    match text.parse::<toml::Value>() {
        Ok(toml::Value::Datetime(_)) => text.into(),
        Ok(value) => serde_json::json!(value),
        // TOML does not take `.5` for a number.
        Err(_) => text.parse::<f64>().map_or_else(|_| text.into(), Value::from),
    }
}

/// The values in `text`, between the commas that are outside brackets and quotes.
pub(super) fn list(text: &str) -> Vec<Value> {
    let (mut depth, mut quote) = (0, None);
    let is_separator = |character| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0 && quote.is_none()
    };
    text.split(is_separator).filter(|item| !item.trim().is_empty()).map(value).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_read_the_same_with_or_without_their_quotes() {
        for (text, expected) in [
            ("0, 1e-3,.5,1_000,true", json!([0, 0.001, 0.5, 1000, true])),
            ("deep-cfr,'deep-cfr',\"7\"", json!(["deep-cfr", "deep-cfr", "7"])),
            ("[64,64],[],[0.1, 0]", json!([[64, 64], [], [0.1, 0]])),
            ("[margin,minimax:depth=2]", json!([["margin", "minimax:depth=2"]])),
            ("['players=2,lives=1', 'a]']", json!([["players=2,lives=1", "a]"]])),
        ] {
            assert_eq!(Value::from(list(text)), expected, "{text}");
        }
    }
}
