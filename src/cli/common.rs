//! Flags and output that several commands share.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use crate::base::error::{Error, Result};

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

/// Writes a line to stdout. A reader that has gone, as after `| head`, is no error.
pub(super) fn print(text: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{}", text.to_string().trim_end_matches('\n')) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}
