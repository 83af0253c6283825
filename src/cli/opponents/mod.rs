//! The commands that study an opponent.

pub(super) mod exploit;

use crate::{base::error::Result, registry::Registry};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Exploit(exploit::Args),
}

pub(super) fn run(command: Command, games: &Registry) -> Result<()> {
    match command {
        Command::Exploit(args) => exploit::run(args, games),
    }
}
