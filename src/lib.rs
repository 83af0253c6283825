//! Trains and judges AI for parlour games.

mod agent;
pub mod arena;
mod base;
#[doc(hidden)]
pub mod cli;
mod game;
pub mod games;
mod nn;
mod play;
mod protocol;
mod registry;
mod report;
mod search;
mod solve;
mod stats;
#[cfg(test)]
mod testing;
mod train;
#[doc(hidden)]
pub mod workloads;

pub use agent::{Agent, Forfeit, Policy, RandomAgent};
pub use base::error::{Error, Result};
pub use base::rng::Rng;
pub use game::{Action, Aim, Game, MAX_SEATS, Outcome, Seat, Turn};
pub use registry::{BuiltIn, Lobby};
