//! `champion`: a search that reads the table.
//!
//! At each move it does four things:
//!
//! 1. [`opponents`]: judges which of its models of an opponent each seat resembles.
//! 2. [`belief`]: weighs each world that it may be in by how well it explains the others' moves.
//! 3. [`rollout`]: values each move by playing on in those worlds.
//! 4. [`choice`]: leans its usual play towards the moves of higher value.
//!
//! A game takes part by way of an [`Imagination`].

mod agent;
mod belief;
mod choice;
mod imagination;
mod opponents;
mod recipe;
mod rollout;
mod sampled;
#[cfg(test)]
mod tests;

pub(crate) use choice::Lean;
pub(crate) use imagination::{Imagination, Imagined, Seen, World};
pub(crate) use opponents::Portrait;
pub(crate) use recipe::{Exploiter, ModelReader, Recipe, SUMMARY, Tuned, champion_kind, exploiter};
pub(crate) use rollout::thin;
pub(crate) use sampled::Basis;
