//! `helper`: the rule-based half of the classic player. It estimates the total, and leaves a few
//! bids open. Alone it draws one of them; in the classic player a network does.

use std::ops::Range;

use parlor::{Action, Agent, Forfeit, Options, Policy, Result, Rng, Seat};

use super::lookahead::Assumptions;
use super::sampler::average_over_guesses;
use crate::{CALL, Coyote, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Estimate {
    /// A guess by lot, once a round, as `sampler` makes it.
    Draw,
    /// At each turn, the median total under the posterior of `bayes`.
    Bayes,
}

#[derive(Clone, Debug)]
pub(crate) struct Helper {
    window: u16,
    patience: i32,
    estimate: Estimate,
    seed: u64,
    /// The estimate behind its last move, and the moves that this left open.
    last: Option<(i32, Range<Action>)>,
}

impl Helper {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let estimates = [("draw", Estimate::Draw), ("bayes", Estimate::Bayes)];
        let help = "it calls a bid this far above its estimate";
        Ok(Self {
            window: options.number(
                "window",
                6,
                1..=255,
                "the greatest raise that it leaves open",
            )?,
            patience: options.number("patience", 9, 0..=255, help)?,
            estimate: options.choice(
                "estimate",
                "draw",
                &estimates,
                "how it finds its own card",
            )?,
            seed: 0,
            last: None,
        })
    }

    /// Its estimate of the total, and the moves that it leaves open. The guess follows from the
    /// seat's `seed` and the round, so that training can take a move back.
    pub fn open(&self, game: &Coyote, view: &View, seed: u64) -> (i32, Range<Action>) {
        let total = match self.estimate {
            Estimate::Draw => view.odds(game).sample(&mut Rng::stream(seed, &[view.round.into()])),
            Estimate::Bayes => Assumptions::USUAL.odds(game, view).safe_bid(0.5).into(),
        };
        (total, self.choices(game, total, view.last_bid()))
    }

    fn choices(&self, game: &Coyote, total: i32, last: u16) -> Range<Action> {
        let highest = (total.clamp(0, game.max_bid.into()) as u16).min(last + self.window);
        let doubts = last == game.max_bid || i32::from(last) >= total + self.patience;
        if highest > last {
            last + 1..highest + 1
        } else if last > 0 && doubts {
            CALL..CALL + 1
        } else {
            last + 1..last + 2
        }
    }
}

impl Agent<Coyote> for Helper {
    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        (self.seed, self.last) = (seed, None);
        Ok(())
    }

    fn act(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let (_, open) = self.last.insert(self.open(game, view, self.seed));
        Ok(open.start + rng.below(open.len()) as Action)
    }

    fn explain(&self) -> Option<String> {
        let (total, open) = self.last.as_ref()?;
        let estimate = format!("estimates a total of {total}");
        Some(match open.len() {
            1 => estimate,
            _ => format!("{estimate}, which leaves {} to {} open", open.start, open.end - 1),
        })
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Coyote>> {
        Some(self)
    }
}

impl Policy<Coyote> for Helper {
    fn probabilities(&mut self, game: &Coyote, view: &View, legal: &[Action], chances: &mut [f64]) {
        if self.estimate == Estimate::Draw {
            let choices = |total, last, _| self.choices(game, total, last);
            return average_over_guesses(game, view, legal, choices, chances);
        }
        let (_, open) = self.open(game, view, self.seed);
        for (chance, action) in chances.iter_mut().zip(legal) {
            *chance = f64::from(open.contains(action)) / open.len() as f64;
        }
    }
}
