//! Search that any game can use.
//!
//! Every game has `champion` and `ismcts`, and [`Determinize`] makes them stronger. An agent of your own can search a [`Tree`]
//! to a fixed depth with [`alpha_beta`], or to a budget with [`Deepening`].

mod alpha_beta;
pub(crate) mod champion;
mod deepening;
mod determinize;
mod inference;
mod ismcts;
mod learned;
pub(crate) mod mcts;
pub(crate) mod open_game;
mod table;

pub(crate) use alpha_beta::MAX_ACTIONS;
pub use alpha_beta::{Moves, Tree, alpha_beta, best_moves};
pub use champion::{Greed, OpponentModel, SearchConfig, thin};
pub use deepening::{Budget, Deepening, Found, WIN};
pub use determinize::{Determinize, Outlook, SeenMove, Settled, World, Worlds};
pub use ismcts::IsmctsConfig;
pub(crate) use ismcts::ismcts;
pub use learned::ValueSearch;
