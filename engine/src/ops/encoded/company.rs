//! A game in progress, with the agents that fill its seats.

use super::Encoding;
use crate::agent::{AgentKind, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::job;
use crate::base::rng::{derive_seed, one_way};
use crate::encoded::Sitting;
use crate::game::{Action, Seat};
use crate::registry::AnyAgent;

pub(super) struct Company {
    pub sitting: Box<dyn Sitting>,
    pub seats: usize,
    /// One for each agent. They sit side by side, in this order.
    labels: Vec<String>,
    first_seat: Seat,
    pub has_outside_code: bool,
}

/// Whether any of the `agents` could work out the deals from a seed.
pub(super) fn has_outside_code(agents: &[AnyAgent]) -> bool {
    agents.iter().any(|agent| agent.kind() == AgentKind::External)
}

impl Company {
    /// Fills this many `places` with the `agents` in order, and again from the first if need be.
    pub fn new(encoding: &Encoding, agents: &[AnyAgent], places: usize) -> Result<Self> {
        if agents.len() > places || (agents.is_empty() && places > 0) {
            return Err(Error::usage(format!(
                "{} agents cannot fill {places} seats: name from 1 to {places}",
                agents.len()
            )));
        }
        let seated = agents.iter().cycle().take(places);
        let factories: Vec<_> = seated.clone().map(|agent| agent.factory.clone()).collect();
        Ok(Self {
            sitting: encoding.game.learnable()?.sitting(&encoding.name, &factories)?,
            seats: encoding.game.seats(),
            labels: seated.map(|agent| agent.label().to_owned()).collect(),
            first_seat: 0,
            has_outside_code: has_outside_code(agents),
        })
    }

    /// Begins a game, with the first agent in `first_seat`.
    pub fn begin(&mut self, seed: u64, first_seat: Seat) -> Result<()> {
        self.sitting.restart(seed)?;
        self.first_seat = first_seat;
        for agent in 0..self.labels.len() {
            let seat = (first_seat + agent) % self.seats;
            let own_seed = derive_seed(seed, &[1, seat as u64]);
            let own_seed = if self.has_outside_code { one_way(own_seed) } else { own_seed };
            let started = self.sitting.start_agent(agent, seat, own_seed);
            started.map_err(|forfeit| self.failure(agent, &forfeit))?;
        }
        Ok(())
    }

    /// The move of the agent in `seat`, whose turn it is, or `None` if no agent sits there.
    pub fn choice_of(&mut self, seat: Seat) -> Result<Option<Action>> {
        let agent = (seat + self.seats - self.first_seat) % self.seats;
        if agent >= self.labels.len() {
            return Ok(None);
        }
        let choice = self.sitting.ask_agent(agent);
        job::check()?;
        choice.map(Some).map_err(|forfeit| self.failure(agent, &forfeit))
    }

    /// Tells the agents of the finished game's `payoffs`, which it appends to that empty list.
    pub fn settle(&mut self, payoffs: &mut Vec<f64>) {
        payoffs.extend((0..self.seats).map(|seat| self.sitting.payoff(seat)));
        self.sitting.end_agents(payoffs);
    }

    fn failure(&self, agent: usize, forfeit: &Forfeit) -> Error {
        Error::failure(format!("the agent '{}' forfeited: {forfeit}", self.labels[agent]))
    }
}
