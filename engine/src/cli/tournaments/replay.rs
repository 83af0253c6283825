//! `parlor replay`.

use std::path::PathBuf;

use crate::base::{error::Result, job::Job};
use crate::cli::{common::print_summary, console};
use crate::ops::tournament::replay::{self, Settings};
use crate::registry::Registry;

/// Show one game of a tournament move by move, with nothing hidden
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  parlor replay runs/tournament-coyote-1 17\n  parlor replay runs/tournament-werewolf-1 3 --explain"
)]
pub(crate) struct Args {
    /// The folder of a tournament, or of a training run for its closing gauntlet
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game's number in games.csv, from 1
    #[arg(value_name = "GAME_NUMBER")]
    number: u64,
    /// Also show what the built-in agents and models believed before each move
    #[arg(long)]
    explain: bool,
    /// The Python file of the run's game; no other is ever run
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
    /// Print the game as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, games: &Registry) -> Result<()> {
    let Args { folder, number, explain, rules, json } = args;
    let job = Job::new().observer(console::observer());
    let settings = Settings { folder, number, explain, rules };
    let replay = replay::run(games, &settings, &job)?;
    print_summary(json, replay.to_json(), replay)
}
