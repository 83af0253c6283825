//! `parlor merge`.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::cli::common::{job, print};
use crate::ops::tournament::merge::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Example:
  parlor tournament leduc --games 100000 --shard 1/2 --out part-1
  parlor tournament leduc --games 100000 --shard 2/2 --out part-2
  parlor merge part-1 part-2 --out whole";

/// Join a tournament's shards into the files that a single run would have written
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Join shards though a file that an agent names differs: you vouch that it plays alike
    #[arg(long)]
    accept_changes: bool,
    /// The Python file of the run's game; no other is ever run
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
    /// Output folder [default: a new folder in runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { shards, accept_changes, rules, out, json } = args;
    let settings = Settings { shards, accept_changes, rules, out };
    let summary = merge::run(games, &settings, &job(None))?;
    // The JSON of many agents is large, so it is made only if asked for.
    if json { print(summary.to_json()) } else { print(summary) }
}
