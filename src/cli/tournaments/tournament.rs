//! `parlor tournament`.

use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::cli::common::{RunFlags, print_summary};
use crate::ops::tournament::{self, Settings, Sprt};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor tournament coyote
  parlor tournament coyote learned sampler counter --format gauntlet --games 30000
  parlor tournament dominoes 'mine=exec:python3 bot.py' rarity --sprt
  parlor tournament leduc --games 1000000 --shard 1/4 --out part-1
  parlor tournament --resume --out runs/tournament-coyote-1";

/// Play agents against each other, and rank them with intervals
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, as NAME[:key=value,...]; optional with --config or --resume
    game: Option<String>,
    /// The agents, each as [LABEL=]NAME[:...] [default: the game's usual field]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// Settings in TOML, such as an earlier run's config.toml; flags override them
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// round-robin, or gauntlet: the first agent among copies of each other [default: round-robin]
    #[arg(long)]
    format: Option<String>,
    /// Games per table, rounded up to one a seat [default: 1000, or at most 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// An external bot's time for each move [default: 5]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    move_time: Option<f64>,
    /// Stop once the first of two agents is shown to be better, or not. LOW and HIGH are its lead
    /// under each hypothesis: in Elo [default: 0,10], or in mean payoff where that is the aim
    #[arg(long, value_name = "LOW,HIGH", require_equals = true)]
    sprt: Option<Option<String>>,
    /// Deal each game afresh, instead of repeating a deal with the line-up rotated
    #[arg(long)]
    fresh_deals: bool,
    /// Play only the Ith of N parts, to be joined by `parlor merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Play the games missing from the run in --out, or else from the game's latest run
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let bounds = args.sprt.clone().flatten().as_deref().map(parse_bounds).transpose()?;
    let settings = Settings {
        game: args.game,
        agents: args.agents,
        labels: Vec::new(),
        config: args.config,
        format: args.format,
        games: args.games,
        seed: args.flags.seed,
        move_time: args.move_time,
        sprt: args.sprt.map(|_| Sprt { bounds }),
        fresh_deals: args.fresh_deals,
        shard: args.shard,
        resume: args.resume,
        out: args.flags.out.clone(),
    };
    let summary = tournament::run(games, &settings, &args.flags.job())?;
    print_summary(args.flags.json, summary.to_json(), summary)
}

fn parse_bounds(text: &str) -> Result<[f64; 2]> {
    text.split_once(',')
        .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]))
        .ok_or_else(|| Error::usage(format!("--sprt={text} needs two numbers, as in --sprt=0,10")))
}
