//! One training game: its seats, and how each of them moves.

use super::league::{LineUp, Occupant, PastSelves, Variant};
use crate::agent::{Agent, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Seat, Turn};
use crate::nn::{self, Decision, Encoder, Network, PolicyRule, Trainable};

/// The frozen networks that learn in this iteration.
pub(in crate::train) struct Brains<'a> {
    pub learner: (&'a Network, PolicyRule),
    pub exploiter: Option<&'a Network>,
}

/// What a table needs that is costly to make.
pub(super) struct Kit<G: Trainable> {
    encoder: Box<dyn Encoder<G>>,
    /// By opponent and then by seat, made when first seated.
    agents: Vec<Option<Box<dyn Agent<G>>>>,
    legal: Vec<Action>,
}

impl<G: Trainable> Kit<G> {
    pub fn new(variant: &Variant<G>) -> Self {
        Self {
            encoder: nn::encoder(&variant.game, &variant.encoding)
                .expect("checked before training"),
            agents: (0..variant.opponents.len() * variant.game.seats()).map(|_| None).collect(),
            legal: Vec::new(),
        }
    }
}

pub(in crate::train) struct Table<'a, G: Trainable> {
    pub game: &'a G,
    pub line_up: LineUp,
    pub rng: Rng,
    /// The latest decision of a network.
    pub decision: Decision,
    variant: &'a Variant<G>,
    kit: &'a mut Kit<G>,
    brains: &'a Brains<'a>,
    past: &'a PastSelves,
}

impl<'a, G: Trainable> Table<'a, G> {
    pub(super) fn new(
        variant: &'a Variant<G>,
        kit: &'a mut Kit<G>,
        (brains, past): (&'a Brains, &'a PastSelves),
        line_up: LineUp,
        seed: u64,
    ) -> Result<Self> {
        kit.encoder.reset();
        let (game, rng, decision) = (&variant.game, Rng::new(seed), Decision::default());
        let mut table = Self { game, line_up, rng, decision, variant, kit, brains, past };
        for seat in 0..game.seats() {
            if let Occupant::Opponent(opponent) = table.line_up[seat] {
                let agent = &mut table.kit.agents[opponent * game.seats() + seat];
                let agent = agent.get_or_insert_with(|| variant.opponents[opponent]());
                agent.start(seat, table.rng.bits()).map_err(failed)?;
            }
        }
        Ok(table)
    }

    /// The move of `seat`, with the network output that it came from (0 for an agent).
    #[inline]
    pub fn choose(&mut self, state: &G::State, seat: Seat) -> Result<(usize, Action)> {
        let (game, kit) = (self.game, &mut *self.kit);
        let view = game.view(state, seat);
        kit.legal.clear();
        game.legal_actions(&view, &mut kit.legal);
        let brain = match self.line_up[seat] {
            Occupant::Learner => self.brains.learner,
            Occupant::Exploiter => {
                (self.brains.exploiter.expect("it is seated"), PolicyRule::Softmax)
            }
            Occupant::Past(index) => (&*self.past.0[index], PolicyRule::Softmax),
            Occupant::Opponent(opponent) => {
                let agent =
                    kit.agents[opponent * game.seats() + seat].as_mut().expect("it is seated");
                let action = agent.act(game, &view, &kit.legal, &mut self.rng).map_err(failed)?;
                return Ok((0, action));
            }
        };
        self.decision.make(&mut *kit.encoder, brain, (game, &view, &kit.legal));
        Ok(self.decision.sample(&mut self.rng))
    }

    /// Plays `action` on a copy of `state`, and lets the table play on to the end of the episode.
    #[inline]
    pub fn roll_out(&mut self, state: &G::State, mut action: Action) -> Result<G::State> {
        let (game, mut state) = (self.game, state.clone());
        loop {
            game.apply(&mut state, action);
            action = match game.turn(&state) {
                Turn::Over => return Ok(state),
                _ if game.ends_episode(&state) => return Ok(state),
                Turn::Chance => game.sample_chance(&state, &mut self.rng),
                Turn::Seat(seat) => self.choose(&state, seat)?.1,
            };
        }
    }

    /// Whether the rest of the game can teach nothing.
    pub(super) fn is_spent(&self, state: &G::State) -> bool {
        let mut seats = self.line_up.iter().enumerate();
        !self.variant.external
            && seats.all(|(seat, occupant)| !occupant.learns() || self.game.is_out(state, seat))
    }

    pub(super) fn finish(&mut self, state: &G::State) {
        let (game, seats) = (self.game, self.game.seats());
        if game.turn(state) != Turn::Over {
            return;
        }
        let payoffs: arrayvec::ArrayVec<_, { crate::MAX_SEATS }> =
            (0..seats).map(|seat| game.payoff(state, seat)).collect();
        for (seat, occupant) in self.line_up.iter().enumerate() {
            if let Occupant::Opponent(opponent) = occupant
                && let Some(agent) = &mut self.kit.agents[opponent * seats + seat]
            {
                agent.end(&payoffs);
            }
        }
    }
}

fn failed(forfeit: Forfeit) -> Error {
    Error::failure(format!("an opponent forfeited in training ({forfeit}): see `parlor check-bot`"))
}
