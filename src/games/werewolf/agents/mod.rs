//! Werewolf's agents.

mod bayes;
pub(super) mod champion;
mod evidence;
mod guide;
mod logic;
#[cfg(test)]
mod tests;

use super::Werewolf;
use super::view::View;
use crate::agent::{Catalog, Entry, copies};
use crate::game::Seat;
use crate::nn;
use crate::search::{champion::champion_kind, ismcts_kind};

static LEARNED: &[u8] = include_bytes!("../../../../models/werewolf.safetensors");

pub(super) fn catalog() -> Catalog<Werewolf> {
    Catalog {
        agents: vec![
            Entry {
                name: "logic",
                summary: "counts the models of what it knows and of the claims that fit together",
                build: |_, options| logic::Logic::from_options(options).map(copies),
            },
            Entry {
                name: "bayes",
                summary: "weighs claims and votes as evidence, bluffs as a wolf, hides as a prophet",
                build: |_, options| Ok(copies(bayes::Bayes::from_options(options)?)),
            },
            ismcts_kind::<Werewolf, guide::Logical>(),
            Entry {
                name: "learned",
                summary: "the shipped model, trained by policy gradient at five and nine players",
                build: |game, _| nn::load_model(game, LEARNED),
            },
            champion_kind::<Werewolf, champion::Roles>(),
        ],
        field: &["random", "logic", "bayes", "ismcts", "learned"],
        opponents: &["champion"],
    }
}

/// Each other living player's chances of being a wolf and a prophet, for transcripts.
fn beliefs(view: &View, wolf: impl Fn(Seat) -> f64, prophet: impl Fn(Seat) -> f64) -> String {
    let list = |chance: &dyn Fn(Seat) -> f64| {
        let possible = view.others().iter().filter(|&seat| chance(seat) > 0.0);
        let chances: Vec<_> =
            possible.map(|seat| format!("#{seat} {:.0}%", 100.0 * chance(seat))).collect();
        if chances.is_empty() { "nobody else".to_owned() } else { chances.join(", ") }
    };
    format!(
        "as a {}, believed wolf: {}; prophet: {}",
        view.role.name(),
        list(&wolf),
        list(&prophet)
    )
}
