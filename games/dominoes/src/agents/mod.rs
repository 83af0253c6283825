//! The agents for dominoes.

pub(super) mod minimax;
pub(super) mod rarity;
mod search;

use parlor::Kit;

use super::Dominoes;

static LEARNED: &[u8] = include_bytes!("../../models/dominoes.safetensors");

pub(super) fn add_to(kit: Kit<Dominoes>) -> Kit<Dominoes> {
    kit.agent("rarity", "lays the tile whose numbers it has seen most often", |_, options| {
        rarity::Rarity::from_options(options)
    })
    .agent(
        "minimax",
        "alpha-beta search, averaged over guesses at the hidden tiles",
        minimax::build,
    )
    .searchable()
    .model("learned", "the shipped model, trained by policy gradient", LEARNED)
    .field(&["random", "rarity", "minimax", "ismcts", "learned"])
}
