//! Measuring a model, against opponents and against a best response.

use crate::agent::Factory;
use crate::arena::Gauntlet;
use crate::base::{error::Result, run_folder::RunFolder};
use crate::lobby::Lobby;
use crate::nn::{self, Model, Trainable};
use crate::protocol::BotSettings;
use crate::solve::Tree;

/// Exploitability is logged for games whose tree is small enough to walk often.
const MAX_TREE_NODES: usize = 300_000;
const MODEL_LABEL: &str = "model";

pub(crate) trait Judge: Send {
    /// The opponents' labels.
    fn opponents(&self) -> Vec<&str>;

    /// Whether [`Judge::exploitability`] has an answer.
    fn is_exact(&self) -> bool;

    /// Plays `model` among copies of each opponent, of which there is at least one.
    fn gauntlet(&self, model: &Model, trial: Trial) -> Result<Gauntlet>;

    fn exploitability(&self, model: &Model) -> Result<Option<f64>>;
}

/// The terms of one gauntlet.
pub(crate) struct Trial<'a> {
    /// Against each opponent.
    pub games: u64,
    pub seed: u64,
    /// Where its CSVs go, if anywhere.
    pub folder: Option<&'a RunFolder>,
}

pub(super) struct Court<G: Trainable> {
    game: G,
    /// Each with its label.
    opponents: Vec<(String, Factory<G>)>,
    tree: Option<Tree<G>>,
}

impl<G: Trainable> Court<G> {
    pub fn new(lobby: &Lobby<G>, names: &[String], bots: &BotSettings) -> Result<Self> {
        let mut opponents = Vec::new();
        for name in names {
            let agent = lobby.named_agent(name, bots);
            let agent = agent.map_err(|error| error.within("evaluation.opponents"))?;
            opponents.push((agent.label, agent.factory));
        }
        let tree = Tree::build_within(&lobby.game, MAX_TREE_NODES).ok();
        Ok(Self { game: lobby.game.clone(), opponents, tree })
    }
}

impl<G: Trainable> Judge for Court<G> {
    fn opponents(&self) -> Vec<&str> {
        self.opponents.iter().map(|(label, _)| label.as_str()).collect()
    }

    fn is_exact(&self) -> bool {
        self.tree.is_some()
    }

    fn gauntlet(&self, model: &Model, trial: Trial) -> Result<Gauntlet> {
        let mut agents = vec![(MODEL_LABEL.to_owned(), nn::player(&self.game, model)?)];
        agents.extend_from_slice(&self.opponents);
        let Trial { games, seed, folder } = trial;
        match folder {
            Some(folder) => Gauntlet::play_into(&self.game, &agents, games, seed, folder),
            None => Gauntlet::play(&self.game, &agents, games, seed),
        }
    }

    fn exploitability(&self, model: &Model) -> Result<Option<f64>> {
        let Some(tree) = &self.tree else { return Ok(None) };
        let mut agent = nn::player(&self.game, model)?();
        agent.policy().map(|policy| Ok(tree.evaluate(policy)?.exploitability())).transpose()
    }
}
