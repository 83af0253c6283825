//! Kuhn poker (Kuhn 1950), with the rules and action ids of OpenSpiel's `kuhn_poker`.
//!
//! Two players ante a chip, and each gets one of a jack, a queen and a king. In turn they pass or
//! bet one chip. To pass after a bet is to fold, and to bet after a bet is to call. Two passes or a
//! call lead to a showdown, where the higher card takes the pot.
//!
//! There are no options.

mod encoding;
mod present;
mod protocol;
mod rules;
mod search;
#[cfg(test)]
mod tests;

pub use rules::{BET, PASS, State, View};

use parlor::{Action, BuiltIn, Kit, RuleAgent};

/// The game of Kuhn poker.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Kuhn;

impl BuiltIn for Kuhn {
    fn kit() -> Kit<Self> {
        Kit::new(Self)
            .summary("three-card poker, whose solution is known")
            .screen()
            .protocol()
            .page(include_str!("../page/kuhn.js"), "")
            .trainable()
            .default_preset("small-policy-gradient")
            .agent("raiser", "always bets or calls", |_, _| {
                Ok(RuleAgent(|_: &View, _: &[Action]| BET))
            })
            .agent("honest", "bets a king, calls with a queen, and never bluffs", |_, options| {
                let cards = [("J", 0), ("Q", 1), ("K", 2)];
                let bet = options.choice("bet", "K", &cards, "the least card that it bets")?;
                let call = options.choice("call", "Q", &cards, "the least that it calls with")?;
                Ok(RuleAgent(move |view: &View, _: &[Action]| {
                    let needed = if view.faces_bet() { call } else { bet };
                    if view.card() >= needed { BET } else { PASS }
                }))
            })
            .searchable()
            .field(&["random", "raiser", "honest", "solver"])
    }
}
