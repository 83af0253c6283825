//! The screen and the keyboard, either of which may be a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::{Stop, names::one_line};
use crate::base::interrupt;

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
        let _ = writeln!(io::stdout(), "{}", text.to_string().trim_end_matches('\n'));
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
                _ if interrupt::requested() => return Err(Stop::Interrupted),
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Left),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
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
