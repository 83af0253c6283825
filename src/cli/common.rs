//! Flags and output that several commands share.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::{Error, Result};
use crate::protocol::BotSettings;

#[derive(clap::Args, Clone, Debug)]
pub(super) struct RunFlags {
    /// Seed of all random choices [default: 0]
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
    /// Sizes rayon's pool. Call it once, before any parallel work.
    pub fn start_threads(&self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .map_err(|cause| {
                Error::failure(format!("cannot start threads: {cause}; lower --threads"))
            })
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, from 0.001 to 86400")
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
