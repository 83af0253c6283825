//! `sampler`: guesses its own card once a round, and bids at random below the resulting total.

use std::ops::Range;

use super::super::{CALL, Coyote, View};
use crate::agent::{Agent, Forfeit, Policy};
use crate::base::rng::Rng;
use crate::game::{Action, Seat};

#[derive(Clone, Debug, Default)]
pub(super) struct Sampler {
    guessed_total: Option<i32>,
}

/// The moves among which it chooses uniformly.
fn choices(game: &Coyote, guessed_total: i32, last: u16, first_turn: bool) -> Range<Action> {
    let limit = guessed_total.clamp(0, game.max_bid.into()) as u16;
    let bids = last + 1..if first_turn { limit.min(last + 6) } else { limit };
    match last {
        _ if !bids.is_empty() => bids,
        0 => 1..2,
        _ => CALL..CALL + 1,
    }
}

impl Agent<Coyote> for Sampler {
    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.guessed_total = None;
        Ok(())
    }

    fn act(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let first_turn = view.bidding.latest(view.seat) == 0;
        let kept = self.guessed_total.filter(|_| !first_turn);
        let total = *self.guessed_total.insert(kept.unwrap_or_else(|| view.odds(game).sample(rng)));
        let choices = choices(game, total, view.last_bid(), first_turn);
        Ok(choices.start + rng.below(choices.len()) as Action)
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Coyote>> {
        Some(self)
    }
}

impl Policy<Coyote> for Sampler {
    /// Averages over its guess, given the bids that it has made this round.
    fn probabilities(
        &mut self,
        game: &Coyote,
        view: &View,
        legal: &[Action],
        probabilities: &mut [f64],
    ) {
        for (total, weight) in view.odds(game).outcomes() {
            let (mut weight, mut last, mut first_turn) = (f64::from(weight), 0, true);
            for (seat, bid) in view.bids() {
                if seat == view.seat {
                    let choices = choices(game, total, last, first_turn);
                    weight *= f64::from(choices.contains(&bid)) / choices.len() as f64;
                    first_turn = false;
                }
                last = bid;
            }
            let choices = choices(game, total, last, first_turn);
            for (probability, action) in probabilities.iter_mut().zip(legal) {
                *probability += weight * f64::from(choices.contains(action)) / choices.len() as f64;
            }
        }
        match probabilities.iter().sum() {
            // Its own play never leads here.
            0.0 => probabilities[0] = 1.0,
            whole => probabilities.iter_mut().for_each(|probability| *probability /= whole),
        }
    }
}
