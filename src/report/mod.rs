//! Plots, and `report.html`: one file that works offline.

mod chart;
mod page;
pub(crate) mod tournament;
pub(crate) mod training;

pub(crate) use chart::{LineChart, Series};
