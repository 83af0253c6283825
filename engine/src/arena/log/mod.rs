//! `games.csv`: a line for each game.
//!
//! A finished log is in the order of the games' numbers. Until then the tables take turns, and only
//! each table's own games are in order.

mod file;
mod header;
mod reader;
mod reopened;
mod rows;

pub(super) use file::{Layout, LogFile};
pub(crate) use header::header;
pub(crate) use reader::LogReader;
pub(super) use rows::RowWriter;

pub(crate) const GAMES_FILE: &str = "games.csv";
