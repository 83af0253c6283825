//! `parlor replay`.

use std::path::PathBuf;

use crate::cli::common::print;

use crate::arena::moves::{self, Event};
use crate::arena::record::Record;
use crate::arena::{config, saved};
use crate::base::error::{Error, Result};
use crate::game::Turn;
use crate::registry::{AnyGame, Registry};
use crate::report::TextTable;

/// Show one game of a tournament move by move, with nothing hidden
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor replay runs/tournament-coyote-1 17")]
pub(crate) struct Args {
    /// The folder of a tournament, or of a training run for its closing gauntlet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's number in games.csv, from 1
    #[arg(value_name = "GAME_NUMBER")]
    number: u64,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { folder, number } = args;
    let opened = games.open(&config::game_of_run(&folder)?)?;
    let game = opened.spec();
    let (record, labels) = saved::find_game(&folder, opened.seats(), number)?;
    let name = |(seat, label): (usize, &String)| {
        let has_copies = labels.iter().filter(|&other| other == label).count() > 1;
        if has_copies { format!("{label}@{seat}") } else { label.clone() }
    };
    let names: Vec<String> = labels.iter().enumerate().map(name).collect();
    let story = narrate(&opened, &record, &names).ok_or_else(|| {
        Error::usage(format!(
            "the moves of game {number} are not a game of {game}: restore games.csv and config.toml"
        ))
    })?;
    print(format!("Game {number} of {game}\n\n{story}\n\n{}", outcome(&record, &labels)))
}

/// Plays the record through the rules. `None` if they refuse it.
fn narrate(game: &AnyGame, record: &Record, names: &[String]) -> Option<String> {
    let (mut state, mut lines) = (game.start(0).ok()?, Vec::new());
    let mut is_walkover = false;
    for event in moves::decode(&record.moves)? {
        match event {
            Event::Action(action) => {
                let mut after = state.clone();
                after.play(action).ok()?;
                lines.extend(state.narrate(action, None, names));
                state = after;
            }
            Event::Forfeit(seat) => {
                let reason = record.seats.get(seat)?.forfeit.as_ref()?;
                lines.push(format!("{} forfeits: {reason}", names[seat]));
                is_walkover = game.seats() == 2;
                lines.extend((!is_walkover).then(|| "random plays that seat from here.".into()));
            }
        }
    }
    (is_walkover || state.turn() == Turn::Over).then(|| lines.join("\n"))
}

fn outcome(record: &Record, labels: &[String]) -> TextTable {
    let has_roles = record.seats.iter().any(|seat| !seat.role.is_empty());
    let mut header = vec!["seat", "agent"];
    header.extend(has_roles.then_some("role"));
    header.extend(["result", "place", "payoff"]);
    let rows = record.seats.iter().zip(labels).enumerate().map(|(seat, (result, label))| {
        let mut row = vec![seat.to_string(), label.clone()];
        row.extend(has_roles.then(|| result.role.to_string()));
        row.push(if result.forfeit.is_some() { "forfeit" } else { result.outcome_name() }.into());
        row.extend([result.place.to_string(), ((result.payoff * 1e4).round() / 1e4).to_string()]);
        row
    });
    TextTable { name_columns: header.len() - 2, header, rows: rows.collect() }
}
