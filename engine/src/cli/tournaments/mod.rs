//! The commands for tournaments and external bots.

pub(super) mod bot;
pub(super) mod check_bot;
pub(super) mod merge;
pub(super) mod replay;
pub(super) mod tournament;

use crate::{base::error::Result, registry::Registry};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Tournament(Box<tournament::Args>),
    Merge(merge::Args),
    Replay(replay::Args),
    Bot(bot::Args),
    CheckBot(check_bot::Args),
}

pub(super) fn run(command: Command, games: &Registry) -> Result<()> {
    match command {
        Command::Tournament(args) => tournament::run(*args, games),
        Command::Merge(args) => merge::run(args, games),
        Command::Replay(args) => replay::run(args, games),
        Command::Bot(args) => bot::run(args, games),
        Command::CheckBot(args) => check_bot::run(args, games),
    }
}
