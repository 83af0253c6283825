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

use parlor::{BuiltIn, Kit};

/// The game of dominoes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dominoes;

impl BuiltIn for Dominoes {
    fn kit() -> Kit<Self> {
        let kit = Kit::new(Self)
            .summary("be the first to lay all your tiles on the snake")
            .screen()
            .protocol()
            .page(include_str!("../page/dominoes.js"), include_str!("../page/dominoes.css"))
            .trainable()
            .preset("dominoes", include_str!("../configs/dominoes.toml"))
            .default_preset("dominoes")
            .without_solver();
        agents::add_to(kit)
    }
}
