//! A person at the terminal, against agents.
//!
//! While the game lasts, the screen gets only what comes from the person's view, or what the game
//! narrates for the person's seat. All else goes to the transcript.

mod adviser;
mod names;
mod person;
mod session;
mod terminal;
mod transcript;

use std::path::PathBuf;

pub(crate) use session::run;

use crate::agent::Agent;
use crate::game::{Game, Seat};

/// Who plays, and how.
pub(crate) struct Setup<G: Game> {
    /// The game's name with every option spelled out.
    pub spec: String,
    pub seed: u64,
    /// The person's seat.
    pub seat: Seat,
    /// The person's name.
    pub name: String,
    /// One for each other seat, in order.
    pub opponents: Vec<Opponent<G>>,
    /// Who gives hints.
    pub adviser: Opponent<G>,
    /// Whether to show the agents' beliefs after the game.
    pub explain: bool,
    pub transcript: PathBuf,
}

pub(crate) struct Opponent<G: Game> {
    pub label: String,
    /// The agent's name with every option spelled out.
    pub resolved: String,
    pub agent: Box<dyn Agent<G>>,
}

/// Why a game stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    /// The person quit, or the input or the output was closed.
    Left,
    Interrupted,
    /// The only opponent forfeited.
    Forfeit,
}
