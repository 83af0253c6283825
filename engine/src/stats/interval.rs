//! 95% intervals for a mean over games that come in dependent blocks.
//!
//! The variance is that of a ratio under stratified cluster sampling. It sets the effective sample
//! size of a score interval (Wilson 1927), with Student's quantile in place of the normal one.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Grouped;

const NORMAL_QUANTILE: f64 = 1.959_963_984_540_054;

/// A measured value and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The value that was measured.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// Sums over the blocks of one stratum, of a block's total `x` and its number of games `n`.
///
/// They are integers, so that the order in which threads and shards add them changes nothing.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sums {
    blocks: u64,
    n: u64,
    nn: u64,
    x: i128,
    xn: i128,
    xx: i128,
}

impl Sums {
    #[inline]
    pub fn add_block(&mut self, total: i64, games: u32) {
        let (x, n) = (i128::from(total), u64::from(games));
        self.merge(&Self { blocks: 1, n, nn: n * n, x, xn: x * i128::from(n), xx: x * x });
    }

    #[inline]
    pub fn merge(&mut self, other: &Self) {
        self.blocks += other.blocks;
        self.n += other.n;
        self.nn += other.nn;
        self.x += other.x;
        self.xn += other.xn;
        self.xx += other.xx;
    }

    /// The sum of the squares of `x - mean * n`, less `explained`.
    fn squares(&self, mean: f64, explained: f64) -> f64 {
        let terms = [self.xx as f64, -2.0 * mean * self.xn as f64, mean * mean * self.nn as f64];
        let squares = terms.iter().sum::<f64>() - explained;
        let is_rounding_error = squares <= 1e-13 * (terms[0] + terms[2]);
        if is_rounding_error { 0.0 } else { squares }
    }

    /// This stratum's part in the variance of the sum of `x - mean * n`.
    fn variance(&self, mean: f64) -> f64 {
        let (blocks, residual) = (self.blocks as f64, self.x as f64 - mean * self.n as f64);
        match self.blocks {
            // A lone block has no spread of its own, so it is measured from the overall mean.
            1 => self.squares(mean, 0.0),
            _ => self.squares(mean, residual * residual / blocks) * blocks / (blocks - 1.0),
        }
    }
}

/// A mean per game, over strata (such as tables) whose own means may differ.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ratio {
    strata: Vec<Sums>,
    whole: Sums,
    /// The same games by group, where the strata are not independent.
    pub groups: Option<Grouped>,
    /// How often a distinct game was played again, on average. Repeats count towards the mean, and
    /// do not narrow its interval.
    repeats: f64,
}

impl Ratio {
    pub fn with_repeats(repeats: f64) -> Self {
        Self { repeats, ..Self::default() }
    }

    /// Adds a stratum of at least one block.
    pub fn add_stratum(&mut self, sums: Sums) {
        self.whole.merge(&sums);
        self.strata.push(sums);
    }

    pub fn games(&self) -> u64 {
        self.whole.n
    }

    pub fn total(&self) -> i128 {
        self.whole.x
    }

    /// The mean of values in `range`, which were added as multiples of `1 / scale`.
    pub fn mean(&self, scale: f64, range: (f64, f64)) -> Estimate {
        self.stretched_mean(scale, range, 1.0)
    }

    /// As [`Ratio::mean`], with `stretch` times as many standard errors in the interval.
    pub fn stretched_mean(&self, scale: f64, range: (f64, f64), stretch: f64) -> Estimate {
        let (games, blocks) = (self.whole.n as f64, self.tries(self.whole.blocks));
        let mean = self.whole.x as f64 / games;
        let variance: f64 = match &self.groups {
            Some(groups) => groups.measure().variance() * games * games,
            None => self.strata.iter().map(|stratum| stratum.variance(mean)).sum(),
        };
        let variance = variance + self.variance_of_repeats();
        let value = (mean / scale).clamp(range.0, range.1);
        let width = range.1 - range.0;
        let share = (value - range.0) / width;
        if variance == 0.0 || !(share > 0.0 && share < 1.0) {
            let tries = blocks / (stretch * stretch);
            return allowing_upsets(Estimate { value, low: value, high: value }, tries, range);
        }
        let error = variance.sqrt() / (games * scale * width);
        let effective_games = share * (1.0 - share) / (error * error);
        let freedom = match self.whole.blocks - self.strata.len() as u64 {
            _ if let Some(groups) = &self.groups => groups.measure().freedom(),
            0 => self.whole.blocks - 1,
            within_strata => within_strata,
        };
        let quantile =
            stretch * student_quantile(freedom.min(self.distinct(self.whole.blocks) as u64));
        let pull = quantile * quantile / effective_games;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let half = ((quantile * error).powi(2) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let [low, high] = [centre - half, centre + half].map(|end| range.0 + end * width);
        // A few games that happen to end much alike are no surer for being played again.
        allowing_upsets(
            Estimate { value, low, high },
            self.whole.blocks as f64 / self.repeats,
            range,
        )
    }

    /// What repeated games add to the standard error of [`Ratio::mean`], for values `width` apart.
    pub fn error_of_repeats(&self, scale: f64, width: f64) -> f64 {
        (self.variance_of_repeats().sqrt() / scale + width * self.repeats) / self.whole.n as f64
    }

    /// It is measured across the strata, since one that repeats itself has no spread of its own.
    fn variance_of_repeats(&self) -> f64 {
        self.repeats * self.whole.squares(self.whole.x as f64 / self.whole.n as f64, 0.0)
    }

    fn distinct(&self, count: u64) -> f64 {
        count as f64 / (1.0 + self.repeats)
    }

    /// As [`Ratio::mean`] for values from 0 to 1, of which a single game may well give either.
    pub fn rate(&self, scale: f64) -> Estimate {
        allowing_upsets(self.mean(scale, (0.0, 1.0)), self.tries(self.whole.n), (0.0, 1.0))
    }

    /// How many of `count` games or blocks are sure to be independent tries.
    fn tries(&self, count: u64) -> f64 {
        self.distinct(count) / if self.groups.is_some() { self.strata.len() as f64 } else { 1.0 }
    }
}

/// Widens an interval to allow for extreme results that `trials` tries could have missed.
fn allowing_upsets(estimate: Estimate, trials: f64, range: (f64, f64)) -> Estimate {
    let Estimate { value, low, high } = estimate;
    let unseen = NORMAL_QUANTILE.powi(2) / (trials + NORMAL_QUANTILE.powi(2));
    Estimate {
        value,
        low: low.min(value - unseen * (value - range.0)),
        high: high.max(value + unseen * (range.1 - value)),
    }
}

/// The 97.5th percentile of Student's t.
pub(crate) fn student_quantile(freedom: u64) -> f64 {
    let (z, freedom) = (NORMAL_QUANTILE, freedom.max(1) as f64);
    if freedom < 30.0 {
        let student = StudentsT::new(0.0, 1.0, freedom).expect("the parameters are positive");
        // The last digits depend on the platform's maths library, and the CSVs must not.
        return (student.inverse_cdf(0.975) * 1e4).round() / 1e4;
    }
    // Fisher's expansion, within 1e-4 from here on. statrs is slow and inexact for large samples.
    let first = (z.powi(3) + z) / 4.0;
    let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / 96.0;
    z + (first + second / freedom) / freedom
}
