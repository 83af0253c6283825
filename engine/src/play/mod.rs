//! A person at the terminal, against agents.
//!
//! While the game lasts, the screen gets only what comes from the person's view, or what the game
//! narrates for the person's seat. All else goes to the transcript, which is written only after
//! the game, since a bot or another user could read it.

pub(crate) mod names;
mod person;
mod recap;
mod session;
mod terminal;

use std::path::PathBuf;

pub(crate) use session::run;

use crate::base::error::Error;
use crate::game::Seat;
use crate::registry::AnyAgent;

/// Who plays, and how.
pub(crate) struct Setup {
    pub seed: u64,
    /// Whether outside code plays, whose seed must not give the deal away.
    pub has_bots: bool,
    /// The person's seat.
    pub seat: Seat,
    /// The person's name.
    pub name: String,
    /// One for each other seat, in order.
    pub opponents: Vec<AnyAgent>,
    /// Who gives hints.
    pub adviser: AnyAgent,
    /// Whether to show the agents' beliefs after the game.
    pub explain: bool,
    /// Where the transcript and `game.json` go.
    pub folder: PathBuf,
}

/// Why a game stopped before its end.
#[derive(Debug)]
enum Stop {
    /// The person quit, or the input or the output was closed.
    Left,
    Interrupted,
    /// The only opponent forfeited.
    Forfeit,
    /// The rules are broken.
    Fault(Error),
}
