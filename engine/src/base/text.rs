//! Users' text, made safe to show.

/// `text` on one line, with no terminal escapes.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
