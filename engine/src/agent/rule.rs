//! An agent that is one rule.

use super::{Agent, Forfeit, Policy};
use crate::base::rng::Rng;
use crate::game::{Action, Game};

/// Plays by a function of the view and the legal moves, and so gives exact probabilities.
#[derive(Clone, Copy, Debug)]
pub struct RuleAgent<F>(pub F);

impl<G: Game, F: Fn(&G::View, &[Action]) -> Action + Send> Agent<G> for RuleAgent<F> {
    fn act(
        &mut self,
        _: &G,
        view: &G::View,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.0(view, legal))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        Some(self)
    }
}

impl<G: Game, F: Fn(&G::View, &[Action]) -> Action> Policy<G> for RuleAgent<F> {
    fn probabilities(&mut self, _: &G, view: &G::View, legal: &[Action], chances: &mut [f64]) {
        let chosen = self.0(view, legal);
        for (chance, &action) in chances.iter_mut().zip(legal) {
            *chance = f64::from(action == chosen);
        }
    }
}
