//! Trains and judges AI for parlour games.
//!
//! Three ideas carry everything. A [`Game`] is the rules. An [`Agent`] is a player: it gets the
//! *view* of its seat, never the whole state, and returns a move. A [`Match`] is one game in progress.
//!
//! # Enter an agent in a tournament
//!
//! ```
//! use parlor::games::kuhn::{BET, Kuhn, PASS, View};
//! use parlor::{Action, Agent, BuiltIn, Forfeit, Rng, arena::Tournament};
//!
//! /// Bets and calls with anything but the lowest card.
//! struct Keen;
//!
//! impl Agent<Kuhn> for Keen {
//!     fn act(&mut self, _: &Kuhn, view: &View, _: &[Action], _: &mut Rng) -> Result<Action, Forfeit> {
//!         Ok(if view.card() > 0 { BET } else { PASS })
//!     }
//! }
//!
//! let kuhn = Kuhn::open("")?;
//! let results = Tournament::new(kuhn.game())
//!     .agent("keen", || Keen)
//!     .agent("random", kuhn.agent("random")?)
//!     .run()?;
//! assert_eq!(results.standings()[0].agent(), "keen");
//! # Ok::<(), parlor::Error>(())
//! ```
//!
//! # Bring your own game
//!
//! Implement [`Game`], and hand it to `App`. Your binary then has all of Parlor's commands. The
//! [`tutorial`] goes through it step by step.
//!
//! | implement | for |
//! |---|---|
//! | [`Game`] | tournaments, solving, play and bots. [`Conformance`] checks it |
//! | [`Features`] | training networks |
//! | [`Presentable`], [`Protocol`] | a screen for people, and JSON for bots |
//! | [`Determinize`] | search |
//!
//! A [`Kit`] holds a game with the abilities, options and agents that it opts into.
//!
//! # Call the operations
//!
//! Each command is a function in [`ops`]: it takes a [`Registry`] of games, its settings, and a
//! [`Job`], which reports progress and can cancel the call. [`AnyGame`] and [`AnyMatch`] play a game
//! that is known only by its name.
//!
//! # Cargo features
//!
//! `cli` (the command line), `train` (burn) and `serve` (the browser) are on by default. Without
//! them, everything else remains, trained models included.

// What only a feature uses is dead code without it. The default build still finds the rest.
#![cfg_attr(not(all(feature = "serve", feature = "train")), allow(dead_code, unused_imports))]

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

pub use agent::{Advice, Agent, AgentKind, Forfeit, MoveValue, Policy, RandomAgent};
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
pub use nn::{Evaluation, Evaluator, Helper};
pub use registry::{AnyAgent, AnyGame, AnyMatch, BuiltIn, Finish, Kit, Player, Position, Registry};
/// The JSON library that [`Protocol`] speaks in.
pub use serde_json;

#[cfg(all(any(doc, doctest), feature = "cli"))]
#[doc = include_str!("../docs/your-own-game.md")]
pub mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
