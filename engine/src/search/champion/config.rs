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

pub(crate) const SUMMARY: &str = "works out what is hidden from the others' moves, and searches";

/// The prior chance that the opponents do play as they were scouted.
const TRUST_IN_SCOUTING: f64 = 0.95;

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

    pub(super) fn with_effort(mut self, options: &mut Options) -> Result<Self> {
        self.rollouts *= options.number("effort", 1.0, 0.01..=1000.0, "times the usual search")?;
        Ok(self)
    }

    pub(super) fn with_scouting(
        self,
        game: &G,
        options: &mut Options,
        read: ModelReader<G>,
    ) -> Result<Self> {
        let help = "a model from `parlor scout` of how opponents play";
        Ok(match options.file("scouted", "", help, |bytes| read(game, bytes))? {
            Some(model) => self.expecting(OpponentModel::rough(model, TRUST_IN_SCOUTING)),
            None => self,
        })
    }

    /// Is sure that every opponent plays by the probabilities of `target`.
    pub(super) fn against(
        self,
        game: &G,
        target: Factory<G>,
        read: Option<ModelReader<G>>,
    ) -> Result<Self> {
        // A network answers faster when it is asked directly, and can be told who is watching.
        let play = match read.zip(target().model_file()) {
            Some((read, model)) => read(game, &model)?,
            None => Evaluators::of_factory(game, target).checked()?,
        };
        Ok(self.expecting(OpponentModel::rough(play, 1.0)))
    }

    /// Expects the opponents to play like `model`, whose prior is the chance that they do.
    fn expecting(mut self, model: OpponentModel<G>) -> Self {
        self.models.iter_mut().for_each(|other| other.prior *= 1.0 - model.prior);
        self.models.retain(|other| other.prior > 0.0);
        self.models.push(model);
        Self { greed: self.informed_greed, ..self }
    }

    pub(super) fn factory(self) -> Factory<G> {
        Arc::new(move || Box::new(Champion::new(&self)))
    }
}

/// Makes evaluators from the content of a model file.
pub(crate) type ModelReader<G> = fn(&G, &[u8]) -> Result<Evaluators<G>>;
