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

use crate::base::{error::Result, settings::check_range};
pub(crate) use check::{Finding, Status, check};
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
    /// With these times in seconds, or else the default ones.
    pub fn timed(move_time: Option<f64>, start_time: Option<f64>) -> Result<Self> {
        let time = |key, seconds: Option<f64>, least, default| match seconds {
            Some(seconds) => check_range(key, seconds, least..=86_400.0)
                .map(|()| Duration::from_secs_f64(seconds)),
            None => Ok(default),
        };
        let usual = Self::default();
        Ok(Self {
            move_time: time("move_time", move_time, 0.001, usual.move_time)?,
            start_time: time("start_time", start_time, 0.0, usual.start_time)?,
            ..usual
        })
    }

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
