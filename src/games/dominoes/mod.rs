//! Dominoes: be the first to lay all your tiles.
//!
//! Two players get seven tiles each of a double-six set. The highest double in either hand is laid,
//! and the other player moves first; with no double, they deal again. A move lays a matching tile
//! on either end of the snake, or draws a tile, which is a pass once the stock is empty. The game
//! is drawn when both ends show a number that appears eight times, or after two passes in a row.
//!
//! There are no options.

mod agents;
mod belief;
mod encoding;
mod present;
mod protocol;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod tiles;

pub use rules::{State, View};

use crate::agent::{Catalog, Listed};
use crate::base::{error::Result, options::Options};
use crate::search::champion::{Exploiter, exploiter};

/// The game of dominoes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dominoes;

impl Listed for Dominoes {
    const SUMMARY: &'static str = "be the first to lay all your tiles on the snake";

    const EXPLOITER: Option<Exploiter<Self>> = Some(exploiter::<Self, agents::champion::OtherHand>);

    fn from_options(_: &mut Options) -> Result<Self> {
        Ok(Self)
    }

    fn catalog() -> Catalog<Self> {
        agents::catalog()
    }
}
