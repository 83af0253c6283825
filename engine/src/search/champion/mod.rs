//! `champion`: a search that reads the table.
//!
//! At each move it does four things:
//!
//! 1. [`opponents`]: judges which of its models of an opponent each seat resembles.
//! 2. [`belief`]: weighs each world that it may be in by how well it explains the others' moves.
//! 3. [`rollout`]: values each move by playing on in those worlds.
//! 4. [`choice`]: leans its usual play towards the moves of higher value.
//!
//! A game takes part by way of [`super::Determinize`].

mod agent;
mod belief;
mod choice;
mod config;
mod general;
mod opponents;
mod rollout;

pub use choice::Greed;
pub use config::SearchConfig;
pub(crate) use config::{ModelReader, SUMMARY};
pub(crate) use general::{Basis, champion, exploiter};
pub use opponents::OpponentModel;
pub use rollout::thin;
