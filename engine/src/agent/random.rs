//! The agent that every game has.

use super::{Agent, Forfeit, Policy};
use crate::base::rng::Rng;
use crate::game::{Action, Game};

/// Plays uniformly over the legal moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomAgent;

impl<G: Game> Agent<G> for RandomAgent {
    fn act(
        &mut self,
        _: &G,
        _: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(rng.choose(legal))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        Some(self)
    }
}

impl<G: Game> Policy<G> for RandomAgent {
    fn probabilities(&mut self, _: &G, _: &G::View, legal: &[Action], probabilities: &mut [f64]) {
        probabilities.fill(1.0 / legal.len() as f64);
    }
}
