//! Exact solvers and best responses, for games whose whole tree fits in memory.
//!
//! [`Tree`] lists a game once. After that, [`Cfr`] and [`Evaluation`] work on flat arrays and never
//! call the game again.

mod agents;
mod cfr;
mod evaluation;
mod policy_file;
mod run;
mod sequence_form;
mod size;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use agents::{rule_agent, solver_agent};
pub(crate) use cfr::{Algorithm, Cfr};
pub(crate) use evaluation::Evaluation;
pub(crate) use policy_file::load_policy;
pub(crate) use run::{Settings, Solution, run};
pub(crate) use tree::Tree;
