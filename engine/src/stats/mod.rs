//! Intervals, ratings and sequential tests. A block of games is always the independent unit.

mod cycles;
mod groups;
mod interval;
mod leads;
mod matrix;
mod ratings;
mod repeats;
#[cfg(test)]
mod simulations;
mod sprt;
#[cfg(test)]
mod tests;

pub(crate) use cycles::find_cycles;
pub(crate) use groups::{GROUPS, Grouped, Measured};
pub use interval::Estimate;
pub(crate) use interval::{Ratio, Sums, student_quantile};
pub(crate) use leads::{Lead, strengths};
pub(crate) use ratings::{Anchor, Finishes};
pub(crate) use repeats::{Repeats, Trace};
pub(crate) use sprt::{Sprt, SprtDecision, Trial, score_of_elo};

/// The least number that 1 to 12 all divide, so that shares among seats are whole numbers.
pub(crate) const SHARES: u64 = 27_720;
