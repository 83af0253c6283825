//! Errors measured between groups of blocks. Unlike an interval, they can be carried through a
//! difference of figures that come from the same games.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// Blocks are dealt into this many groups. A prime does not fall into step with a schedule.
pub(crate) const GROUPS: usize = 41;

/// The total of some figure, and the number of games, in each group.
#[derive(Clone, Debug)]
pub(crate) struct Grouped {
    pub totals: [f64; GROUPS],
    pub games: [f64; GROUPS],
}

/// A figure, and how far each group's luck has moved it.
#[derive(Clone, Debug)]
pub(crate) struct Measured {
    pub value: f64,
    pub(super) pulls: [f64; GROUPS],
    /// The number of groups that have games.
    pub(super) groups: usize,
}

impl Grouped {
    /// The mean per game.
    pub fn measure(&self) -> Measured {
        let games: f64 = self.games.iter().sum();
        let value = self.totals.iter().sum::<f64>() / games;
        let pull = |group: usize| {
            let excess = self.totals[group] - value * self.games[group];
            let is_rounding_error = excess.abs() <= 1e-12 * self.totals[group].abs();
            if is_rounding_error { 0.0 } else { excess / games }
        };
        let groups = self.games.iter().filter(|&&games| games > 0.0).count();
        Measured { value, pulls: std::array::from_fn(pull), groups }
    }
}

impl Measured {
    /// A figure whose error is not known.
    pub fn bare(value: f64) -> Self {
        Self { value, pulls: [0.0; GROUPS], groups: 0 }
    }

    /// This figure plus `factor` times the `other`.
    pub fn plus(mut self, factor: f64, other: &Self) -> Self {
        self.value += factor * other.value;
        self.pulls.iter_mut().zip(other.pulls).for_each(|(own, pull)| *own += factor * pull);
        Self { groups: self.groups.max(other.groups), ..self }
    }

    /// The chance that the true figure is above 0, for someone who knew nothing beforehand.
    /// `upset` is what one more surprising game would change, so that no result is certain.
    pub fn chance_above_zero(&self, upset: f64) -> Option<f64> {
        let student = StudentsT::new(0.0, 1.0, self.freedom() as f64).ok()?;
        let chance = student.cdf(self.value / (self.variance() + upset * upset).sqrt());
        // The last digits depend on the platform's maths library, and the CSVs must not.
        Some((chance * 1e4).round() / 1e4)
    }

    pub(super) fn variance(&self) -> f64 {
        let squares: f64 = self.pulls.iter().map(|pull| pull * pull).sum();
        squares * self.groups as f64 / self.freedom().max(1) as f64
    }

    pub(super) fn freedom(&self) -> u64 {
        self.groups.saturating_sub(1) as u64
    }
}
