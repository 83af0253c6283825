//! The `champion` of a game that has models of its opponents: a search that reads the table.
//!
//! At each move it does four things:
//!
//! 1. [`opponents`]: judges which of its models of an opponent each seat resembles.
//! 2. [`belief`]: weighs each world that it may be in by how well it explains the others' moves.
//! 3. [`rollout`] or [`lookahead`]: values each move by playing on in those worlds.
//! 4. [`choice`]: leans its usual play towards the moves of higher value.
//!
//! A game takes part by way of [`super::Determinize::search_config`].

mod agent;
mod belief;
mod choice;
mod config;
mod lookahead;
mod opponents;
mod rollout;

pub use choice::Greed;
pub use config::SearchConfig;
pub use opponents::OpponentModel;
pub(crate) use opponents::normalise_logs;
pub use rollout::thin;
