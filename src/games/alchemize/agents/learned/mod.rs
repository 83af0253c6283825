//! `learned` and `champion`: alpha-beta search in which a network values the boards.

#[cfg(test)]
mod tests;

use std::path::Path;

use super::search::MAX_NODES;
use crate::agent::Entry;
use crate::base::files::read_input;
use crate::games::alchemize::Alchemize;
use crate::nn::Model;
use crate::search::learned::player;

static SHIPPED: &[u8] = include_bytes!("../../../../../models/alchemize.safetensors");

const LEARNED_NODES: u64 = 10_000;
const CHAMPION_NODES: f64 = 100_000.0;

pub(super) const KIND: Entry<Alchemize> = Entry {
    name: "learned",
    summary: "a short search, with the shipped value network that self-play trained",
    build: |game, options| {
        let help = "boards to look at a move";
        let nodes = options.number("nodes", LEARNED_NODES, 1..=MAX_NODES, help)?;
        let model = match &*options.text("model", "shipped", "or the path of one that you trained")
        {
            "shipped" => Model::from_bytes(SHIPPED)?,
            path => Model::from_bytes(&read_input(Path::new(path), "model")?)?,
        };
        player(game, &model, nodes)
    },
};

pub(super) const CHAMPION: Entry<Alchemize> = Entry {
    name: "champion",
    summary: "learned:nodes=100000",
    build: |game, options| {
        let effort = options.number("effort", 1.0, 0.001..=1000.0, "multiplies the nodes")?;
        player(game, &Model::from_bytes(SHIPPED)?, (effort * CHAMPION_NODES) as u64)
    },
};
