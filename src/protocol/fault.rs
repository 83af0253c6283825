//! The ways in which a bot can fail, and how to mend each.

use std::time::Duration;

/// What a bot did wrong. The text is the same in every run, so that `games.csv` repeats.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot start {program}: {cause}")]
    CannotStart { program: String, cause: String },
    #[error("crashed ({0})")]
    Crashed(String),
    #[error("exited (status 0) without answering")]
    Exited,
    #[error("closed its stdout")]
    ClosedStdout,
    #[error("timeout: no {awaited} within the time limit of {} s{clue}", seconds(.limit))]
    Timeout { awaited: &'static str, limit: Duration, clue: String },
    #[error("timeout: did not read its input within the time limit of {} s", seconds(.0))]
    NotReading(Duration),
    #[error("flooded its {stream} with more than {} MiB of output for one move", .limit >> 20)]
    Flooded { stream: &'static str, limit: usize },
    #[error("garbage: {problem}: {line}")]
    Garbage { problem: &'static str, line: String },
    #[error("wrong id: {0}")]
    WrongId(&'static str),
    #[error("illegal move {0}")]
    Illegal(String),
}

impl Fault {
    /// What the bot's author should change.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::CannotStart { .. } => {
                "check the command, which runs without a shell, as in 'exec:python3 bot.py'"
            }
            Self::Crashed(_) => "mend the error that the bot reports, or its command",
            Self::Exited | Self::ClosedStdout => {
                "keep reading lines and answering them, game after game, until stdin closes"
            }
            Self::Timeout { .. } => {
                "answer hello with {\"type\":\"ready\"} and act with {\"id\":...,\"action\":...}, \
                 end each line and flush stdout, or raise --move-time"
            }
            Self::NotReading(_) => "read every line that arrives on stdin",
            Self::Flooded { .. } => "print less",
            Self::Garbage { .. } => {
                "write only the protocol's JSON objects to stdout, one a line, and all else to stderr"
            }
            Self::WrongId(_) => "answer each act once, and copy its id into the answer",
            Self::Illegal(_) => "answer with one of the strings in legal, exactly as given",
        }
    }
}

fn seconds(duration: &Duration) -> f64 {
    duration.as_micros() as f64 / 1e6
}

/// The start of another program's text, made safe for a one-line message.
pub(super) fn excerpt(text: &str, most: usize) -> String {
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() { start + "..." } else { start }
}
