//! Parlor without its games. Depend on `parlor`, which has all of this.
//!
//! The shipped games are crates that depend on this one, so they can use only what a user's can.

// What only a feature uses is dead code without it. The default build still finds the rest.
#![cfg_attr(not(all(feature = "serve", feature = "train")), allow(dead_code, unused_imports))]

mod agent;
pub mod arena;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod conformance;
mod game;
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
pub mod search;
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

pub use agent::{
    Advice, Agent, AgentKind, Factory, Forfeit, MoveValue, Policy, RandomAgent, RuleAgent, Unit,
    how_often,
};
pub use base::error::{Error, Result};
pub use base::job::{Event, Job, Progress};
pub use base::options::Options;
#[doc(hidden)]
pub use base::processes::{Forker, Link};
pub use base::rng::{Rng, derive_seed};
pub use base::settings::from_json;
#[cfg(feature = "cli")]
pub use cli::App;
pub use conformance::Conformance;
#[doc(hidden)]
pub use game::PlainScreen;
pub use game::{Action, Aim, Game, MAX_SEATS, Match, Outcome, Presentable, Protocol, Seat, Turn};
pub use lobby::{AgentDescription, Description, JsonAgent, Lobby, OptionDescription, Question};
pub use nn::{Encoder, Encoding, Evaluation, Evaluator, Evaluators, Features, Helper, Summary};
#[doc(hidden)]
pub use registry::PositionStream;
pub use registry::{AnyAgent, AnyGame, AnyMatch, BuiltIn, Finish, Kit, Player, Position, Registry};
pub use search::Determinize;
/// The JSON library that [`Protocol`] speaks in.
pub use serde_json;
