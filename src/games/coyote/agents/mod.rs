//! Coyote's agents.

mod baselines;
pub(super) mod champion;
mod guide;
pub(super) mod helper;
mod lookahead;
mod persona;
mod sampler;
mod style;
#[cfg(test)]
mod tests;
mod tilted;

use super::Coyote;
use crate::agent::{Catalog, Entry, copies};
use crate::game::Action;
use crate::nn;
use crate::search::{champion::champion_kind, ismcts_kind};
use baselines::Stepper;
use helper::Helper;
use lookahead::{Assumptions, Lookahead};
use sampler::Sampler;
use style::Style;

static ADVANTAGE: &[u8] = include_bytes!("../../../../models/coyote-advantage.safetensors");
static LEARNED: &[u8] = include_bytes!("../../../../models/coyote-champion.safetensors");

pub(super) fn catalog() -> Catalog<Coyote> {
    let agents = vec![
        Entry {
            name: "sampler",
            summary: "guesses its own card, and bids at random below the total that gives",
            build: |_, options| Sampler::from_options(options).map(copies),
        },
        Entry {
            name: "helper",
            summary: "the classic player with no network: bids at random up to its estimate",
            build: |_, options| Helper::from_options(options).map(copies),
        },
        Entry {
            name: "margin",
            summary: "raises in steps, and calls at a margin above the visible total",
            build: |_, options| Stepper::margin(options).map(copies),
        },
        Entry {
            name: "counter",
            summary: "raises in steps, and calls when the unseen cards make the bid unlikely",
            build: |_, options| Stepper::counter(options).map(copies),
        },
        Entry {
            name: "style",
            summary: "a rule-based temperament, with parameters drawn anew for each game",
            build: |_, options| Style::from_options(options).map(copies),
        },
        Entry {
            name: "persona",
            summary: "a new player for each game, drawn from a very wide family",
            build: |game, options| {
                let bases =
                    [("rules", None), ("learned", Some(LEARNED)), ("advantage", Some(ADVANTAGE))];
                match options.choice("base", "rules", &bases, "what it is made from")? {
                    Some(model) => tilted::agents(game, model),
                    None => Ok(copies(persona::Persona::draw(0))),
                }
            },
        },
        Entry {
            name: "bayes",
            summary: "infers its own card from the bids, and makes the least risky move",
            build: |_, options| Ok(copies(Lookahead::new(1, Assumptions::from_options(options)?))),
        },
        Entry {
            name: "minimax",
            summary: "searches the bids ahead, averaged over the cards that it may hold",
            build: |_, options| {
                let depth = options.number("depth", 8, 1..=16, "moves to look ahead")?;
                Ok(copies(Lookahead::new(depth, Assumptions::from_options(options)?)))
            },
        },
        ismcts_kind::<Coyote, guide::OneRound>(),
        Entry {
            name: "advantage",
            summary: "the shipped model of the preset advantage: advantage and strategy networks",
            build: |game, _| nn::load_model(game, ADVANTAGE),
        },
        Entry {
            name: "learned",
            summary: "the strongest shipped network, which reads its opponents from the earlier rounds",
            build: |game, _| nn::load_model(game, LEARNED),
        },
        champion_kind::<Coyote, champion::OwnCard>(),
    ];
    Catalog {
        agents,
        field: &["sampler", "margin", "counter", "bayes", "minimax", "advantage", "learned"],
        opponents: &["champion"],
    }
}

/// The probabilities of an agent that always plays `action`.
fn certainly(action: Action, legal: &[Action], probabilities: &mut [f64]) {
    for (probability, &open) in probabilities.iter_mut().zip(legal) {
        *probability = f64::from(open == action);
    }
}
