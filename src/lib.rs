//! Trains and judges AI for parlour games.
//!
//! Implement [`Agent`] for one of the [`games`], or [`Game`] for one of your own, and enter it in an
//! [`arena::Tournament`]. [`BuiltIn`] opens a game with its options, and gives its agents by name.
//! Training and solving are offered by the `parlor` command.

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

pub use agent::{Advice, Agent, Forfeit, MoveValue, Policy, RandomAgent};
pub use base::job::{Event, Job, Progress};
pub use base::error::{Error, Result};
pub use base::rng::Rng;
pub use game::{Action, Aim, Game, MAX_SEATS, Outcome, Seat, Turn};
pub use registry::{BuiltIn, Lobby};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
