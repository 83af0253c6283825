//! Exact values and best responses.

use super::Tree;
use super::sequence_form::{SequenceForm, expectation};
use crate::agent::Policy;
use crate::game::Game;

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

impl<G: Game> Tree<G> {
    /// Evaluates `policy` exactly. It is asked once about each view.
    pub fn evaluate(&self, policy: &mut dyn Policy<G>) -> Evaluation {
        Evaluation::of(&self.form, &self.profile(policy))
    }
}

/// The counterfactual regrets of one view's moves.
#[cfg(test)]
pub(crate) struct Regrets<G: Game> {
    pub view: G::View,
    pub legal: Vec<crate::game::Action>,
    /// In units of payoff, and weighted by the reach of chance and of the other seats.
    pub regrets: Vec<f64>,
}

#[cfg(test)]
impl<G: Game> Tree<G> {
    /// The exact regrets of one iteration in which every seat plays `policy`.
    pub fn regrets(&self, policy: &mut dyn Policy<G>) -> Vec<Regrets<G>> {
        let (form, profile) = (&self.form, self.profile(policy));
        let reach = form.reach(&profile);
        let (mut scratch, mut regrets) = (vec![0.0; form.sequences], vec![0.0; form.profile_len]);
        for seat in 0..form.seats() {
            form.add_regrets(seat, &profile, &reach, &mut scratch, &mut regrets);
        }
        self.decisions()
            .map(|decision| Regrets {
                view: decision.view.clone(),
                legal: decision.legal.to_vec(),
                regrets: regrets[decision.row].to_vec(),
            })
            .collect()
    }
}
