//! Plots, and `report.html`: one file that works offline.

mod chart;
mod page;
mod text_table;

pub(crate) use chart::{LineChart, Series};
pub(crate) use page::{Page, name_cell};
pub(crate) use text_table::TextTable;
