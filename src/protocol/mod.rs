//! The bot protocol: one JSON object a line, between a referee and a bot.
//!
//! As the referee we run other people's programs (`external`, `check`), and as the bot we serve
//! our own agents (`serve`). `docs/bots.md` is the specification.

mod check;
mod clock;
mod connection;
mod external;
mod fault;
mod messages;
mod pipes;
mod process;
mod serve;
mod stderr;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use check::{Finding, Verdict, check};
pub(crate) use external::external;
pub(crate) use serve::Referee;

const VERSION: u64 = 1;

/// How external bots are run.
#[derive(Clone, Debug)]
pub(crate) struct BotSettings {
    pub move_time: Duration,
    /// What a process gets on top of the move time, to say `ready` and to make its first move.
    pub start_time: Duration,
    /// A bot's name in messages and for its log, in place of the one in its agent's name.
    pub label: Option<String>,
    /// Where their stderr is logged. It exists by the time that a game starts.
    pub log_folder: Option<PathBuf>,
}

impl BotSettings {
    pub fn logging_to(folder: &Path) -> Self {
        Self { log_folder: Some(folder.to_owned()), ..Self::default() }
    }

    pub fn with_move_time(self, move_time: Duration) -> Self {
        Self { move_time, ..self }
    }
}

impl Default for BotSettings {
    fn default() -> Self {
        Self {
            move_time: Duration::from_secs(5),
            start_time: Duration::from_secs(10),
            label: None,
            log_folder: None,
        }
    }
}
