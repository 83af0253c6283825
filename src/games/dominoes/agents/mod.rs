//! The agents for dominoes.

mod ismcts;
pub(super) mod minimax;
pub(super) mod rarity;

use super::Dominoes;
use crate::agent::{AgentKind, Catalog, copies};
use crate::search::ismcts_kind;

pub(super) fn catalog() -> Catalog<Dominoes> {
    let rarity = AgentKind {
        name: "rarity",
        summary: "lays the tile whose numbers it has seen most often",
        build: |_, _| Ok(copies(rarity::Rarity)),
    };
    Catalog {
        agents: vec![rarity, minimax::KIND, ismcts_kind::<Dominoes, ismcts::ReadsDraws>()],
        field: &["random", "rarity", "minimax", "ismcts"],
        opponents: &["ismcts"],
        load_model: None,
    }
}
