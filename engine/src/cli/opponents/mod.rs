//! The commands that study an opponent.

pub(super) mod exploit;
#[cfg(feature = "train")]
mod scout;

use crate::{base::error::Result, registry::Registry};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Exploit(exploit::Args),
    #[cfg(feature = "train")]
    Scout(scout::Args),
}

pub(super) fn run(command: Command, games: &Registry) -> Result<()> {
    match command {
        Command::Exploit(args) => exploit::run(args, games),
        #[cfg(feature = "train")]
        Command::Scout(args) => scout::run(args, games),
    }
}
