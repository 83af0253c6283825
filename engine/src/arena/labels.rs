//! Keeping users' text as text.

use std::collections::HashSet;

use crate::base::text::one_line;

/// `text`, with an apostrophe wherever a spreadsheet could find the start of a formula. In many
/// locales it splits a line at each semicolon, even inside our quotes.
pub(super) fn inert(text: &str) -> String {
    let defuse = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    text.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

/// Undoes [`inert`].
pub(super) fn from_inert(cell: &str) -> String {
    let parts = cell.split(';');
    let parts = parts.map(|part| part.strip_prefix('\'').filter(|x| is_formula(x)).unwrap_or(part));
    parts.collect::<Vec<_>>().join(";")
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(['=', '+', '-', '@'])
}

/// `text` as a CSV field.
pub(crate) fn csv_field(text: &str) -> String {
    let text = inert(&one_line(text));
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// The labels on one line each, with `#2`, `#3`, ... after those that repeat.
pub(crate) fn distinct(labels: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let free = |label: &String| {
        let label = one_line(label);
        let copies = (2..).map(|copy| format!("{label}#{copy}"));
        std::iter::once(label.clone()).chain(copies).find(|name| taken.insert(inert(name)))
    };
    labels.iter().filter_map(free).collect()
}
