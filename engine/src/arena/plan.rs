//! Everything about a tournament that its results depend on, but for the play itself.

use super::block::Block;
use super::labels;
use super::record::Record;
use super::schedule::Schedule;
use super::variety;
use crate::agent::AgentKind;
use crate::base::error::{Error, Result};
use crate::game::{Aim, Game};
use crate::stats::{Anchor, Sprt, Trial};

/// Results hold each label once for each opponent.
const MAX_LABEL_BYTES: usize = 100_000;

/// What a plan needs to know of a game.
pub(crate) struct Outline {
    pub name: String,
    pub seats: usize,
    pub aim: Aim,
    pub payoff_range: (f64, f64),
}

impl Outline {
    pub fn of<G: Game>(game: &G) -> Self {
        let (name, payoff_range) = (game.name().to_owned(), game.payoff_range());
        Self { name, seats: game.seats(), aim: game.aim(), payoff_range }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The game's name, without options.
    pub name: String,
    /// The game's name, with its options where they are known.
    pub game: String,
    pub aim: Aim,
    pub payoff_range: (f64, f64),
    /// Distinct, and on one line each.
    pub labels: Vec<String>,
    /// Each agent's kind, or none if a stored run does not say.
    pub kinds: Vec<AgentKind>,
    pub schedule: Schedule,
    /// A test, yet to see a block, of whether the first of two agents is the better.
    pub sprt: Option<Sprt>,
    pub anchor: Option<Anchor>,
}

impl Plan {
    pub fn new(game: &Outline, labels: &[String], schedule: Schedule) -> Result<Self> {
        let (least, most) = game.payoff_range;
        if !(least < most && (most - least).is_finite()) {
            return Err(Error::usage(format!(
                "{} has payoffs from {least} to {most}: a tournament needs a finite range that is not empty",
                game.name
            )));
        }
        if labels.iter().map(String::len).sum::<usize>() > MAX_LABEL_BYTES {
            return Err(Error::usage(format!(
                "the labels take more than the limit of {MAX_LABEL_BYTES} bytes in all: give shorter ones, as LABEL=AGENT"
            )));
        }
        Ok(Self {
            name: game.name.clone(),
            game: game.name.clone(),
            aim: game.aim,
            payoff_range: (least, most),
            labels: labels::distinct(labels),
            kinds: Vec::new(),
            schedule,
            sprt: None,
            anchor: None,
        })
    }

    /// The first agent's score in a block, from 0 to 1: a half, plus half of its lead per seat over
    /// the second agent, in what the game aims at.
    pub(super) fn block_score(&self, block: &Block, games: &[Record]) -> Trial {
        let (least, most) = self.payoff_range;
        let (mut totals, mut seats) = ([0.0; 2], [0.0; 2]);
        for (rotation, game) in games.iter().enumerate() {
            for (seat, result) in game.seats.iter().enumerate() {
                let agent = usize::from(block.agent(rotation, seat));
                seats[agent] += 1.0;
                totals[agent] += match self.aim {
                    Aim::Wins => f64::from(result.half_points()) / 2.0,
                    Aim::Payoff => (result.payoff - least) / (most - least),
                };
            }
        }
        let score = 0.5 + (totals[0] / seats[0] - totals[1] / seats[1]) / 2.0;
        let traces = games.iter().enumerate().map(|(at, game)| variety::trace(block, at, game));
        Trial { score, traces: traces.collect() }
    }
}
