//! The seats of one training game, and how each of them moves.

use arrayvec::ArrayVec;

use super::league::{LineUp, Occupant, PastSelves, Variant};
use super::playout::{Playout, seat_seed};
use crate::agent::{Agent, AgentKind, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::rng::{self, Rng};
use crate::base::{job, text::one_line};
use crate::game::{Action, MAX_SEATS, Seat, Turn};
use crate::nn::{self, Decision, Encoder, Features, Network, PolicyRule};

/// The frozen networks that learn in this iteration.
#[derive(Clone, Copy)]
pub(in crate::train) struct Actors<'a> {
    pub learner: &'a Network,
    /// How the learner's outputs become probabilities.
    pub rule: PolicyRule,
    pub exploiter: Option<&'a Network>,
}

/// A move that a seat has drawn.
#[derive(Clone, Copy, Debug)]
pub(in crate::train) struct Choice {
    pub seat: Seat,
    pub action: Action,
    /// The network's output that stands for it, or 0 for an agent's move.
    pub output: usize,
}

/// What a variant's games need that is costly to make.
pub(super) struct Resources<G: Features> {
    /// Lent to each game, so that a short one does not spend its time on allocating.
    decision: Decision,
    encoder: Box<dyn Encoder<G>>,
    /// By opponent and then by seat, made when first seated.
    agents: Vec<Option<Box<dyn Agent<G>>>>,
}

impl<G: Features> Resources<G> {
    pub fn new(variant: &Variant<G>) -> Result<Self> {
        Ok(Self {
            decision: Decision::default(),
            encoder: nn::encoder(&variant.game, &variant.encoding)?,
            agents: (0..variant.opponents.len() * variant.game.seats()).map(|_| None).collect(),
        })
    }
}

pub(in crate::train) struct Seating<'a, G: Features> {
    pub game: &'a G,
    pub line_up: LineUp,
    /// The latest decision of a network.
    pub decision: Decision,
    /// For a recorder's own draws, which must not disturb those of the seats.
    pub rng: Rng,
    pub(super) variant: &'a Variant<G>,
    resources: &'a mut Resources<G>,
    actors: Actors<'a>,
    past: &'a PastSelves,
    /// Of the game in progress.
    seed: u64,
}

impl<'a, G: Features> Seating<'a, G> {
    pub(super) fn new(
        variant: &'a Variant<G>,
        resources: &'a mut Resources<G>,
        actors: Actors<'a>,
        past: &'a PastSelves,
        line_up: LineUp,
    ) -> Self {
        let (game, decision) = (&variant.game, std::mem::take(&mut resources.decision));
        Self {
            game,
            line_up,
            decision,
            rng: Rng::new(0),
            variant,
            resources,
            actors,
            past,
            seed: 0,
        }
    }

    /// Begins the game of this `seed`.
    pub(super) fn start(&mut self, seed: u64) -> Result<Playout<G>> {
        self.resources.encoder.reset();
        (self.seed, self.rng) = (seed, Rng::stream(seed, &[2]));
        for seat in 0..self.game.seats() {
            if let Occupant::Opponent(opponent) = self.line_up[seat] {
                let own = seat_seed(seed, seat);
                let is_external = self.agent(opponent, seat).kind() == AgentKind::External;
                let own = if is_external { rng::one_way(own) } else { own };
                let started = self.agent(opponent, seat).start(seat, own);
                started.map_err(|forfeit| self.failed(opponent, &forfeit))?;
            }
        }
        Playout::new(self.game, seed)
    }

    /// Draws the move of `seat`, whose turn it is.
    #[inline]
    pub fn choose(&mut self, playout: &mut Playout<G>, seat: Seat) -> Result<Choice> {
        let (position, rng) = playout.turn_of(seat);
        let (network, rule) = match self.line_up[seat] {
            Occupant::Learner => (self.actors.learner, self.actors.rule),
            Occupant::Exploiter => {
                (self.actors.exploiter.expect("it is seated"), PolicyRule::Softmax)
            }
            Occupant::Past(index) => (&*self.past.0[index], PolicyRule::Softmax),
            Occupant::Opponent(opponent) => {
                let agent = self.agent(opponent, seat);
                return match agent.act(position.game, position.view, position.legal, rng) {
                    Ok(action) if position.legal.contains(&action) => {
                        Ok(Choice { seat, action, output: 0 })
                    }
                    Ok(action) => Err(self.failed(opponent, &Forfeit::illegal(action))),
                    Err(forfeit) => Err(self.failed(opponent, &forfeit)),
                };
            }
        };
        let encoder = &mut *self.resources.encoder;
        match &self.variant.helper {
            None => self.decision.decide(encoder, network, rule, position),
            Some(helper) => {
                let helper = (helper, seat_seed(self.seed, seat));
                self.decision.decide_helped(encoder, network, rule, position, helper);
            }
        }
        let (output, action) = self.decision.sample(rng);
        Ok(Choice { seat, action, output })
    }

    /// Plays `action` on a copy of `playout`, and lets the seats play on to the end of the episode.
    #[inline]
    pub fn roll_out(&mut self, playout: &Playout<G>, mut action: Action) -> Result<Playout<G>> {
        let mut playout = playout.clone();
        while let Some(seat) = playout.play(action)? {
            action = self.choose(&mut playout, seat)?.action;
        }
        Ok(playout)
    }

    /// Whether no seat that learns will move again.
    pub(super) fn learners_are_out(&self, state: &G::State) -> bool {
        let mut seats = self.line_up.iter().enumerate();
        seats.all(|(seat, occupant)| !occupant.learns() || self.game.is_out(state, seat))
    }

    /// Gives back what was lent, and tells the agents the payoffs if the game was played to its end.
    pub(super) fn finish(&mut self, state: &G::State) {
        self.resources.decision = std::mem::take(&mut self.decision);
        let (game, seats) = (self.game, 0..self.game.seats());
        if game.turn(state) != Turn::Over {
            return;
        }
        let payoffs: ArrayVec<_, MAX_SEATS> =
            seats.clone().map(|seat| game.payoff(state, seat)).collect();
        for seat in seats {
            if let Occupant::Opponent(opponent) = self.line_up[seat] {
                self.agent(opponent, seat).end(&payoffs);
            }
        }
    }

    #[inline]
    fn agent(&mut self, opponent: usize, seat: Seat) -> &mut dyn Agent<G> {
        let slot = &mut self.resources.agents[opponent * self.game.seats() + seat];
        &mut **slot.get_or_insert_with(|| self.variant.opponents[opponent].1())
    }

    /// An agent that is cut off by a cancelled job is not to blame.
    #[cold]
    fn failed(&self, opponent: usize, forfeit: &Forfeit) -> Error {
        let (label, reason) = (&self.variant.opponents[opponent].0, forfeit.to_string());
        job::check().err().unwrap_or_else(|| {
            Error::failure(one_line(&format!(
                "the league's opponent '{label}' forfeited ({reason}): see `parlor check-bot`"
            )))
        })
    }
}
