//! The settings of a game's champion, and the agents made from them.

use std::sync::Arc;

use super::agent::Champion;
use super::{Greed, OpponentModel};
use crate::agent::Factory;
use crate::base::error::Result;
use crate::base::options::Options;
use crate::game::Game;
use crate::nn::Evaluators;
use crate::search::Determinize;
use crate::solve::solver;

/// How a game's `champion` searches.
#[derive(Clone)]
pub struct SearchConfig<G: Game> {
    /// How it would play without a search, and how it plays on in a rollout.
    pub prior: Evaluators<G>,
    /// How an opponent may play.
    pub models: Vec<OpponentModel<G>>,
    /// The most moves that it weighs: those that `prior` likes best.
    pub width: usize,
    /// Rollouts for each move. With infinitely many, every line of play is followed.
    pub rollouts: f64,
    /// How far values sway its choice among strangers.
    pub greed: Greed,
    /// The same, against an opponent whom it has been told to expect.
    pub informed_greed: Greed,
}

impl<G: Determinize> SearchConfig<G> {
    /// The config for a game so small that every line of play can be followed. Among strangers it
    /// plays as `solver` does, since any other play could be exploited.
    pub fn exhaustive(game: &G) -> Result<Self> {
        let equilibrium = Evaluators::of_factory(game, solver(game, &mut Options::default())?);
        Ok(Self {
            prior: equilibrium.clone(),
            models: vec![OpponentModel::exact(equilibrium, 1.0)],
            width: usize::MAX,
            rollouts: f64::INFINITY,
            greed: Greed { weight: 0.0, floor: 0.0 },
            informed_greed: Greed { weight: 200.0, floor: 0.1 },
        })
    }

    pub(crate) fn with_effort(mut self, options: &mut Options) -> Result<Self> {
        self.rollouts *= options.number("effort", 1.0, 0.01..=1000.0, "times the usual search")?;
        Ok(self)
    }

    /// Plays by `model` where it would have played by its prior.
    pub(crate) fn guided_by(self, model: Evaluators<G>) -> Self {
        Self { prior: model.without_values(), ..self }
    }

    /// Expects the opponents to play like `model`, with the chance `trust`.
    pub(crate) fn expecting(mut self, model: Evaluators<G>, trust: f64) -> Self {
        self.models.iter_mut().for_each(|other| other.prior *= 1.0 - trust);
        self.models.retain(|other| other.prior > 0.0);
        self.models.push(OpponentModel::rough(model, trust));
        Self { greed: self.informed_greed, ..self }
    }

    pub(crate) fn factory(self) -> Factory<G> {
        Arc::new(move || Box::new(Champion::new(&self)))
    }
}
