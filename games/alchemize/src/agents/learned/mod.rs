//! `learned` and `champion`: alpha-beta search in which a network values the boards.

#[cfg(test)]
mod tests;

use parlor::{Factory, Options, Result};

use super::search::MAX_NODES;
use crate::Alchemize;

static SHIPPED: &[u8] = include_bytes!("../../../models/alchemize.safetensors");

const LEARNED_NODES: u64 = 10_000;
const CHAMPION_NODES: f64 = 100_000.0;

pub(super) fn build(game: &Alchemize, options: &mut Options) -> Result<Factory<Alchemize>> {
    let help = "boards to look at a move";
    let nodes = options.number("nodes", LEARNED_NODES, 1..=MAX_NODES, help)?;
    let player = |model: &[u8]| game.pattern_search().player(game, model, nodes);
    let own = options.file("model", "shipped", "or the path of one that you trained", player)?;
    own.map_or_else(|| player(SHIPPED), Ok)
}

pub(super) fn champion(game: &Alchemize, options: &mut Options) -> Result<Factory<Alchemize>> {
    let effort = options.number("effort", 1.0, 0.001..=1000.0, "multiplies the nodes")?;
    game.pattern_search().player(game, SHIPPED, (effort * CHAMPION_NODES) as u64)
}
