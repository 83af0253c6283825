//! Flags and output that several commands share.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::{console, signals};
use crate::base::error::{Error, Result};
use crate::base::job::Job;
use crate::protocol::BotSettings;

#[derive(clap::Args, Clone, Debug)]
pub(super) struct RunFlags {
    /// Seed of all random choices [default: 0, or a drawn one if a bot plays]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    pub seed: Option<u64>,
    /// Threads to use; results are the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Output folder [default: a new folder in runs/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

impl RunFlags {
    pub fn job(&self) -> Job {
        job(self.threads)
    }
}

/// The job of a command: it shows its progress on stderr, and Ctrl-C cancels it.
pub(super) fn job(threads: Option<u16>) -> Job {
    let job = Job::new().observer(console::observer()).prompt(console::prompt());
    signals::cancel_on_signal(&job);
    match threads {
        Some(threads) => job.threads(threads.into()),
        None => job,
    }
}

#[derive(clap::Args)]
pub(super) struct MoveTime {
    /// The time that an exec: bot has for a move [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<Duration>,
}

impl MoveTime {
    pub fn get(&self) -> Duration {
        self.move_time.unwrap_or(BotSettings::default().move_time)
    }
}

/// The times of an operation's bots, for [`BotSettings::timed`].
#[derive(clap::Args)]
pub(super) struct BotTimes {
    /// The time that an exec: bot has for a move [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub move_time: Option<f64>,
    /// Extra time for a bot's process to start and make its first move [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub start_time: Option<f64>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, from 0.001 to 86400")
}

/// Prints an operation's summary, as JSON or as text.
pub(super) fn print_summary(
    as_json: bool,
    json: serde_json::Value,
    text: impl Display,
) -> Result<()> {
    if as_json { print(json) } else { print(text) }
}

/// Writes a line to stdout. A reader that has gone, as after `| head`, is no error.
pub(super) fn print(text: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", text.to_string().trim_end_matches('\n')) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}
