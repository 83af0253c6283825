//! `parlor tournament`.

use std::{collections::BTreeMap, path::PathBuf};

use crate::arena::Results;
use crate::base::error::{Error, Result};
use crate::cli::common::{RunFlags, print};
use crate::cli::console;
use crate::ops::tournament::{self, Settings, Sprt};
use crate::registry::Registry;

const EXAMPLES: &str = "\
Examples:
  parlor tournament coyote
  parlor tournament '{coyote,dominoes,werewolf,rps,alchemize}'
  parlor tournament coyote learned sampler counter --format gauntlet --games 30000
  parlor tournament dominoes 'mine=exec:python3 bot.py' rarity --sprt
  parlor tournament alchemize 'minimax:depth={1,2,3}' --opening-moves 4 --games 200
  parlor tournament 'alchemize:size={5,6,7}' hard hard --games 200
  parlor tournament --extend --out runs/tournament-coyote-1 --games 5000 --add bayes
  parlor tournament leduc --games 1000000 --shard 1/4 --out part-1
  parlor tournament --resume --out runs/tournament-coyote-1";

/// Play agents against each other, and rank them with intervals
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The game, as NAME[:key=value,...]; braces compare variants, as in size={5,6}. Optional with
    /// --config, --resume or --extend
    game: Option<String>,
    /// The agents, each as [LABEL=]NAME[:...]; braces make one agent of each value, as in
    /// minimax:depth={2,4} [default: the game's usual field]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// Settings in TOML, such as an earlier run's config.toml; flags override them
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// round-robin, or gauntlet: the first agent among copies of each other [default: round-robin]
    #[arg(long)]
    format: Option<String>,
    /// Games per table, rounded up to one a seat [default: 1000, fewer for a slow usual field, or at
    /// most 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// An external bot's time for each move; with LABEL=, that bot's alone. May repeat [default: 5]
    #[arg(long, value_name = "[LABEL=]SECONDS", allow_negative_numbers = true)]
    move_time: Vec<String>,
    /// Extra time for a bot's process to start and make its first move [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    start_time: Option<f64>,
    /// Begin each game with N random moves, the same throughout a block [default: 0]
    #[arg(long, value_name = "N")]
    opening_moves: Option<u64>,
    /// Fix one agent's rating, to keep ratings comparable between runs
    #[arg(long, value_name = "LABEL=ELO")]
    anchor: Option<String>,
    /// Also write moves.csv, with a row for each decision
    #[arg(long)]
    moves_csv: bool,
    /// Expand braces in exec: commands too
    #[arg(long)]
    expand: bool,
    /// Stop once the first of two agents is shown to be better, or not. LOW and HIGH are its lead
    /// under each hypothesis: in Elo [default: 0,10], or in mean payoff where that is the aim
    #[arg(long, value_name = "LOW,HIGH", require_equals = true)]
    sprt: Option<Option<String>>,
    /// Deal each game afresh, instead of repeating a deal with the line-up rotated. The default
    /// if a bot plays
    #[arg(long)]
    fresh_deals: bool,
    /// Repeat each deal even to a bot: you vouch that it forgets the cards
    #[arg(long)]
    duplicate_deals: bool,
    /// Give each table of a gauntlet deals of its own
    #[arg(long)]
    separate_deals: bool,
    /// Play only the Ith of N parts, to be joined by `parlor merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<String>,
    /// Play the games missing from the run in --out, or else from the game's latest run
    #[arg(long)]
    resume: bool,
    /// As --resume, and let the run grow to a larger --games, or by --add
    #[arg(long)]
    extend: bool,
    /// With --extend, enter one more agent. May repeat
    #[arg(long, value_name = "AGENT")]
    add: Vec<String>,
    /// Agree to run the exec: commands that a stored run holds
    #[arg(long)]
    trust: bool,
    /// Go on though a file that an agent names has changed: you vouch that it plays as before
    #[arg(long)]
    accept_changes: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let bounds = args.sprt.clone().flatten().as_deref().map(parse_bounds).transpose()?;
    let mut settings = Settings {
        game: args.game,
        agents: args.agents,
        labels: Vec::new(),
        config: args.config,
        format: args.format,
        games: args.games,
        seed: args.flags.seed,
        move_time: None,
        move_times: BTreeMap::new(),
        start_time: args.start_time,
        opening_moves: args.opening_moves,
        anchor: args.anchor,
        moves_csv: args.moves_csv,
        expand: args.expand,
        separate_deals: args.separate_deals,
        extend: args.extend,
        add: args.add,
        sprt: args.sprt.map(|_| Sprt { bounds }),
        fresh_deals: args.fresh_deals,
        duplicate_deals: args.duplicate_deals,
        trust: args.trust,
        accept_changes: args.accept_changes,
        shard: args.shard,
        resume: args.resume,
        out: args.flags.out.clone(),
    };
    args.move_time.iter().try_for_each(|text| set_move_time(&mut settings, text))?;
    let summary = tournament::run(games, &settings, &args.flags.job())?;
    if args.flags.json {
        // The text has them among its remarks.
        let warnings = summary.results.iter().filter_map(Results::repetition);
        warnings.for_each(|warning| console::note(format!("warning: {warning}")));
    }
    // The JSON of many agents is large, so it is made only if asked for.
    if args.flags.json { print(summary.to_json()) } else { print(summary) }
}

fn set_move_time(settings: &mut Settings, text: &str) -> Result<()> {
    let seconds = |number: &str| {
        number.trim().parse().map_err(|_| {
            Error::usage(format!(
                "--move-time {text} is not a time: write SECONDS or LABEL=SECONDS"
            ))
        })
    };
    match text.rsplit_once('=') {
        Some((label, number)) => {
            settings.move_times.insert(label.to_owned(), seconds(number)?);
        }
        None => settings.move_time = Some(seconds(text)?),
    }
    Ok(())
}

fn parse_bounds(text: &str) -> Result<[f64; 2]> {
    text.split_once(',')
        .and_then(|(low, high)| Some([low.trim().parse().ok()?, high.trim().parse().ok()?]))
        .ok_or_else(|| Error::usage(format!("--sprt={text} needs two numbers, as in --sprt=0,10")))
}
