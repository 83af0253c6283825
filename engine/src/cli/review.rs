//! `parlor review`.

use std::path::PathBuf;

use super::common::{RunFlags, print_summary};
use crate::base::error::Result;
use crate::ops::review::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor review runs/tournament-coyote-1 --agent mine
  parlor review runs/tournament-coyote-1 --agent mine --try
  parlor review runs/play-coyote-1
  parlor review runs/tournament-leduc-1 --games 1000 --adviser solver";

/// Find the mistakes in a tournament or a played game, and say what to change
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of a tournament, a training run or a played game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Whom to review [default: every agent, or in a played game the person]
    #[arg(long, value_name = "LABEL")]
    agent: Option<String>,
    /// How many of each agent's games, spread over its opponents [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Who values the moves [default: champion]
    #[arg(long, value_name = "AGENT")]
    adviser: Option<String>,
    /// The Python file of the run's game; no other is ever run
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
    /// Also play the agent with and without each tip, to measure it. This runs the run's bots
    #[arg(long = "try")]
    try_: bool,
    /// The deals on which each tip is tried [default: 3000, or 240 if a search plays]
    #[arg(long, value_name = "N")]
    try_games: Option<u64>,
    /// Agree to run the commands that the run holds, for --try
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<()> {
    let Args { folder, agent, games, adviser, rules, try_, try_games, trust, flags } = args;
    let (seed, out) = (flags.seed.unwrap_or(0), flags.out.clone());
    let settings =
        Settings { folder, agent, games, adviser, rules, try_, try_games, trust, seed, out };
    let review = review::run(registry, &settings, &flags.job())?;
    print_summary(flags.json, review.to_json(), review)
}
