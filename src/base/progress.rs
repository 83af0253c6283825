//! Progress bars and warnings, on stderr.

use std::{fmt::Display, io::Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar with an ETA over `length` steps, which draws nothing off a terminal.
pub(crate) fn bar(task: &'static str, length: u64) -> ProgressBar {
    let template = "{prefix} [{bar:24}] {percent:>3}% ETA {eta} {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style.progress_chars("=> "))
        .with_prefix(task)
        .with_finish(ProgressFinish::AndClear)
}

/// Writes a line to stderr. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
