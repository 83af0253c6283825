//! A running mean that can be stored.

use serde::{Deserialize, Serialize};

use crate::stats::{Estimate, Ratio, Sums};

/// Values are summed as whole millionths of their range, so that a resume changes no digit.
const SCALE: f64 = 1e6;

/// A mean of values in a range, which come in independent batches.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Mean {
    sums: Sums,
    range: (f64, f64),
}

impl Mean {
    /// Adds a batch of `count` values.
    pub fn add(&mut self, total: f64, count: usize, range: (f64, f64)) {
        if count > 0 {
            self.range = range;
            let shares = (total - range.0 * count as f64) / (range.1 - range.0);
            self.sums.add_block((shares * SCALE).round() as i64, count as u32);
        }
    }

    pub fn add_share(&mut self, part: f64, count: usize) {
        self.add(part, count, (0.0, 1.0));
    }

    /// The share of `count` independent tries.
    pub fn of_tries(hits: u64, count: u64) -> Self {
        let mut mean = Self::default();
        (0..count).for_each(|index| mean.add_share(f64::from(index < hits), 1));
        mean
    }

    pub fn count(&self) -> u64 {
        self.ratio().games()
    }

    /// With a 95% interval. Its figures are NaN if nothing was added.
    pub fn estimate(&self) -> Estimate {
        self.stretched(1.0)
    }

    /// With an interval of `stretch` times as many standard errors.
    pub fn stretched(&self, stretch: f64) -> Estimate {
        if self.count() == 0 {
            return Estimate { value: f64::NAN, low: f64::NAN, high: f64::NAN };
        }
        let share = self.ratio().stretched_mean(SCALE, (0.0, 1.0), stretch);
        let [value, low, high] = [share.value, share.low, share.high]
            .map(|share| self.range.0 + share * (self.range.1 - self.range.0));
        Estimate { value, low, high }
    }

    fn ratio(&self) -> Ratio {
        let mut ratio = Ratio::default();
        ratio.add_stratum(self.sums);
        ratio
    }
}
