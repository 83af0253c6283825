//! One game at a time, stepped by a learner.

use std::fmt;

use super::{Encoding, Observation, company::Company};
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::base::{job, settings::check_range};
use crate::game::Seat;
use crate::registry::AnyAgent;

/// After this many games in a row in which the learner had no move, it is taken never to have one.
const MAX_IDLE_GAMES: usize = 1000;
// The streams under a game's seed. The dealer's paths are shorter, and the agents' begin with 1.
const NEXT_GAME: [u64; 2] = [2, 0];
const SEATING: [u64; 2] = [2, 1];

/// A game whose moves are a network's outputs. Chance and the opponents are played for the learner.
///
/// An output that is not open ends the game. The mover gets the game's least payoff, and the others 0.
pub struct Environment {
    company: Company,
    fixed_seat: Option<Seat>,
    next_seed: u64,
    phase: Phase,
    seat: Seat,
    observation: Observation,
    payoffs: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Before the first game, and after an error.
    Idle,
    Playing,
    Finished,
    Forfeited,
}

impl Environment {
    /// An environment in which the learner moves for every seat.
    pub fn alone(encoding: &Encoding) -> Result<Self> {
        Ok(Self::new(encoding, Company::new(encoding, &[], 0)?, None))
    }

    /// An environment in which the learner has one `seat`, or else one that is drawn for each game.
    /// The `opponents` take the seats after it in order, and repeat until the table is full.
    pub fn against(
        encoding: &Encoding,
        opponents: &[AnyAgent],
        seat: Option<Seat>,
    ) -> Result<Self> {
        let others = encoding.game.seats().saturating_sub(1);
        seat.map(|seat| check_range("seat", seat, 0..=others)).transpose()?;
        Ok(Self::new(encoding, Company::new(encoding, opponents, others)?, seat))
    }

    /// Begins the game of this `seed`, or else the next of the series that the last seed began.
    /// Games that end before the learner has a move are passed over.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<()> {
        if self.phase == Phase::Playing {
            self.company.sitting.end_agents(&vec![0.0; self.company.seats]);
        }
        self.phase = Phase::Idle;
        self.next_seed = seed.unwrap_or(self.next_seed);
        for _ in 0..MAX_IDLE_GAMES {
            let (seed, seats) = (self.next_seed, self.company.seats);
            self.next_seed = derive_seed(seed, &NEXT_GAME);
            let seat = self.fixed_seat.unwrap_or_else(|| Rng::stream(seed, &SEATING).below(seats));
            self.payoffs.clear();
            self.company.begin(seed, (seat + 1) % seats)?;
            if self.play_on()? == Phase::Playing {
                self.phase = Phase::Playing;
                return Ok(());
            }
            job::check()?;
        }
        Err(Error::usage(format!(
            "the learner had no move in {MAX_IDLE_GAMES} games: give it another seat"
        )))
    }

    /// Plays the move that `output` stands for, and plays on until the learner must move again.
    pub fn step(&mut self, output: usize) -> Result<()> {
        if self.phase != Phase::Playing {
            return Err(Error::usage("no game is in progress: call reset"));
        }
        self.check_output(output)?;
        self.phase = Phase::Idle;
        self.phase = match self.observation.moves[output] {
            Some(action) => {
                self.company.sitting.play(action)?;
                self.play_on()?
            }
            None => self.forfeit(),
        };
        Ok(())
    }

    /// The seat to move. Once the game is over, the last that the learner moved for.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What [`Environment::seat`] saw when it was last to move.
    pub fn observation(&self) -> &Observation {
        &self.observation
    }

    /// What each seat gets, once the game is over.
    pub fn payoffs(&self) -> Option<&[f64]> {
        matches!(self.phase, Phase::Finished | Phase::Forfeited).then_some(&self.payoffs)
    }

    /// Whether the game was ended by an output that was not open.
    pub fn is_forfeited(&self) -> bool {
        self.phase == Phase::Forfeited
    }

    /// The board or table as [`Environment::seat`] sees it, given a name for each seat. It may hold
    /// a terminal's colours.
    pub fn render(&self, names: &[String]) -> Result<String> {
        if self.phase == Phase::Idle {
            return Err(Error::usage("no game is in progress: call reset"));
        }
        check_range("names", names.len(), self.company.seats..=self.company.seats)?;
        Ok(self.company.sitting.render(self.seat, names))
    }

    pub(super) fn check_output(&self, output: usize) -> Result<()> {
        check_range("action", output, 0..=self.observation.moves.len() - 1)
    }

    fn new(encoding: &Encoding, company: Company, fixed_seat: Option<Seat>) -> Self {
        Self {
            company,
            fixed_seat,
            next_seed: 0,
            phase: Phase::Idle,
            seat: 0,
            observation: Observation::blank(encoding.shape),
            payoffs: Vec::new(),
        }
    }

    fn play_on(&mut self) -> Result<Phase> {
        let company = &mut self.company;
        while let Some(seat) = company.sitting.advance()? {
            let Some(action) = company.choice_of(seat)? else {
                self.seat = seat;
                company.sitting.observe(&mut self.observation);
                return Ok(Phase::Playing);
            };
            company.sitting.play(action)?;
        }
        company.settle(&mut self.payoffs);
        Ok(Phase::Finished)
    }

    fn forfeit(&mut self) -> Phase {
        let Company { sitting, seats, .. } = &mut self.company;
        self.payoffs.resize(*seats, 0.0);
        self.payoffs[self.seat] = sitting.least_payoff();
        sitting.end_agents(&self.payoffs);
        Phase::Forfeited
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Environment").field("seat", &self.seat).finish_non_exhaustive()
    }
}
