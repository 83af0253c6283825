//! Users' text, made safe to show, and to put in a CSV file.

/// `text` on one line, with no terminal escapes.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// `text`, with an apostrophe wherever a spreadsheet could find the start of a formula. In many
/// locales it splits a line at each semicolon, even inside our quotes.
pub(crate) fn inert(text: &str) -> String {
    let defuse = |part: &str| if is_formula(part) { format!("'{part}") } else { part.to_owned() };
    text.split(';').map(defuse).collect::<Vec<_>>().join(";")
}

/// Undoes [`inert`].
pub(crate) fn from_inert(cell: &str) -> String {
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
