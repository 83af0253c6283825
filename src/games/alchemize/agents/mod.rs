//! The agents for Alchemize.

#[cfg(test)]
mod fit;
mod learned;
mod minimax;
mod search;
#[cfg(test)]
mod tests;

use super::Alchemize;
use crate::agent::{Catalog, Entry};
use minimax::{Eval, level};
pub(super) use search::ToWin;

pub(super) fn catalog() -> Catalog<Alchemize> {
    let agents = vec![
        Entry {
            name: "easy",
            summary: "minimax:depth=1,eval=crystals,noise=0.15",
            build: |game, _| Ok(level(game, 1, Eval::Crystals, 0.15)),
        },
        Entry {
            name: "medium",
            summary: "minimax:depth=2,eval=crystals",
            build: |game, _| Ok(level(game, 2, Eval::Crystals, 0.0)),
        },
        Entry {
            name: "hard",
            summary: "minimax:depth=2,eval=secured",
            build: |game, _| Ok(level(game, 2, Eval::Secured, 0.0)),
        },
        Entry {
            name: "insane",
            summary: "minimax:depth=3,eval=secured",
            build: |game, _| Ok(level(game, 3, Eval::Secured, 0.0)),
        },
        minimax::KIND,
        search::KIND,
        learned::KIND,
        learned::CHAMPION,
    ];
    Catalog {
        agents,
        field: &["random", "easy", "medium", "hard", "insane", "search", "learned"],
        opponents: &["champion"],
    }
}
