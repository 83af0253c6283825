//! Any view as text for people: a row for each field, and what has changed between two views.

use std::fmt::Debug;

use console::{Alignment, measure_text_width, pad_str};
use serde_json::{Map, Value};

/// A longer value is left out of a list of changes.
const LONGEST_CHANGE: usize = 40;
/// Lists of lists are drawn as a board from this many rows and columns on.
const SMALLEST_GRID: usize = 3;

/// The fields of a struct, each as the text that `Debug` gives it. Anything else is one text.
pub(super) fn debug_fields(view: &impl Debug) -> Value {
    let text = format!("{view:?}");
    let Some((_, inner)) = text.strip_suffix(" }").and_then(|text| text.split_once(" { ")) else {
        return text.into();
    };
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth == 0
    };
    let field = |part: &str| {
        part.split_once(": ").map(|(name, value)| (name.trim().to_owned(), value.into()))
    };
    let fields: Option<Map<_, _>> = inner.split(is_separator).map(field).collect();
    fields.map_or_else(|| text.clone().into(), Value::Object)
}

pub(super) fn table(view: &Value) -> String {
    let Value::Object(fields) = view else { return block(view) };
    let width = fields.keys().map(|key| measure_text_width(key)).max().unwrap_or(0);
    let row = |(key, value): (&String, &Value)| {
        let value = block(value).trim_end().replace('\n', &format!("\n{:width$}  ", ""));
        format!("{}  {value}", pad_str(&label(key), width, Alignment::Left, None))
    };
    fields.iter().map(row).collect::<Vec<_>>().join("\n")
}

/// The fields that differ, each with its name, its old value and its new one.
pub(super) fn differences<'a>(
    old: &'a Value,
    new: &'a Value,
) -> Vec<(&'a str, &'a Value, &'a Value)> {
    let mut all = match new {
        Value::Object(fields) => fields.iter().map(|(key, new)| (&**key, &old[key], new)).collect(),
        _ => vec![("view", old, new)],
    };
    all.retain(|(_, old, new)| old != new);
    all
}

/// A field's new value, or only what was added to it, unless that is long.
pub(super) fn change(key: &str, old: &Value, new: &Value) -> Option<String> {
    let text = match (old, new) {
        (Value::Array(old), Value::Array(new)) if new.starts_with(old) => {
            format!("+{}", inline(&new[old.len()..].into()))
        }
        (Value::String(old), Value::String(new)) if !old.is_empty() && new.starts_with(old) => {
            format!("+{}", new[old.len()..].trim())
        }
        _ => inline(new),
    };
    (text.len() <= LONGEST_CHANGE && !text.contains('\n'))
        .then(|| format!("{}: {text}", label(key)))
}

fn label(key: &str) -> String {
    key.replace('_', " ")
}

/// A value that may take several lines.
fn block(value: &Value) -> String {
    let rows = value.as_array().map_or(&[][..], Vec::as_slice);
    let cells = |row: &Value| Some(row.as_array()?.iter().map(part).collect::<Vec<_>>());
    match rows.iter().map(cells).collect::<Option<Vec<_>>>() {
        Some(grid)
            if grid.len() >= SMALLEST_GRID
                && grid.iter().all(|row| row.len() == grid[0].len().max(SMALLEST_GRID)) =>
        {
            let width = grid.iter().flatten().map(|cell| measure_text_width(cell)).max();
            let pad = |cell| pad_str(cell, width.unwrap_or(0), Alignment::Right, None);
            let lines =
                grid.iter().map(|row| Vec::from_iter(row.iter().map(|it| pad(it))).join(" "));
            lines.collect::<Vec<_>>().join("\n")
        }
        _ if rows.iter().any(Value::is_object) => {
            Vec::from_iter(rows.iter().map(inline)).join("\n")
        }
        _ => inline(value),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) if !items.is_empty() => {
            let has_spaces = items.iter().filter_map(Value::as_str).any(|text| text.contains(' '));
            Vec::from_iter(items.iter().map(part)).join(if has_spaces { ", " } else { " " })
        }
        Value::Object(fields) if !fields.is_empty() => {
            let field = |(key, value): (&String, _)| format!("{}: {}", label(key), part(value));
            Vec::from_iter(fields.iter().map(field)).join(", ")
        }
        Value::String(text) if !text.trim().is_empty() => text.clone(),
        Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        _ => "-".to_owned(),
    }
}

/// A value within another.
fn part(value: &Value) -> String {
    match value {
        Value::Array(_) | Value::Object(_) => format!("({})", inline(value)),
        _ => inline(value),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_view_has_a_row_for_each_field_and_a_board_is_a_grid() {
        let view = json!({
            "my_hand": ["red 3", "blue 10"],
            "bids": [[0, 2], [1, 4]],
            "passed": [false, true],
            "stack": [],
            "board": [[1, 0, 10], [null, 2, 0], [0, 0, 0]],
        });
        let expected = "my hand  red 3, blue 10\nbids     (0 2) (1 4)\npassed   no yes\nstack    -\n\
                        board     1  0 10\n          -  2  0\n          0  0  0";
        assert_eq!(table(&view), expected);
    }

    #[test]
    fn a_struct_is_split_at_its_own_commas() {
        #[derive(Debug)]
        #[allow(dead_code)]
        struct View {
            card: Option<u8>,
            moves: [(u8, u8); 2],
        }
        let view = View { card: Some(3), moves: [(0, 1), (1, 2)] };
        assert_eq!(table(&debug_fields(&view)), "card   Some(3)\nmoves  [(0, 1), (1, 2)]");
        assert_eq!(table(&debug_fields(&(7, 1))), "(7, 1)");
    }
}
