//! Coyote's agents.

mod baselines;
pub(super) mod helper;
mod lookahead;
mod persona;
mod sampler;
mod search;
mod style;
#[cfg(test)]
mod tests;
mod tilted;

use std::sync::Arc;

use parlor::{Action, Factory, Kit, Options, Result};

use super::Coyote;
use baselines::Stepper;
use helper::Helper;
use lookahead::{Assumptions, Lookahead};
use sampler::Sampler;
use style::Style;

static ADVANTAGE: &[u8] = include_bytes!("../../models/coyote-advantage.safetensors");
static LEARNED: &[u8] = include_bytes!("../../models/coyote-champion.safetensors");

pub(super) fn add_to(kit: Kit<Coyote>) -> Kit<Coyote> {
    kit.agent(
        "sampler",
        "guesses its own card, and bids at random below the total that gives",
        |_, options| Sampler::from_options(options),
    )
    .agent(
        "helper",
        "the classic player with no network: bids at random up to its estimate",
        |_, options| Helper::from_options(options),
    )
    .agent(
        "margin",
        "raises in steps, and calls at a margin above the visible total",
        |_, options| Stepper::margin(options),
    )
    .agent(
        "counter",
        "raises in steps, and calls when the unseen cards make the bid unlikely",
        |_, options| Stepper::counter(options),
    )
    .agent(
        "style",
        "a rule-based temperament, with parameters drawn anew for each game",
        |_, options| Style::from_options(options),
    )
    .factory("persona", "a new player for each game, drawn from a very wide family", persona)
    .agent(
        "bayes",
        "infers its own card from the bids, and makes the least risky move",
        |_, options| Ok(Lookahead::new(1, Assumptions::from_options(options)?)),
    )
    .agent(
        "minimax",
        "searches the bids ahead, averaged over the cards that it may hold",
        |_, options| {
            let depth = options.number("depth", 8, 1..=16, "moves to look ahead")?;
            Ok(Lookahead::new(depth, Assumptions::from_options(options)?))
        },
    )
    .searchable()
    .model(
        "advantage",
        "the shipped model of the preset advantage: advantage and strategy networks",
        ADVANTAGE,
    )
    .model(
        "learned",
        "the strongest shipped network, which reads its opponents from the earlier rounds",
        LEARNED,
    )
    .field(&["sampler", "margin", "counter", "bayes", "minimax", "advantage", "learned"])
}

/// The probabilities of an agent that always plays `action`.
fn certainly(action: Action, legal: &[Action], probabilities: &mut [f64]) {
    for (probability, &open) in probabilities.iter_mut().zip(legal) {
        *probability = f64::from(open == action);
    }
}

fn persona(game: &Coyote, options: &mut Options) -> Result<Factory<Coyote>> {
    let bases = [("rules", None), ("learned", Some(LEARNED)), ("advantage", Some(ADVANTAGE))];
    match options.choice("base", "rules", &bases, "what it is made from")? {
        Some(model) => tilted::agents(game, model),
        None => Ok(Arc::new(|| Box::new(persona::Persona::draw(0)))),
    }
}
