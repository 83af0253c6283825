//! Tournaments: duplicate deals, balanced seats, and standings with intervals.
//!
//! ```
//! use parlor::{RandomAgent, arena::Tournament, games::dominoes::Dominoes};
//!
//! let results = Tournament::new(Dominoes::default())
//!     .agent("one", || RandomAgent)
//!     .agent("other", || RandomAgent)
//!     .games(2_000)
//!     .run()?;
//! let leader = &results.standings()[0];
//! println!("{} won {:.3} of its games", leader.agent(), leader.win_rate().value);
//! # Ok::<(), parlor::Error>(())
//! ```

mod balance;
mod block;
mod cell;
mod charts;
pub(crate) mod comparison;
pub(crate) mod config;
mod dealing;
mod format;
mod gauntlet;
pub(crate) mod labels;
pub(crate) mod log;
pub(crate) mod moves;
pub(crate) mod plan;
mod queue;
mod ranking;
pub(crate) mod record;
pub(crate) mod referee;
mod remarks;
mod remote;
pub(crate) mod report;
mod results;
mod round;
pub(crate) mod runner;
pub(crate) mod saved;
pub(crate) mod schedule;
mod seating;
mod shard;
mod sheets;
mod sprt_config;
mod standing;
mod tally;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod times;
mod tournament;
mod variety;
mod verdict;
mod worker;

pub use crate::stats::Estimate;
pub(crate) use block::Block;
pub(crate) use dealing::Dealing;
pub use format::Format;
pub(crate) use gauntlet::Gauntlet;
pub(crate) use labels::distinct;
pub(crate) use results::Forfeits;
pub use results::Results;
pub(crate) use shard::Shard;
pub use standing::Standing;
pub use tournament::Tournament;
