//! Leduc poker (Southey et al. 2005), with the rules and action ids of OpenSpiel's `leduc_poker`.
//!
//! The deck holds two jacks, two queens and two kings. Two players ante a chip and get one card
//! each. There is a round of betting, then a public card, then another round. Seat 0 opens both. A
//! round allows two raises, of 2 chips in the first and 4 in the second, and a player may fold only
//! to a raise. At the showdown a pair with the public card wins, and otherwise the higher rank.
//!
//! There are no options.

mod betting;
mod encoding;
mod present;
mod protocol;
mod rules;
mod search;
#[cfg(test)]
mod tests;

pub use betting::{CALL, FOLD, RAISE};
pub use rules::{State, View};

use parlor::{Action, Agent, BuiltIn, Kit, Options, Result, RuleAgent};

/// The game of Leduc poker.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Leduc;

impl BuiltIn for Leduc {
    fn kit() -> Kit<Self> {
        Kit::new(Self)
            .summary("six-card poker with two betting rounds, whose solution is known")
            .screen()
            .protocol()
            .page(include_str!("../page/leduc.js"), "")
            .trainable()
            .default_preset("small-policy-gradient")
            .agent("caller", "always checks or calls", |_, _| {
                Ok(RuleAgent(|_: &View, _: &[Action]| CALL))
            })
            .agent("raiser", "raises whenever it may, and otherwise calls", |_, _| {
                Ok(RuleAgent(|_: &View, legal: &[Action]| or_call(RAISE, legal)))
            })
            .agent(
                "honest",
                "raises with a pair or a king, calls with a queen, and gives up a jack",
                honest,
            )
            .searchable()
            .field(&["random", "caller", "raiser", "honest", "solver"])
    }
}

fn honest(_: &Leduc, options: &mut Options) -> Result<impl Agent<Leduc> + Clone + use<>> {
    const PAIR: usize = 3;
    let hands = [("J", 0), ("Q", 1), ("K", 2), ("pair", PAIR)];
    let raise = options.choice("raise", "K", &hands, "the least hand that it raises with")?;
    let call = options.choice("call", "Q", &hands, "the least that it calls with")?;
    Ok(RuleAgent(move |view: &View, legal: &[Action]| {
        let hand = if view.board_rank() == Some(view.rank()) { PAIR } else { view.rank() };
        let or_else = if hand >= call { CALL } else { FOLD };
        or_call(if hand >= raise { RAISE } else { or_else }, legal)
    }))
}

fn or_call(wanted: Action, legal: &[Action]) -> Action {
    if legal.contains(&wanted) { wanted } else { CALL }
}
