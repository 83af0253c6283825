//! Kuhn poker (Kuhn 1950), with the rules and action ids of OpenSpiel's `kuhn_poker`.
//!
//! Two players ante a chip, and each gets one of a jack, a queen and a king. In turn they pass or
//! bet one chip. To pass after a bet is to fold, and to bet after a bet is to call. Two passes or a
//! call lead to a showdown, where the higher card takes the pot.
//!
//! There are no options.

mod champion;
mod encoding;
mod present;
mod protocol;
mod rules;
#[cfg(test)]
pub(super) mod tests;

pub use rules::{BET, PASS, State, View};

use crate::agent::{Catalog, Entry, Listed};
use crate::base::{error::Result, options::Options};
use crate::search::champion::{Exploiter, champion_kind, exploiter};
use crate::solve::{rule_agent, solver_agent};

/// The game of Kuhn poker.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Kuhn;

impl Listed for Kuhn {
    const SUMMARY: &'static str = "three-card poker, whose solution is known";

    const EXPLOITER: Option<Exploiter<Self>> = Some(exploiter::<Self, champion::OtherCard>);

    fn from_options(_: &mut Options) -> Result<Self> {
        Ok(Self)
    }

    fn catalog() -> Catalog<Self> {
        let raiser = Entry {
            name: "raiser",
            summary: "always bets or calls",
            build: |_, _| Ok(rule_agent::<Self>(|_, _| BET)),
        };
        let honest = Entry {
            name: "honest",
            summary: "bets a king, calls with a queen, and never bluffs",
            build: |_, options| {
                let cards = [("J", 0), ("Q", 1), ("K", 2)];
                let bet = options.choice("bet", "K", &cards, "the least card that it bets")?;
                let call = options.choice("call", "Q", &cards, "the least that it calls with")?;
                Ok(rule_agent::<Self>(move |view, _| {
                    let needed = if view.faces_bet() { call } else { bet };
                    if view.card() >= needed { BET } else { PASS }
                }))
            },
        };
        Catalog {
            agents: vec![
                raiser,
                honest,
                solver_agent(),
                champion_kind::<Self, champion::OtherCard>(),
            ],
            field: &["random", "raiser", "honest", "solver"],
            opponents: &["champion"],
        }
    }
}
