//! `parlor playtest`.

use super::common::{RunFlags, print_summary};
use crate::base::error::{Error, Result};
use crate::ops::playtest::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor playtest dominoes --minutes 1
  parlor playtest skull.py --vary players=3,4,5 --vary goal=1,2
  parlor playtest skull.py --resume --minutes 20
  parlor playtest openspiel:connect_four --games 500 --simulations 1000";

/// Judge a game itself: is it fair, does skill count, and has every move a use?
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// An option of the game, and the values to compare; may be repeated
    #[arg(long, value_name = "OPTION=A,B,C")]
    vary: Vec<String>,
    /// Play for this long at most [default: 5]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    minutes: Option<f64>,
    /// Or play until each variant has this many games among equal players, which repeats exactly
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The search's budget for a move [default: one that suits the game and the time]
    #[arg(long, value_name = "N")]
    simulations: Option<u64>,
    /// The strong player, such as model:PATH [default: champion]
    #[arg(long, value_name = "AGENT")]
    player: Option<String>,
    /// Add games to the playtest in --out, or else to the game's latest in runs/
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<()> {
    let Args { game, vary: assignments, minutes, games, simulations, player, resume, flags } = args;
    let mut vary = serde_json::Map::new();
    for assignment in &assignments {
        let (key, values) = assignment.split_once('=').ok_or_else(|| {
            Error::usage(format!("--vary '{assignment}' has no values: write --vary OPTION=A,B,C"))
        })?;
        if vary.insert(key.trim().to_owned(), values.split(',').map(str::trim).collect()).is_some()
        {
            return Err(Error::usage(format!("'{key}' is varied twice: write --vary {key}=A,B,C")));
        }
    }
    let (seed, out) = (flags.seed, flags.out.clone());
    let settings = Settings { game, vary, minutes, games, simulations, player, seed, out, resume };
    let summary = playtest::run(registry, &settings, &flags.job())?;
    print_summary(flags.json, summary.to_json(), summary)
}
