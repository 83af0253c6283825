//! Leduc poker (Southey et al. 2005), with the rules and action ids of OpenSpiel's `leduc_poker`.
//!
//! The deck holds two jacks, two queens and two kings. Two players ante a chip and get one card
//! each. There is a round of betting, then a public card, then another round. Seat 0 opens both. A
//! round allows two raises, of 2 chips in the first and 4 in the second, and a player may fold only
//! to a raise. At the showdown a pair with the public card wins, and otherwise the higher rank.
//!
//! There are no options.

mod betting;
mod champion;
mod encoding;
mod present;
mod protocol;
mod rules;
#[cfg(test)]
mod tests;

pub use betting::{CALL, FOLD, RAISE};
pub use rules::{State, View};

use crate::agent::{Catalog, Entry, Factory, Listed};
use crate::base::{error::Result, options::Options};
use crate::game::Action;
use crate::search::champion::{Exploiter, champion_kind, exploiter};
use crate::solve::{rule_agent, solver_agent};

/// The game of Leduc poker.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Leduc;

impl Listed for Leduc {
    const SUMMARY: &'static str = "six-card poker with two betting rounds, whose solution is known";

    const EXPLOITER: Option<Exploiter<Self>> = Some(exploiter::<Self, champion::OtherCard>);

    fn from_options(_: &mut Options) -> Result<Self> {
        Ok(Self)
    }

    fn catalog() -> Catalog<Self> {
        let agents = vec![
            Entry {
                name: "caller",
                summary: "always checks or calls",
                build: |_, _| Ok(rule_agent::<Self>(|_, _| CALL)),
            },
            Entry {
                name: "raiser",
                summary: "raises whenever it may, and otherwise calls",
                build: |_, _| Ok(rule_agent::<Self>(|_, legal| or_call(RAISE, legal))),
            },
            Entry {
                name: "honest",
                summary: "raises with a pair or a king, calls with a queen, and gives up a jack",
                build: honest,
            },
            solver_agent(),
            champion_kind::<Self, champion::OtherCard>(),
        ];
        Catalog {
            agents,
            field: &["random", "caller", "raiser", "honest", "solver"],
            opponents: &["champion"],
        }
    }
}

fn honest(_: &Leduc, options: &mut Options) -> Result<Factory<Leduc>> {
    const PAIR: usize = 3;
    let hands = [("J", 0), ("Q", 1), ("K", 2), ("pair", PAIR)];
    let raise = options.choice("raise", "K", &hands, "the least hand that it raises with")?;
    let call = options.choice("call", "Q", &hands, "the least that it calls with")?;
    Ok(rule_agent::<Leduc>(move |view, legal| {
        let hand = if view.board_rank() == Some(view.rank()) { PAIR } else { view.rank() };
        let or_else = if hand >= call { CALL } else { FOLD };
        or_call(if hand >= raise { RAISE } else { or_else }, legal)
    }))
}

fn or_call(wanted: Action, legal: &[Action]) -> Action {
    if legal.contains(&wanted) { wanted } else { CALL }
}
