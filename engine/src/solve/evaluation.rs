//! Exact values and best responses.

use super::sequence_form::{SequenceForm, expectation};

/// How a policy fares when it plays every seat.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    /// Each seat's expected payoff.
    pub values: Vec<f64>,
    /// The most that each seat can expect while the others keep to the policy.
    pub best_responses: Vec<f64>,
}

impl Evaluation {
    pub(super) fn of(form: &SequenceForm, profile: &[f64]) -> Self {
        let reach = form.reach(profile);
        let mut scratch = vec![0.0; form.sequences];
        let (values, best_responses) = (0..form.seats())
            .map(|seat| {
                let value = form.back_up(seat, &reach, &mut scratch, |set, values| {
                    expectation(&profile[set.row()], values)
                });
                let best = form.back_up(seat, &reach, &mut scratch, |_, values| {
                    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
                });
                (value, best)
            })
            .unzip();
        Self { values, best_responses }
    }

    /// What the seats would gain by a best response, each on its own, in all. 0 at an equilibrium.
    pub fn nash_conv(&self) -> f64 {
        self.best_responses.iter().zip(&self.values).map(|(best, value)| best - value).sum()
    }

    /// What a seat would gain by a best response, on average.
    pub fn exploitability(&self) -> f64 {
        self.nash_conv() / self.values.len() as f64
    }
}
