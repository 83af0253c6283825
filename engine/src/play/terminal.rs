//! The screen and the keyboard, either of which may be a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use console::{Term, measure_text_width};

use super::Stop;
use crate::base::job;
use crate::base::text::one_line;

/// The rest of a longer line is dropped.
const MAX_LINE: u64 = 200;

pub(super) struct Terminal {
    /// Lines come from a thread, because Ctrl-C does not end a read.
    lines: Receiver<Vec<u8>>,
    /// Whether what is typed shows on the screen without our help.
    echoes: bool,
}

impl Terminal {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            while let Some(line) = read_line(&mut io::stdin().lock())
                && sender.send(line).is_ok()
            {}
        });
        Self { lines, echoes: io::stdin().is_terminal() && io::stdout().is_terminal() }
    }

    /// Shows a line. If the screen has gone, the next question finds that out.
    pub fn say(&self, text: impl Display) {
        let width = Term::stdout().size_checked().map_or(usize::MAX, |size| size.1.into());
        for line in text.to_string().trim_end_matches('\n').split('\n') {
            let _ = writeln!(io::stdout(), "{}", wrapped(line, width));
        }
    }

    /// The next line in lower case with single spaces, or `None` if it is not UTF-8.
    pub fn ask(&self, prompt: &str) -> Result<Option<String>, Stop> {
        let mut screen = io::stdout();
        write!(screen, "{prompt}").and_then(|()| screen.flush()).map_err(|_| Stop::Left)?;
        let line = self.wait_for_line().inspect_err(|_| self.say(""))?;
        if !self.echoes {
            self.say(one_line(String::from_utf8_lossy(&line).trim()));
        }
        Ok(std::str::from_utf8(&line).ok().map(tidy))
    }

    fn wait_for_line(&self) -> Result<Vec<u8>, Stop> {
        loop {
            match self.lines.recv_timeout(Duration::from_millis(50)) {
                _ if job::cancelled() => return Err(Stop::Interrupted),
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Left),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

/// Breaks a line that is wider than the screen between words, and indents the rest.
fn wrapped(line: &str, width: usize) -> String {
    let indent = line.len() - line.trim_start_matches(' ').len() + 2;
    let (mut text, mut column) = (String::new(), 0);
    for (index, word) in line.split(' ').enumerate() {
        let length = measure_text_width(word);
        if column > indent && length > 0 && column + 1 + length > width {
            text += &format!("\n{:indent$}", "");
            column = indent;
        } else if index > 0 {
            text.push(' ');
            column += 1;
        }
        text += word;
        column += length;
    }
    text
}

fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let count = input.take(MAX_LINE).read_until(b'\n', &mut line).ok()?;
    if count as u64 == MAX_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        // What is left must not pass for a move.
        line.extend(b"...");
    }
    (count > 0).then_some(line)
}

fn tidy(line: &str) -> String {
    let line = line.trim_start_matches('\u{feff}').to_lowercase();
    // An arrow key types an escape, which an error message must not send back to the terminal.
    line.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "^")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_is_too_wide_is_broken() {
        let line = "  one  \x1b[1mtwo\x1b[0m three";
        assert_eq!(wrapped(line, 16), line);
        assert_eq!(wrapped(line, 15), "  one  \x1b[1mtwo\x1b[0m\n    three");
    }

    #[test]
    fn case_and_spacing_do_not_matter() {
        assert_eq!(tidy("\u{feff}  Bid \t 12\r\n"), "bid 12");
        assert_eq!(tidy("\x1b[A"), "^[a");
    }

    #[test]
    fn an_endless_line_counts_once_and_the_last_needs_no_newline() {
        let text = format!("5{}x\nquit", " ".repeat(5000));
        let mut input = text.as_bytes();
        let lines = std::iter::from_fn(|| read_line(&mut input));
        let lines: Vec<_> = lines.map(|line| tidy(std::str::from_utf8(&line).unwrap())).collect();
        assert_eq!(lines, ["5 ...", "quit"]);
    }
}
