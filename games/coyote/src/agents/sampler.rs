//! `sampler`: guesses its own card once a round, and bids at random below the resulting total.

use std::ops::Range;

use parlor::{Action, Agent, Forfeit, Options, Policy, Result, Rng, Seat};

use crate::{CALL, Coyote, View};

#[derive(Clone, Debug)]
pub(super) struct Sampler {
    first_raise: u16,
    guessed_total: Option<i32>,
}

impl Sampler {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let help = "the most that it raises by on its first turn of a round";
        Ok(Self {
            first_raise: options.number("first_raise", 5, 1..=255, help)?,
            guessed_total: None,
        })
    }

    /// The moves among which it chooses uniformly.
    fn choices(&self, game: &Coyote, total: i32, last: u16, first_turn: bool) -> Range<Action> {
        let limit = total.clamp(0, game.max_bid.into()) as u16;
        let bids =
            last + 1..if first_turn { limit.min(last + 1 + self.first_raise) } else { limit };
        match last {
            _ if !bids.is_empty() => bids,
            0 => 1..2,
            _ => CALL..CALL + 1,
        }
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
        let choices = self.choices(game, total, view.last_bid(), first_turn);
        Ok(choices.start + rng.below(choices.len()) as Action)
    }

    fn explain(&self) -> Option<String> {
        Some(format!("guesses a total of {}", self.guessed_total?))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Coyote>> {
        Some(self)
    }
}

impl Policy<Coyote> for Sampler {
    fn probabilities(&mut self, game: &Coyote, view: &View, legal: &[Action], chances: &mut [f64]) {
        let choices = |total, last, first_turn| self.choices(game, total, last, first_turn);
        average_over_guesses(game, view, legal, choices, chances);
    }
}

/// The probabilities of a player who guesses the total once a round, and then draws each move from
/// `choices(total, last bid, is its first turn)`. Its bids so far tell which guesses it may hold.
pub(super) fn average_over_guesses(
    game: &Coyote,
    view: &View,
    legal: &[Action],
    choices: impl Fn(i32, u16, bool) -> Range<Action>,
    probabilities: &mut [f64],
) {
    for (total, weight) in view.odds(game).outcomes() {
        let (mut weight, mut last, mut first_turn) = (f64::from(weight), 0, true);
        for (seat, bid) in view.bids() {
            if seat == view.seat {
                let choices = choices(total, last, first_turn);
                weight *= f64::from(choices.contains(&bid)) / choices.len() as f64;
                first_turn = false;
            }
            last = bid;
        }
        let choices = choices(total, last, first_turn);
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
