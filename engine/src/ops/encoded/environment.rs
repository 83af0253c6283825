//! One game at a time, stepped by a learner.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Encoding, Observation, table::Table};
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::base::{job, settings::check_range};
use crate::game::{Action, Seat};
use crate::registry::AnyAgent;

/// After this many games in a row in which the learner had no move, it is taken never to have one.
const MAX_IDLE_GAMES: usize = 1000;
// The streams under a game's seed. The dealer's paths are shorter, and the agents' begin with 1.
const NEXT_GAME: [u64; 2] = [2, 0];
const SEATING: [u64; 2] = [2, 1];

/// A game whose moves are a network's outputs. Chance and the opponents are played for the learner.
///
/// An output that is not open ends the game. The mover gets the game's least payoff, and the others
/// the nearest to 0 that it has.
pub struct Environment {
    table: Table,
    fixed_seat: Option<Seat>,
    seed: u64,
    next_seed: u64,
    /// Everybody's, in this game.
    moves: Vec<Action>,
    phase: Phase,
    seat: Seat,
    observation: Observation,
    payoffs: Vec<f64>,
}

/// Where an [`Environment`] stands, to be copied to another that was made in the same way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    seed: u64,
    next_seed: u64,
    moves: Vec<Action>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
        Ok(Self::new(encoding, Table::new(encoding, &[], 0)?, None))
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
        Ok(Self::new(encoding, Table::new(encoding, opponents, others)?, seat))
    }

    /// Begins the game of this `seed`, or else the next of the series that the last seed began.
    /// Games that end before the learner has a move are passed over.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<()> {
        self.abandon_game();
        self.next_seed = seed.unwrap_or(self.next_seed);
        for _ in 0..MAX_IDLE_GAMES {
            let seed = self.next_seed;
            self.next_seed = derive_seed(seed, &NEXT_GAME);
            self.begin(seed)?;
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
        self.check_output(output)?;
        self.phase = Phase::Idle;
        self.phase = match self.observation.moves[output] {
            Some(action) => {
                self.play(action)?;
                self.play_on()?
            }
            None => self.forfeit(),
        };
        Ok(())
    }

    /// Its game so far, and the games to come.
    pub fn snapshot(&self) -> Snapshot {
        let Self { seed, next_seed, phase, .. } = *self;
        Snapshot { seed, next_seed, moves: self.moves.clone(), phase }
    }

    /// Plays the game of `snapshot` again. The opponents are asked for each of their moves, so that
    /// they remember the game, but the move that counts is the one made then.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.abandon_game();
        self.next_seed = snapshot.next_seed;
        if snapshot.phase == Phase::Idle {
            return Ok(());
        }
        self.begin(snapshot.seed)?;
        for &action in &snapshot.moves {
            if let Some(seat) = self.table.current.advance()? {
                self.opponents_choice(seat)?;
            }
            self.play(action)?;
        }
        self.phase = self.play_on()?;
        if snapshot.phase == Phase::Forfeited {
            self.phase = self.forfeit();
        }
        Ok(())
    }

    /// The inputs for what a `seat` that is not to move knows now, or `None` if it is out of the
    /// game or the game is over. Inputs that describe the open moves have no meaning there.
    pub fn observe_waiting(&mut self, seat: Seat) -> Result<Option<Vec<f32>>> {
        check_range("seat", seat, 0..=self.table.seats - 1)?;
        let is_waiting = self.phase == Phase::Playing && seat != self.seat;
        Ok(if is_waiting { self.table.observe_waiting(seat) } else { None })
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
        check_range("names", names.len(), self.table.seats..=self.table.seats)?;
        Ok(self.table.current.render(self.seat, names))
    }

    pub(super) fn has_outside_code(&self) -> bool {
        self.table.has_outside_code
    }

    pub(super) fn check_output(&self, output: usize) -> Result<()> {
        if self.phase != Phase::Playing {
            return Err(Error::usage("no game is in progress: call reset"));
        }
        check_range("action", output, 0..=self.observation.moves.len() - 1)
    }

    fn new(encoding: &Encoding, table: Table, fixed_seat: Option<Seat>) -> Self {
        Self {
            table,
            fixed_seat,
            seed: 0,
            next_seed: 0,
            moves: Vec::new(),
            phase: Phase::Idle,
            seat: 0,
            observation: Observation::blank(encoding.shape),
            payoffs: Vec::new(),
        }
    }

    fn abandon_game(&mut self) {
        if self.phase == Phase::Playing {
            self.table.end(&vec![0.0; self.table.seats]);
        }
        self.phase = Phase::Idle;
    }

    fn begin(&mut self, seed: u64) -> Result<()> {
        let seats = self.table.seats;
        let seat = self.fixed_seat.unwrap_or_else(|| Rng::stream(seed, &SEATING).below(seats));
        self.seed = seed;
        self.moves.clear();
        self.payoffs.clear();
        self.table.begin(seed, (seat + 1) % seats)
    }

    fn play(&mut self, action: Action) -> Result<()> {
        self.moves.push(action);
        self.table.current.play(action)
    }

    fn play_on(&mut self) -> Result<Phase> {
        while let Some(seat) = self.table.current.advance()? {
            match self.opponents_choice(seat)? {
                Some(action) => self.play(action)?,
                None => return Ok(Phase::Playing),
            }
        }
        self.table.settle(&mut self.payoffs);
        Ok(Phase::Finished)
    }

    /// `None` if the `seat` to move is the learner's, who then gets its observation.
    fn opponents_choice(&mut self, seat: Seat) -> Result<Option<Action>> {
        let choice = self.table.choice_of(seat)?;
        if choice.is_none() {
            self.seat = seat;
            self.table.observe(&mut self.observation);
        }
        Ok(choice)
    }

    fn forfeit(&mut self) -> Phase {
        let Table { payoff_range: (least, most), seats, .. } = self.table;
        self.payoffs.resize(seats, least.max(0.0).min(most));
        self.payoffs[self.seat] = least;
        self.table.end(&self.payoffs);
        Phase::Forfeited
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Environment").field("seat", &self.seat).finish_non_exhaustive()
    }
}
