//! Exact solvers and best responses, for games whose whole tree fits in memory.
//!
//! [`Tree`] lists a game once, as a [`SequenceForm`]. After that, [`Cfr`] and [`Evaluation`] work
//! on flat arrays and never call the game again. Each file imports only from those before it:
//! `sequence_form`, `size`, `evaluation`, `cfr`, `tree`, `agents`, `policy_file`.

mod agents;
mod cfr;
mod evaluation;
mod policy_file;
mod sequence_form;
mod size;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use agents::{quick_solver, solver};
pub(crate) use cfr::{Algorithm, Cfr, DEFAULT_ITERATIONS};
pub(crate) use evaluation::Evaluation;
pub(crate) use policy_file::{PolicyHeader, load_policy};
pub(crate) use tree::{AnyTree, Tree};
