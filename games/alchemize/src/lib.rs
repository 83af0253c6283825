//! Alchemize: place potions so that crystals of your colour form, and last.
//!
//! Red and blue take turns to put a potion on an empty cell. Each neighbouring cell that is empty
//! or holds a crystal then turns black for good if it touches another of the mover's potions, or
//! else becomes the mover's crystal if it touches a potion of the other colour. When no cell is
//! empty, more crystals win.
//!
//! Options: `size=7`, `neighbours=8`.

mod agents;
mod board;
mod encoding;
mod patterns;
mod present;
mod protocol;
mod rules;
#[cfg(test)]
mod tests;

pub use rules::{Cell, State, View};

use std::sync::Arc;

use parlor::{BuiltIn, Kit, Options, Result};

use board::{Grid, MAX_SIZE};

/// The game of Alchemize, with its options.
#[derive(Clone, Debug)]
pub struct Alchemize {
    grid: Arc<Grid>,
}

impl BuiltIn for Alchemize {
    fn kit() -> Kit<Self> {
        let kit = Kit::with_options(Self::from_options)
            .summary("place potions so that crystals of your colour form, and last")
            .screen()
            .protocol()
            .page(include_str!("../page/alchemize.js"), include_str!("../page/alchemize.css"))
            .trainable()
            .preset("alchemize", include_str!("../configs/alchemize.toml"))
            .default_preset("alchemize")
            .field_games(60)
            .without_solver();
        agents::add_to(kit)
    }
}

impl Alchemize {
    fn from_options(options: &mut Options) -> Result<Self> {
        let size = options.number("size", 7, 3..=MAX_SIZE, "cells along a side")?;
        let choices = [("8", true), ("4", false)];
        let diagonals = options.choice("neighbours", "8", &choices, "cells that a cell touches")?;
        Ok(Self { grid: Arc::new(Grid::new(size, diagonals)) })
    }
}
