//! `parlor check-game`.

use serde_json::json;

use super::common::{job, print, print_summary};
use crate::base::error::{Error, Result};
use crate::ops::check_game::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor check-game skull.py
  parlor check-game skull.py:players=6 --seed 1    # other options, and other random games";

/// Check a game's rules, and say what to mend
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...] or FILE.py[:key=value,...]
    game: String,
    /// Seed of the random games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Threads to use; results are the same with any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { game, seed, threads, json } = args;
    let checked = check_game::run(games, &Settings { game: game.clone(), seed }, &job(threads));
    if json && let Err(Error::Failure(fault)) = &checked {
        print(json!({"game": game, "passed": false, "fault": fault}))?;
    }
    checked.and_then(|summary| print_summary(json, summary.to_json(), summary))
}
