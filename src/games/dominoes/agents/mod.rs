//! The agents for dominoes.

pub(super) mod champion;
mod ismcts;
pub(super) mod minimax;
pub(super) mod rarity;

use super::Dominoes;
use crate::agent::{Catalog, Entry, copies};
use crate::nn;
use crate::search::{champion::champion_kind, ismcts_kind};

static LEARNED: &[u8] = include_bytes!("../../../../models/dominoes.safetensors");

pub(super) fn catalog() -> Catalog<Dominoes> {
    let rarity = Entry {
        name: "rarity",
        summary: "lays the tile whose numbers it has seen most often",
        build: |_, options| rarity::Rarity::from_options(options).map(copies),
    };
    let learned = Entry {
        name: "learned",
        summary: "the shipped model, trained by policy gradient",
        build: |game, _| nn::load_model(game, LEARNED),
    };
    Catalog {
        agents: vec![
            rarity,
            minimax::KIND,
            ismcts_kind::<Dominoes, ismcts::ReadsDraws>(),
            learned,
            champion_kind::<Dominoes, champion::OtherHand>(),
        ],
        field: &["random", "rarity", "minimax", "ismcts", "learned"],
        opponents: &["champion"],
    }
}
