//! Trains and judges AI for parlour games.
//!
//! Implement [`Agent`] for one of the [`games`], or [`Game`] for one of your own, and enter it in an
//! [`arena::Tournament`]. [`BuiltIn`] opens a game with its options, and gives its agents by name.
//! Training and solving are offered by the `parlor` command.

mod agent;
pub mod arena;
mod base;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod conformance;
#[cfg(feature = "train")]
mod encoded;
mod game;
pub mod games;
mod lobby;
mod nn;
pub mod ops;
#[cfg(feature = "cli")]
mod play;
mod protocol;
mod registry;
mod report;
#[cfg(feature = "train")]
mod scout;
mod search;
#[cfg(feature = "serve")]
mod serve;
mod solve;
mod stats;
#[cfg(test)]
mod testing;
#[cfg(feature = "train")]
mod train;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod workloads;

pub use agent::{Advice, Agent, Forfeit, MoveValue, Policy, RandomAgent};
pub use base::error::{Error, Result};
pub use base::job::{Event, Job, Progress};
pub use base::options::Options;
pub use base::rng::Rng;
#[cfg(feature = "cli")]
pub use cli::App;
pub use conformance::Conformance;
pub use game::{Action, Aim, Game, MAX_SEATS, Match, Outcome, Seat, Turn};
pub use game::{Determinize, Presentable, Protocol};
pub use lobby::{AgentDescription, Description, Features, JsonAgent, Lobby, OptionDescription};
pub use registry::{AnyAgent, AnyGame, AnyMatch, BuiltIn, Finish, Kit, Player, Position, Registry};
/// The JSON library that [`Protocol`] speaks in.
pub use serde_json;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
