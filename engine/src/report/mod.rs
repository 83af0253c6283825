//! CSV sheets, plots, and `report.html`: one file that works offline.

mod bars;
mod chart;
mod page;
mod scatter;
pub(crate) mod sheet;
mod text_table;

pub(crate) use bars::{RateBar, rate_chart, rate_chart_beside};
pub(crate) use chart::{LineChart, Series};
pub(crate) use page::{Page, name_cell};
pub(crate) use scatter::{Point, ScatterChart};
pub(crate) use text_table::TextTable;
