//! The source of a game's chance events.

use super::{Action, Game, Seat, Turn};
use crate::base::rng::Rng;

/// Deals one game. Two dealers with the same seed give duplicate deals.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    seed: u64,
    key: u64,
    rng: Rng,
}

impl Dealer {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { seed, key: 0, rng: Rng::stream(seed, &[0]) }
    }

    /// The outcome of the chance turn in `state`.
    #[inline]
    pub fn draw<G: Game>(&mut self, game: &G, state: &G::State) -> Action {
        let key = game.chance_key(state);
        if key != self.key {
            self.key = key;
            self.rng = Rng::stream(self.seed, &[key]);
        }
        game.sample_chance(state, &mut self.rng)
    }

    /// Plays chance turns until a seat is to move, and returns it, or `None` at the game's end.
    #[inline]
    pub fn advance<G: Game>(&mut self, game: &G, state: &mut G::State) -> Option<Seat> {
        loop {
            match game.turn(state) {
                Turn::Chance => {
                    let outcome = self.draw(game, state);
                    game.apply(state, outcome);
                }
                Turn::Seat(seat) => return Some(seat),
                Turn::Over => return None,
            }
        }
    }
}
