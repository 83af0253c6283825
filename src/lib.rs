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

mod registry;

pub use parlor_engine::*;
pub use registry::Registry;

/// The games that come with Parlor.
pub mod games {
    pub use parlor_alchemize as alchemize;
    pub use parlor_coyote as coyote;
    pub use parlor_dominoes as dominoes;
    pub use parlor_kuhn as kuhn;
    pub use parlor_leduc as leduc;
    pub use parlor_rps as rps;
    pub use parlor_werewolf as werewolf;
}

#[cfg(all(any(doc, doctest), feature = "cli"))]
#[doc = include_str!("../docs/your-own-game.md")]
pub mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
