//! What a win and a loss pay, which turns an expected payoff into a chance of winning.

use super::AnyGame;
use crate::base::{error::Result, rng::Rng};
use crate::game::{Aim, Outcome};

/// Games are played at random until this many have had a winner, or `MOST_GAMES` in all.
const DECIDED_GAMES: usize = 12;
const MOST_GAMES: u64 = 60;

impl AnyGame {
    /// The payoffs of a loss and of a win, if the game is played to win and they never vary. The
    /// rules do not state them, and [`crate::Game::payoff_range`] may be wider, so they are found by play.
    pub(crate) fn stakes(&self) -> Option<(f64, f64)> {
        *self.stakes.get_or_init(|| self.find_stakes().ok().flatten())
    }

    fn find_stakes(&self) -> Result<Option<(f64, f64)>> {
        let (mut losses, mut wins, mut decided) = (Vec::new(), Vec::new(), 0);
        for seed in (0..MOST_GAMES).filter(|_| self.aim() == Aim::Wins) {
            let (mut current, mut rng) = (self.start(seed)?, Rng::stream(seed, &[1]));
            while current.advance()?.is_some() {
                current.play(rng.choose(current.legal()))?;
            }
            let finishes = current.finishes().unwrap_or_default();
            let paid = |outcome| finishes.iter().filter(move |it| it.outcome == outcome);
            losses.extend(paid(Outcome::Loss).map(|finish| finish.payoff));
            wins.extend(paid(Outcome::Win).map(|finish| finish.payoff));
            decided += paid(Outcome::Win).count().min(1);
            if decided == DECIDED_GAMES {
                break;
            }
        }
        let only =
            |paid: &[f64]| paid.first().copied().filter(|one| paid.iter().all(|it| it == one));
        Ok(only(&losses).zip(only(&wins)).filter(|(loss, win)| loss < win))
    }
}
