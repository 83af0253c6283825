//! The commands for training.

mod config;
mod sweep;
mod train;
mod values;

use crate::{base::error::Result, registry::Registry};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Train(train::Args),
    Sweep(sweep::Args),
    Config(config::Args),
}

pub(super) fn run(command: Command, games: &Registry) -> Result<()> {
    match command {
        Command::Train(args) => train::run(args, games),
        Command::Sweep(args) => sweep::run(args, games),
        Command::Config(args) => config::run(args, games),
    }
}
