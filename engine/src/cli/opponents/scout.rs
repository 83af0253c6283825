//! `parlor scout`.

use std::path::PathBuf;

use crate::base::error::Result;
use crate::cli::common::{BotTimes, RunFlags, print_summary};
use crate::ops::opponents::scout::{self, Settings};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor scout coyote \"exec:python3 bot.py\" --out runs/bot
  parlor tournament coyote champion:scouted=runs/bot/model.safetensors \"exec:python3 bot.py\"
  parlor scout coyote minimax --from runs/tournament-coyote-1";

/// Watch an agent, and train a network that imitates it
///
/// The imitation is a fast stand-in to train against, and tells `champion` what to expect.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, as NAME[:key=value,...]
    game: String,
    /// The agent to watch or, with --from, its label in that tournament
    #[arg(required_unless_present = "config")]
    agent: Option<String>,
    /// Read the agent's games from a tournament's folder, instead of playing new ones
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Games to watch, or the most to read [default: 600, or 5000 with --from]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Settings in TOML, such as an earlier run's config.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Run the commands in another run's --config without asking
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    times: BotTimes,
    #[command(flatten)]
    flags: RunFlags,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<()> {
    let Args { game, agent, from, games, config, trust, times, flags } = args;
    let BotTimes { move_time, start_time } = times;
    let (seed, out) = (flags.seed, flags.out.clone());
    let settings =
        Settings { game, agent, from, games, config, seed, move_time, start_time, trust, out };
    let summary = scout::run(registry, &settings, &flags.job())?;
    print_summary(flags.json, summary.to_json(), summary)
}
