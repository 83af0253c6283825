//! Keeping users' text as text.

/// `text` on one line, with no terminal escapes.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text`, behind an apostrophe if a spreadsheet would run it as a formula.
pub(super) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`inert`].
pub(crate) fn from_inert(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| inert(text) == cell).unwrap_or(cell)
}

/// `text` as a CSV field.
pub(crate) fn csv_field(text: &str) -> String {
    let text = inert(&one_line(text));
    // Spreadsheets in many locales split at semicolons.
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// The labels on one line each, with `#2`, `#3`, ... after those that repeat.
pub(super) fn distinct(labels: &[String]) -> Vec<String> {
    let mut taken: Vec<String> = Vec::new();
    for label in labels.iter().map(|label| one_line(label)) {
        let free = std::iter::once(label.clone())
            .chain((2..).map(|copy| format!("{label}#{copy}")))
            .find(|candidate| taken.iter().all(|other| inert(other) != inert(candidate)));
        taken.extend(free);
    }
    taken
}
