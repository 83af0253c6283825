//! A game in progress, with its encoder and the agents that fill its seats.

use super::{Encoding, Observation};
use crate::agent::{AgentKind, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::job;
use crate::base::rng::{derive_seed, one_way};
use crate::game::{Action, Seat};
use crate::nn::DynEncoder;
use crate::registry::{AnyAgent, AnyMatch, Player};

/// Plays game after game in the same memory.
pub(super) struct Table {
    pub current: AnyMatch,
    encoder: Box<dyn DynEncoder>,
    pub seats: usize,
    pub payoff_range: (f64, f64),
    /// Each with its label. They sit side by side, in this order.
    players: Vec<(String, Player)>,
    first_seat: Seat,
    pub has_outside_code: bool,
}

/// Whether any of the `agents` could work out the deals from a seed.
pub(super) fn has_outside_code(agents: &[AnyAgent]) -> bool {
    agents.iter().any(|agent| agent.kind() == AgentKind::External)
}

impl Table {
    /// Fills this many `places` with the `agents` in order, and again from the first if need be.
    pub fn new(encoding: &Encoding, agents: &[AnyAgent], places: usize) -> Result<Self> {
        if agents.len() > places || (agents.is_empty() && places > 0) {
            return Err(Error::usage(format!(
                "{} agents cannot fill {places} seats: name from 1 to {places}",
                agents.len()
            )));
        }
        let game = &encoding.game;
        let player = |agent: &AnyAgent| Ok((agent.label().to_owned(), game.inner.player(agent)?));
        Ok(Self {
            players: agents.iter().cycle().take(places).map(player).collect::<Result<_>>()?,
            current: game.start(0)?,
            encoder: encoding.encoder()?,
            seats: game.seats(),
            payoff_range: game.inner.outline().payoff_range,
            first_seat: 0,
            has_outside_code: has_outside_code(agents),
        })
    }

    /// Begins a game, with the first agent in `first_seat`.
    pub fn begin(&mut self, seed: u64, first_seat: Seat) -> Result<()> {
        self.encoder.reset();
        self.current.restart(seed)?;
        self.first_seat = first_seat;
        for (index, (label, player)) in self.players.iter_mut().enumerate() {
            let seat = (first_seat + index) % self.seats;
            let own_seed = derive_seed(seed, &[1, seat as u64]);
            let own_seed = if self.has_outside_code { one_way(own_seed) } else { own_seed };
            player.start(seat, own_seed).map_err(|forfeit| failure(label, &forfeit))?;
        }
        Ok(())
    }

    /// The move of the agent in `seat`, whose turn it is, or `None` if no agent sits there.
    pub fn choice_of(&mut self, seat: Seat) -> Result<Option<Action>> {
        let index = (seat + self.seats - self.first_seat) % self.seats;
        let Some((label, player)) = self.players.get_mut(index) else { return Ok(None) };
        let view = self.current.any_view().expect("a seat is to move");
        let choice = player.choose(view, self.current.legal());
        job::check()?;
        choice.map(Some).map_err(|forfeit| failure(label, &forfeit))
    }

    /// Encodes the view of the seat to move.
    pub fn observe(&mut self, into: &mut Observation) {
        let view = self.current.any_view().expect("a seat is to move");
        self.encoder.encode(view, self.current.legal(), into);
    }

    /// The inputs for what `seat` knows while another is to move, unless it is out of the game.
    pub fn observe_waiting(&mut self, seat: Seat) -> Option<Vec<f32>> {
        self.encoder.encode_waiting(self.current.any_state(), seat)
    }

    /// Tells the agents of the finished game's `payoffs`, which it appends to that empty list.
    pub fn settle(&mut self, payoffs: &mut Vec<f64>) {
        payoffs.extend((0..self.seats).map(|seat| self.current.payoff(seat)));
        self.end(payoffs);
    }

    /// Tells the agents that the game has ended with these `payoffs`.
    pub fn end(&mut self, payoffs: &[f64]) {
        self.players.iter_mut().for_each(|(_, player)| player.end(payoffs));
    }
}

fn failure(label: &str, forfeit: &Forfeit) -> Error {
    Error::failure(format!("the agent '{label}' forfeited: {forfeit}"))
}
