//! Werewolf's agents.

mod bayes;
mod evidence;
mod logic;
mod search;
#[cfg(test)]
mod tests;

use parlor::{Kit, Seat};

use super::Werewolf;
use super::view::View;

static LEARNED: &[u8] = include_bytes!("../../models/werewolf.safetensors");

pub(super) fn add_to(kit: Kit<Werewolf>) -> Kit<Werewolf> {
    kit.agent(
        "logic",
        "counts the models of what it knows and of the claims that fit together",
        |_, options| logic::Logic::from_options(options),
    )
    .agent(
        "bayes",
        "weighs claims and votes as evidence, bluffs as a wolf, hides as a prophet",
        |_, options| bayes::Bayes::from_options(options),
    )
    .searchable()
    .model(
        "learned",
        "the shipped model, trained by policy gradient at five and nine players",
        LEARNED,
    )
    .field(&["random", "logic", "bayes", "ismcts", "learned"])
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
