//! Counterfactual regret minimisation, with alternating updates.
//!
//! CFR: Zinkevich et al. 2007. CFR+: Tammelin 2014. Discounted CFR: Brown and Sandholm 2019, with
//! their α = 3/2, β = 0 and γ = 2.

use serde::{Deserialize, Serialize};

use super::evaluation::Evaluation;
use super::sequence_form::SequenceForm;
use crate::base::error::{Error, Result};

pub(crate) const DEFAULT_ITERATIONS: u64 = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Algorithm {
    #[serde(rename = "cfr")]
    Cfr,
    #[serde(rename = "cfr+")]
    #[default]
    CfrPlus,
    #[serde(rename = "dcfr")]
    Dcfr,
}

/// How one iteration's regrets and policy count.
struct Weights {
    /// What is kept of a positive total regret, and of a negative one.
    keep_positive: f64,
    keep_negative: f64,
    /// The weight of the iteration's policy in the average.
    policy: f64,
}

impl Algorithm {
    pub const NAMED: [(&'static str, Self); 3] =
        [("cfr", Self::Cfr), ("cfr+", Self::CfrPlus), ("dcfr", Self::Dcfr)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn named(name: &str) -> Result<Self> {
        let found = Self::NAMED.iter().find(|known| known.0.eq_ignore_ascii_case(name));
        let names = Self::NAMED.map(|known| known.0);
        found.map(|known| known.1).ok_or_else(|| Error::unknown("algorithm", name, names))
    }

    fn weights(self, iteration: f64) -> Weights {
        match self {
            Self::Cfr => Weights { keep_positive: 1.0, keep_negative: 1.0, policy: 1.0 },
            Self::CfrPlus => Weights { keep_positive: 1.0, keep_negative: 0.0, policy: iteration },
            Self::Dcfr => {
                let power = iteration * iteration.sqrt();
                let keep_positive = power / (power + 1.0);
                Weights { keep_positive, keep_negative: 0.5, policy: iteration * iteration }
            }
        }
    }
}

/// A solver at work on a tree.
pub(crate) struct Cfr<'a> {
    form: &'a SequenceForm,
    algorithm: Algorithm,
    iterations: u64,
    // Profiles.
    policy: Vec<f64>,
    regrets: Vec<f64>,
    policy_sums: Vec<f64>,
    // By sequence.
    reach: Vec<f64>,
    scratch: Vec<f64>,
}

impl<'a> Cfr<'a> {
    pub fn new(form: &'a SequenceForm, algorithm: Algorithm) -> Self {
        let zeros = vec![0.0; form.profile_len];
        let policy = normalised(form, &zeros);
        Self {
            form,
            algorithm,
            iterations: 0,
            reach: form.reach(&policy),
            scratch: vec![0.0; form.sequences],
            policy,
            regrets: zeros.clone(),
            policy_sums: zeros,
        }
    }

    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    /// Updates each seat once, in order.
    pub fn iterate(&mut self) {
        self.iterations += 1;
        let weights = self.algorithm.weights(self.iterations as f64);
        let Self { form, policy, regrets, policy_sums, reach, scratch, .. } = self;
        for seat in 0..form.seats() {
            form.add_regrets(seat, policy, reach, scratch, regrets);
            for set in &form.sets[seat] {
                for (sum, reach) in policy_sums[set.row()].iter_mut().zip(&reach[set.sequences()]) {
                    *sum += weights.policy * reach;
                }
            }
            for row in &form.rows[seat] {
                let regrets = &mut regrets[row.clone()];
                for regret in regrets.iter_mut() {
                    *regret *=
                        if *regret > 0.0 { weights.keep_positive } else { weights.keep_negative };
                }
                match_positive(regrets, &mut policy[row.clone()]);
            }
            form.update_reach(seat, policy, reach);
        }
    }

    /// How good the average policy is.
    pub fn evaluate(&self) -> Evaluation {
        Evaluation::of(self.form, &self.average())
    }

    /// The average policy, which is the one that converges.
    pub fn average(&self) -> Vec<f64> {
        normalised(self.form, &self.policy_sums)
    }
}

fn normalised(form: &SequenceForm, weights: &[f64]) -> Vec<f64> {
    let mut profile = vec![0.0; weights.len()];
    for row in form.rows.iter().flatten() {
        match_positive(&weights[row.clone()], &mut profile[row.clone()]);
    }
    profile
}

/// Probabilities in proportion to the positive `weights`, or uniform if there are none.
#[inline]
fn match_positive(weights: &[f64], probabilities: &mut [f64]) {
    let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
    if total > 0.0 {
        for (probability, weight) in probabilities.iter_mut().zip(weights) {
            *probability = weight.max(0.0) / total;
        }
    } else {
        probabilities.fill(1.0 / weights.len() as f64);
    }
}
