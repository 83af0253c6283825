//! The bot protocol.

use std::{path::PathBuf, time::Duration};

use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::base::{options::Declared, spec::Spec};
use crate::game::Protocol;

/// How external bots are run.
#[derive(Clone, Debug)]
pub(crate) struct BotSettings {
    pub move_time: Duration,
    /// Where their stderr is logged. It exists by the time that a game starts.
    pub log_folder: Option<PathBuf>,
}

impl Default for BotSettings {
    fn default() -> Self {
        Self { move_time: Duration::from_secs(5), log_folder: None }
    }
}

/// The agent `exec:COMMAND`. Starts the bot once, and fails if it cannot say `ready`.
pub(crate) fn external<G: Protocol>(
    _: &G,
    _: &[Declared],
    _: &Spec,
    _: &BotSettings,
) -> Result<Factory<G>> {
    Err(Error::usage("external bots are not available yet"))
}
