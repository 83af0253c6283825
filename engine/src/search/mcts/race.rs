//! Choosing among the searcher's moves where something is hidden.
//!
//! All the moves meet the same guesses and the same luck, and the worse ones drop out as the budget
//! goes (sequential halving). Each starts with a lead drawn from its prior, so the winner is a draw
//! from prior² x exp(greed x value), which keeps a network's bluffs (Danihelka et al., 2022).

use super::tree::best_of;
use crate::base::rng::Rng;

/// A move drops out early once it is behind by this many standard errors.
const SURE: f64 = 2.5;
const FEWEST_ROUNDS: usize = 8;

/// Squaring the prior drops most of the exploration that training needed.
pub(super) fn logit(prior: f64) -> f64 {
    2.0 * libm::log(prior)
}

/// A move at the root.
pub(super) struct Runner {
    pub edge: usize,
    /// Its score in each round.
    pub scores: Vec<f64>,
    lead: f64,
}

impl Runner {
    pub fn new(edge: usize) -> Self {
        Self { edge, scores: Vec::new(), lead: 0.0 }
    }

    pub fn value(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len().max(1) as f64
    }

    /// The standard error of [`Runner::value`], with one made-up score that is `spread` away, as a
    /// few rounds may all agree by luck.
    pub fn error(&self, spread: f64) -> f64 {
        let (mean, count) = (self.value(), self.scores.len() as f64);
        let squares: f64 = self.scores.iter().map(|score| (score - mean) * (score - mean)).sum();
        (squares + spread * spread).sqrt() / count
    }

    fn standing(&self) -> f64 {
        self.value() + self.lead
    }
}

pub(super) struct Race {
    pub runners: Vec<Runner>,
    starters: usize,
}

impl Race {
    /// A race among at most `width` of the moves with these `priors`.
    pub fn new(priors: impl Iterator<Item = f64>, greed: f64, width: usize, rng: &mut Rng) -> Self {
        let runner = |(edge, prior): (usize, f64)| {
            let gumbel = -libm::log(-libm::log(rng.unit().max(f64::MIN_POSITIVE)));
            Runner { lead: (logit(prior) + gumbel) / greed, ..Runner::new(edge) }
        };
        let mut runners: Vec<_> = priors.enumerate().map(runner).collect();
        runners.sort_by(|a, b| b.lead.total_cmp(&a.lead));
        runners.truncate(width);
        Self { starters: runners.len(), runners }
    }

    pub fn leader(&self) -> &Runner {
        &self.runners[best_of(self.runners.iter().map(Runner::standing))]
    }

    /// After a round, with this share of the budget `spent`. `spread` is that of the game's scores.
    pub fn cut(&mut self, spent: f64, spread: f64) {
        let rounds = self.runners[0].scores.len();
        // Each cut costs as much as all the rounds so far, so they come less and less often.
        if !rounds.is_multiple_of(1 + rounds / 16) {
            return;
        }
        self.runners.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
        let halvings = (spent * libm::log2(self.starters as f64).ceil()) as u32;
        self.runners.truncate(self.starters.div_ceil(1 << halvings.min(16)).max(2));
        let others = self.runners.split_off(1);
        let leader = &self.runners[0];
        let has_a_chance = |other: &Runner| {
            let mean = leader.value() - other.value();
            let gaps = leader.scores.iter().zip(&other.scores).map(|(a, b)| a - b - mean);
            // One made-up surprise, as the rounds so far may have missed a rare turn.
            let squares = gaps.map(|gap| gap * gap).sum::<f64>() + 4.0 * spread * spread;
            rounds < FEWEST_ROUNDS
                || leader.standing() - other.standing() < SURE * squares.sqrt() / rounds as f64
        };
        let others: Vec<_> = others.into_iter().filter(has_a_chance).collect();
        self.runners.extend(others);
    }
}
