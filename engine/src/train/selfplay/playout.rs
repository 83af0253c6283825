//! One line of play in a training game.

use arrayvec::ArrayVec;

use crate::base::error::Result;
use crate::base::job;
use crate::base::rng::{Rng, derive_seed};
use crate::game::{Action, MAX_SEATS, Match, Seat, Turn};
use crate::nn::{Features, Position};

/// A match, with the random stream of each seat.
///
/// A clone meets the same luck as the original, from the dealer and from every seat. So two moves
/// can be tried on clones, and their rewards differ by little but the moves themselves.
#[derive(Clone)]
pub(in crate::train) struct Playout<G: Features> {
    game: Match<G>,
    rngs: ArrayVec<Rng, MAX_SEATS>,
}

/// The seed of the stream from which `seat` draws its moves, in the game of this `seed`.
pub(super) fn seat_seed(seed: u64, seat: Seat) -> u64 {
    derive_seed(seed, &[1, seat as u64])
}

impl<G: Features> Playout<G> {
    pub fn new(game: &G, seed: u64) -> Result<Self> {
        Ok(Self {
            game: Match::new(game.clone(), derive_seed(seed, &[0]))?,
            rngs: (0..game.seats()).map(|seat| Rng::new(seat_seed(seed, seat))).collect(),
        })
    }

    #[inline]
    pub fn state(&self) -> &G::State {
        self.game.state()
    }

    /// What `seat`, which is to move, has to go on, and its random stream.
    #[inline]
    pub fn turn_of(&mut self, seat: Seat) -> (Position<'_, G>, &mut Rng) {
        let view = self.game.view().expect("a seat is to move");
        (Position { game: self.game.game(), view, legal: self.game.legal() }, &mut self.rngs[seat])
    }

    /// Deals an episode, and returns the seat to move, or `None` at the end of the game.
    pub fn begin_episode(&mut self) -> Result<Option<Seat>> {
        self.game.advance()
    }

    /// Plays `action` and deals. Returns the seat to move, or `None` at the end of the episode.
    #[inline]
    pub fn play(&mut self, action: Action) -> Result<Option<Seat>> {
        job::check()?;
        self.game.play(action)?;
        loop {
            match self.game.turn() {
                Turn::Over => return Ok(None),
                _ if self.game.game().ends_episode(self.state()) => return Ok(None),
                Turn::Seat(seat) => return Ok(Some(seat)),
                Turn::Chance => self.game.deal()?,
            };
        }
    }
}
