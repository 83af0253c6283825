//! Means and differences over seeds. A whole run is the independent unit, not a game.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::stats::{Estimate, student_quantile};

/// The width of a 95% interval, in standard errors.
const INTERVAL_WIDTH: f64 = 3.92;

/// One measure of one variant, over its seeds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub seeds: usize,
    pub mean: f64,
    /// The variance of the mean.
    variance: f64,
}

impl Sample {
    /// `None` if there are no runs.
    pub fn new(runs: &[Estimate]) -> Option<Self> {
        let (first, count) = (runs.first()?, runs.len() as f64);
        let mean = runs.iter().map(|run| run.value).sum::<f64>() / count;
        let variance = if runs.iter().all(|run| run.value == first.value) {
            // Seeds that tie have not shown that there is no noise: there is still the gauntlet's.
            ((first.high - first.low) / INTERVAL_WIDTH).powi(2)
        } else {
            runs.iter().map(|run| (run.value - mean).powi(2)).sum::<f64>() / (count - 1.0)
        };
        Some(Self { seeds: runs.len(), mean, variance: variance / count })
    }

    /// The mean with Student's 95% interval, which one seed leaves without bounds.
    pub fn estimate(self) -> Estimate {
        let half = match self.seeds as u64 - 1 {
            0 => f64::INFINITY,
            freedom => student_quantile(freedom) * self.variance.sqrt(),
        };
        Estimate { value: self.mean, low: self.mean - half, high: self.mean + half }
    }

    /// Student's test: the chance of a mean at least this far from 0, if the true one is 0.
    pub fn p_value_of_zero(self) -> f64 {
        // Against a sample without noise, Welch's test is Student's.
        self.p_value(Self { seeds: self.seeds, mean: 0.0, variance: 0.0 })
    }

    /// Welch's test: the chance of means at least this far apart, if the true ones are equal.
    pub fn p_value(self, other: Self) -> f64 {
        let (variance, gap) = (self.variance + other.variance, (self.mean - other.mean).abs());
        if self.seeds.min(other.seeds) < 2 || gap == 0.0 {
            return 1.0;
        }
        if variance == 0.0 {
            return 0.0;
        }
        let part = |sample: Self| (sample.variance / variance).powi(2) / (sample.seeds - 1) as f64;
        let student = StudentsT::new(0.0, 1.0, 1.0 / (part(self) + part(other)));
        student.map_or(1.0, |student| 2.0 * student.sf(gap / variance.sqrt()))
    }
}

/// The mean, over `pairs` of runs, of the first's figure less the second's.
pub(super) fn mean_gap(pairs: &[[Estimate; 2]]) -> Estimate {
    let count = pairs.len() as f64;
    let value = pairs.iter().map(|[a, b]| a.value - b.value).sum::<f64>() / count;
    let squares: f64 = pairs.as_flattened().iter().map(|run| (run.high - run.low).powi(2)).sum();
    let half = squares.sqrt() / count / 2.0;
    Estimate { value, low: value - half, high: value + half }
}

/// Holm's correction. If a difference is called real where its result is at most 5%, the chance of
/// calling any one so wrongly is at most 5%, however many there are.
pub(super) fn corrected(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut highest) = (p_values.to_vec(), 0.0f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max(p_values[index] * (p_values.len() - rank) as f64);
        corrected[index] = highest.min(1.0);
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(values: &[f64]) -> Sample {
        let run = |&value: &f64| Estimate { value, low: value - 0.02, high: value + 0.02 };
        Sample::new(&values.iter().map(run).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn the_interval_and_the_test_agree_with_scipy() {
        let (first, second) = (sample(&[0.31, 0.35, 0.30]), sample(&[0.42, 0.36, 0.47, 0.45]));
        assert!((first.estimate().low - 0.254276).abs() < 1e-5);
        assert!((first.p_value(second) - 0.0154276).abs() < 1e-6);
        assert!((sample(&[0.02, 0.05, -0.01, 0.04]).p_value_of_zero() - 0.1551817).abs() < 1e-6);
    }

    #[test]
    fn one_seed_or_tied_seeds_claim_no_certainty() {
        assert_eq!(sample(&[0.1]).p_value(sample(&[0.9, 0.91])), 1.0);
        assert_eq!(sample(&[0.1]).estimate().high, f64::INFINITY);
        assert!(sample(&[0.5; 2]).p_value(sample(&[0.51; 2])) > 0.3);
    }

    #[test]
    fn holm_multiplies_by_the_tests_that_remain_and_keeps_the_order() {
        assert_eq!(corrected(&[0.5, 0.0625, 0.078125, 0.375]), [0.75, 0.25, 0.25, 0.75]);
    }
}
