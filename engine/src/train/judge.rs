//! Measuring a model, against opponents and against a best response.

use std::sync::{Arc, OnceLock};

use super::host::Opponent;
use crate::agent::{Agent, AgentKind, Factory, Forfeit};
use crate::arena::Gauntlet;
use crate::base::{error::Result, job, rng::Rng, run_folder::RunFolder};
use crate::game::{Action, Aim, Game, Seat};
use crate::lobby::Lobby;
use crate::nn::{self, Features, Model};
use crate::protocol::BotSettings;
use crate::solve::Tree;

/// Exploitability is logged for games whose tree is small enough to walk often.
const MAX_TREE_NODES: usize = 300_000;
pub(super) const MODEL_LABEL: &str = "model";

pub(crate) trait Judge: Send {
    fn aim(&self) -> Aim;

    /// Whether [`Judge::exploitability`] has an answer.
    fn is_exact(&self) -> bool;

    /// Plays `model` among copies of each opponent. One that forfeits is asked for no more moves,
    /// and forfeits the rest of its games.
    fn gauntlet(&self, model: &Model, trial: Trial) -> Result<Gauntlet>;

    /// The same for the helper with these `options`, with no network.
    fn helper_gauntlet(&self, options: &str, trial: Trial) -> Result<Gauntlet>;

    fn exploitability(&self, model: &Model) -> Result<Option<f64>>;
}

/// The terms of one gauntlet.
pub(crate) struct Trial<'a> {
    /// The labels of those that play: at least one.
    pub opponents: &'a [&'a str],
    /// Against each opponent.
    pub games: u64,
    pub seed: u64,
    /// Where its CSVs go, if anywhere.
    pub folder: Option<&'a RunFolder>,
}

pub(super) struct Court<G: Features> {
    game: G,
    /// Each with its label.
    opponents: Vec<(String, Factory<G>)>,
    tree: Option<Tree<G>>,
}

impl<G: Features> Court<G> {
    pub fn new(lobby: &Lobby<G>, named: &[Opponent], bots: &BotSettings) -> Result<Self> {
        let mut opponents = Vec::new();
        for Opponent { name, label, .. } in named {
            let bots = BotSettings { label: Some(label.clone()), ..bots.clone() };
            let agent = lobby.named_agent(name, &bots);
            let agent = agent.map_err(|error| error.within("evaluation.opponents"))?;
            opponents.push((label.clone(), agent.factory));
        }
        let tree = Tree::build_within(&lobby.game, MAX_TREE_NODES).ok();
        // A tree that was cut short is not one that is too large.
        job::check()?;
        Ok(Self { game: lobby.game.clone(), opponents, tree })
    }

    fn play(&self, agent: Factory<G>, trial: Trial) -> Result<Gauntlet> {
        let Trial { opponents, games, seed, folder } = trial;
        let mut agents = vec![(MODEL_LABEL.to_owned(), agent)];
        let playing = self.opponents.iter().filter(|(label, _)| opponents.contains(&&**label));
        agents.extend(playing.map(|(label, agent)| (label.clone(), until_forfeit(agent.clone()))));
        match folder {
            Some(folder) => Gauntlet::play_into(&self.game, &agents, games, seed, folder),
            None => Gauntlet::play(&self.game, &agents, games, seed),
        }
    }
}

impl<G: Features> Judge for Court<G> {
    fn aim(&self) -> Aim {
        self.game.aim()
    }

    fn is_exact(&self) -> bool {
        self.tree.is_some()
    }

    fn gauntlet(&self, model: &Model, trial: Trial) -> Result<Gauntlet> {
        self.play(nn::player(&self.game, model)?, trial)
    }

    fn helper_gauntlet(&self, options: &str, trial: Trial) -> Result<Gauntlet> {
        self.play(nn::helper_alone(&self.game, options)?, trial)
    }

    fn exploitability(&self, model: &Model) -> Result<Option<f64>> {
        let Some(tree) = &self.tree else { return Ok(None) };
        let mut agent = nn::player(&self.game, model)?();
        agent.policy().map(|policy| Ok(tree.evaluate(policy)?.exploitability())).transpose()
    }
}

/// Copies of `agent` that all give up once one has forfeited, so that no more time goes on a bot
/// that hangs.
fn until_forfeit<G: Game>(agent: Factory<G>) -> Factory<G> {
    let first = Arc::new(OnceLock::new());
    Arc::new(move || Box::new(UntilForfeit { agent: agent(), first: Arc::clone(&first) }))
}

struct UntilForfeit<G: Game> {
    agent: Box<dyn Agent<G>>,
    first: Arc<OnceLock<Forfeit>>,
}

impl<G: Game> UntilForfeit<G> {
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut dyn Agent<G>) -> Result<T, Forfeit>,
    ) -> Result<T, Forfeit> {
        if let Some(forfeit) = self.first.get() {
            return Err(forfeit.clone());
        }
        question(&mut *self.agent).map_err(|forfeit| self.first.get_or_init(|| forfeit).clone())
    }
}

impl<G: Game> Agent<G> for UntilForfeit<G> {
    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.ask(|agent| agent.act(game, view, legal, rng))
    }

    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        self.ask(|agent| agent.start(seat, seed))
    }

    fn end(&mut self, payoffs: &[f64]) {
        if self.first.get().is_none() {
            self.agent.end(payoffs);
        }
    }

    fn kind(&self) -> AgentKind {
        self.agent.kind()
    }
}
