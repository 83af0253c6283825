//! A sequential probability ratio test (Wald 1945) on the mean score of a block.
//!
//! With two seats a block's score takes five values, which makes this the pentanomial test of chess
//! engine testing. The likelihood ratio is the generalised one in its normal approximation: the
//! variance is fitted under each hypothesis. Where games repeat, every block counts towards the mean,
//! and all together weigh only as much as the distinct ones.

use arrayvec::ArrayVec;

use super::{Repeats, Trace};

/// Two imagined blocks, one won and one lost, keep a run of equal scores from ending the test.
const PRIOR_SQUARES: f64 = 0.5;
/// The test gives up once it has seen this many games for each distinct one.
const MOST_COPIES: u64 = 100;
const EXACTLY_COUNTED: usize = 4096;

/// What the test learns of a block.
#[derive(Clone)]
pub(crate) struct Trial {
    /// From 0 to 1.
    pub score: f64,
    /// For each game.
    pub traces: ArrayVec<Option<Trace>, 12>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SprtDecision {
    /// The lower hypothesis is rejected.
    Better,
    /// The upper hypothesis is rejected.
    NotBetter,
    /// The same few games came again and again, and more of them would tell nothing.
    Repetitive,
}

#[derive(Clone, Debug)]
pub(crate) struct Sprt {
    hypotheses: [f64; 2],
    /// The sum of squared distances from each hypothesis.
    squares: [f64; 2],
    repeats: Repeats,
    pub blocks: u64,
    /// The log-likelihood ratios at which the test stops.
    pub bounds: (f64, f64),
}

impl Sprt {
    /// Tests between two mean scores from 0 to 1. `alpha` is the chance of `Better` under the
    /// first, and `beta` that of `NotBetter` under the second.
    pub fn new(hypotheses: [f64; 2], alpha: f64, beta: f64) -> Self {
        let bounds = (libm::log(beta / (1.0 - alpha)), libm::log((1.0 - beta) / alpha));
        Self {
            hypotheses,
            squares: [0.0; 2],
            repeats: Repeats::new(EXACTLY_COUNTED),
            blocks: 0,
            bounds,
        }
    }

    pub fn add_block(&mut self, Trial { score, traces }: Trial) {
        traces.iter().for_each(|&trace| self.repeats.add(trace));
        self.blocks += 1;
        for (squares, mean) in self.squares.iter_mut().zip(self.hypotheses) {
            *squares += (score - mean) * (score - mean);
        }
    }

    pub fn log_likelihood_ratio(&self) -> f64 {
        let weight = 1.0 / (1.0 + self.repeats.per_game());
        let [low, high] = self.squares.map(|squares| PRIOR_SQUARES + weight * squares);
        weight * self.blocks as f64 / 2.0 * libm::log(low / high)
    }

    pub fn verdict(&self) -> Option<SprtDecision> {
        match self.log_likelihood_ratio() {
            ratio if ratio >= self.bounds.1 => Some(SprtDecision::Better),
            ratio if ratio <= self.bounds.0 => Some(SprtDecision::NotBetter),
            _ if self.repeats.games >= MOST_COPIES * self.repeats.distinct().max(1) => {
                Some(SprtDecision::Repetitive)
            }
            _ => None,
        }
    }
}

/// The expected score of a player who leads by `elo`.
pub(crate) fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))
}
