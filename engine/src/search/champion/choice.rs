//! From the values of moves to the chances of playing them.
//!
//! This is update-equivalent search (Sokota et al., 2023): one step of mirror descent from the
//! player's prior. Keeping near the prior keeps its bluffs, and guards against noisy values.

use super::opponents::normalise_logs;
use crate::game::Action;
use crate::search::Settled;

/// A move is played in proportion to (its usual probability + `floor`) x exp(`weight` x its value).
#[derive(Clone, Copy, Debug)]
pub struct Greed {
    /// How much values count. At 0 it keeps to the prior.
    pub weight: f64,
    /// Lets it play a move that the prior never would.
    pub floor: f64,
}

/// Weighted sums over lines of play that have ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    /// What the search goes by.
    pub reward: f64,
    pub payoff: f64,
    pub weight: f64,
}

impl Sums {
    pub fn of(weight: f64, Settled { payoff, reward }: Settled) -> Self {
        Self { reward: weight * reward, payoff: weight * payoff, weight }
    }

    pub fn of_payoff(weight: f64, payoff: f64) -> Self {
        Self::of(weight, Settled { payoff, reward: payoff })
    }

    pub fn plus(self, other: Self) -> Self {
        let (reward, payoff) = (self.reward + other.reward, self.payoff + other.payoff);
        Self { reward, payoff, weight: self.weight + other.weight }
    }

    /// Sampled weights sum to 1 only on average, so a plain sum could pass the greatest payoff.
    pub fn mean(self) -> Settled {
        let mean = |sum| if self.weight > 0.0 { sum / self.weight } else { 0.0 };
        Settled { payoff: mean(self.payoff), reward: mean(self.reward) }
    }
}

/// A move that is being weighed.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub action: Action,
    /// Its probability without a search.
    pub usual: f64,
    /// Independent estimates of its value, each from as many rollouts.
    pub estimates: Vec<Sums>,
}

impl Candidate {
    pub fn value(&self) -> f64 {
        self.estimates.iter().map(|it| it.reward).sum::<f64>() / self.estimates.len().max(1) as f64
    }

    /// The payoff to expect at the end of the game.
    pub fn payoff(&self) -> f64 {
        self.estimates.iter().map(|it| it.mean().payoff).sum::<f64>() / self.estimates.len() as f64
    }

    /// The standard error of [`Candidate::payoff`], or 0 if the estimates all agree.
    pub fn payoff_error(&self) -> f64 {
        let payoffs = || self.estimates.iter().map(|it| it.mean().payoff);
        if payoffs().all(|payoff| payoff == self.estimates[0].mean().payoff) {
            return 0.0;
        }
        let (mean, count) = (self.payoff(), self.estimates.len() as f64);
        let squares: f64 = payoffs().map(|payoff| (payoff - mean) * (payoff - mean)).sum();
        (squares / (count * (count - 1.0))).sqrt()
    }
}

impl Greed {
    pub(super) fn probabilities(self, candidates: &[Candidate]) -> Vec<f64> {
        let score = |it: &Candidate| libm::log(it.usual + self.floor) + self.weight * it.value();
        let mut probabilities: Vec<f64> = candidates.iter().map(score).collect();
        normalise_logs(&mut probabilities);
        probabilities
    }
}
