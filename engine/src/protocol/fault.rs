//! The ways in which a bot can fail, and how to mend each.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crate::base::error::Error;

/// What a bot did wrong. The text is the same in every run, so that `games.csv` repeats.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot start {program}: {cause}")]
    CannotStart { program: String, cause: String },
    /// The machine's fault, and not the bot's.
    #[error("this machine cannot start another bot: {0}")]
    NoResources(String),
    /// Nobody's fault: the job was cancelled.
    #[error("interrupted")]
    Interrupted,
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
    pub fn cannot_start(program: &str, cause: &io::Error) -> Self {
        if is_shortage(cause) {
            return Self::NoResources(cause.to_string());
        }
        Self::CannotStart { program: excerpt(program, 200), cause: cause.to_string() }
    }

    /// The error that ends a run in which a bot could not be started, or was cut short.
    pub fn stops_run(&self) -> Option<Error> {
        match self {
            Self::CannotStart { .. } | Self::NoResources(_) => {
                Some(Error::failure(format!("{self}; {}", self.advice())))
            }
            Self::Interrupted => Some(Error::Interrupted("a bot was cut short".to_owned())),
            _ => None,
        }
    }

    /// What the bot's author should change.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::CannotStart { .. } => {
                "check the command, which runs without a shell, as in 'exec:python3 bot.py'"
            }
            Self::NoResources(_) => {
                "lower --threads, or raise the limits on open files, processes and memory (ulimit)"
            }
            Self::Interrupted => "run it again",
            Self::Crashed(_) => "mend the error that the bot reports, or its command",
            Self::Exited | Self::ClosedStdout => {
                "keep reading lines and answering them, game after game, until stdin closes"
            }
            Self::Timeout { .. } => {
                "answer hello with {\"type\":\"ready\"} and act with {\"id\":...,\"action\":...}, \
                 end each line and flush stdout, or raise --move-time or --start-time"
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

/// Whether the machine has run out of memory, processes or open files.
pub(super) fn is_shortage(cause: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE) =
        rustix::io::Errno::from_io_error(cause)
    {
        return true;
    }
    matches!(cause.kind(), ErrorKind::OutOfMemory | ErrorKind::WouldBlock)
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
