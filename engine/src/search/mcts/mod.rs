//! The search that any game gets from its rules alone: Monte Carlo tree search over information
//! sets (Cowling, Powley and Whitehouse, 2012), in which every seat tries to win.
//!
//! Each simulation starts from a state that the searcher may be in, drawn by the game's sampler or
//! by [`super::inference`]. A network, if there is one, gives the priors and the leaves' values.

mod advice;
mod agent;
mod config;
mod race;
mod simulation;
mod survey;
mod tree;

pub(crate) use config::{Abilities, Budget, Config};
pub(crate) use survey::Survey;
