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

pub(crate) mod config;
mod gauntlet;
mod host;
pub(crate) mod labels;
pub(crate) mod log;
pub(crate) mod moves;
pub(crate) mod plan;
mod queue;
pub(crate) mod record;
mod referee;
pub(crate) mod report;
mod results;
pub(crate) mod runner;
pub(crate) mod saved;
mod schedule;
mod seating;
mod sheets;
mod tally;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod tournament;

pub use crate::stats::Estimate;
pub(crate) use gauntlet::Gauntlet;
pub(crate) use host::Host;
pub(crate) use labels::csv_field;
pub(crate) use results::Forfeits;
pub use results::{Results, Standing};
pub use schedule::Format;
pub(crate) use schedule::Shard;
pub use tournament::Tournament;
