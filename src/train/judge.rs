//! Measuring a model while it trains, and at the end.

use super::{CLOSING_STREAM, EVALUATION_STREAM, Setup};
use crate::agent::Factory;
use crate::arena::Gauntlet;
use crate::base::{error::Result, rng::derive_seed, run_folder::RunFolder};
use crate::nn::{self, Model, Trainable};
use crate::solve::Tree;

/// Exploitability is logged for games whose tree is small enough to walk often.
const MAX_TREE_NODES: usize = 300_000;
const LABEL: &str = "model";

pub(super) struct Judge<G: Trainable> {
    tree: Option<Tree<G>>,
}

impl<G: Trainable> Judge<G> {
    pub fn new(game: &G) -> Self {
        Self { tree: Tree::build_within(game, MAX_TREE_NODES).ok() }
    }

    /// The names of the figures that [`Judge::measure`] gives.
    pub fn columns(&self, setup: &Setup<G>) -> Vec<String> {
        let win_rates = setup.judges.iter().map(|(label, _)| format!("win_rate_{label}"));
        win_rates.chain(self.tree.as_ref().map(|_| "exploitability".to_owned())).collect()
    }

    /// Every measurement uses the same deals, so that a curve shows learning and not luck.
    pub fn measure(&self, setup: &Setup<G>, model: &Model) -> Result<Vec<f64>> {
        let mut figures = Vec::new();
        if !setup.judges.is_empty() {
            let (games, seed) = (
                setup.config.evaluation.games,
                derive_seed(setup.config.seed, &[EVALUATION_STREAM]),
            );
            let gauntlet = Gauntlet::play(&setup.game, &entrants(setup, model)?, games, seed)?;
            figures.extend(
                gauntlet.opponents().map(|(_, own)| own.wins() as f64 / own.games() as f64),
            );
        }
        figures.extend(self.exploitability(setup, model)?);
        Ok(figures)
    }

    pub fn exploitability(&self, setup: &Setup<G>, model: &Model) -> Result<Option<f64>> {
        let mut agent = nn::player(&setup.game, model)?();
        Ok(self
            .tree
            .as_ref()
            .zip(agent.policy())
            .map(|(tree, policy)| tree.evaluate(policy).exploitability()))
    }
}

/// Plays the closing gauntlet, if there is anyone to play, and writes its CSVs.
pub(super) fn closing_gauntlet<G: Trainable>(
    setup: &Setup<G>,
    model: &Model,
    folder: &RunFolder,
) -> Result<Option<Gauntlet>> {
    if setup.judges.is_empty() {
        return Ok(None);
    }
    let (games, seed) =
        (setup.config.evaluation.closing_games, derive_seed(setup.config.seed, &[CLOSING_STREAM]));
    Gauntlet::play_into(&setup.game, &entrants(setup, model)?, games, seed, folder).map(Some)
}

fn entrants<G: Trainable>(setup: &Setup<G>, model: &Model) -> Result<Vec<(String, Factory<G>)>> {
    let trained = (LABEL.to_owned(), nn::player(&setup.game, model)?);
    Ok(std::iter::once(trained).chain(setup.judges.iter().cloned()).collect())
}
