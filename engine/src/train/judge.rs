//! Measuring a model, against opponents and against a best response.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::trainable::Opponent;
use crate::agent::{Agent, AgentKind, Factory, Forfeit};
use crate::arena::Gauntlet;
use crate::base::{error::Result, job, rng::Rng, run_folder::RunFolder};
use crate::game::{Action, Aim, Game, Seat};
use crate::lobby::{Briefing, Lobby};
use crate::nn::{self, Evaluators, Features, Model};
use crate::protocol::BotSettings;
use crate::solve::Tree;

/// Exploitability is logged for games whose tree is small enough to walk often.
const MAX_TREE_NODES: usize = 300_000;
pub(super) const MODEL_LABEL: &str = "model";

type Play = dyn Fn(Candidate, GauntletSettings) -> Result<Gauntlet> + Send;
type Measure = dyn Fn(&Model) -> Result<Option<f64>> + Send;

pub(crate) struct Judge {
    pub aim: Aim,
    /// Plays the candidate among copies of each opponent. One that forfeits is asked for no more
    /// moves, and forfeits the rest of its games.
    pub gauntlet: Box<Play>,
    /// Only in a game that is small enough.
    pub exploitability: Option<Box<Measure>>,
    /// Whether the game has a search that a model can guide.
    pub can_guide: Box<dyn Fn(&Model) -> bool + Send>,
}

/// Who is judged.
pub(crate) enum Candidate<'a> {
    Model(&'a Model),
    /// The helper with these options, with no network.
    Helper(&'a str),
    /// The search, guided by the model. It plays only the games that fit before the deadline, and
    /// forfeits if too few do.
    Champion(&'a Model, Instant),
}

/// The terms of one gauntlet.
pub(crate) struct GauntletSettings<'a> {
    /// The labels of those that play: at least one.
    pub opponents: &'a [&'a str],
    /// Against each opponent.
    pub games: u64,
    pub seed: u64,
    /// Where its CSVs go, if anywhere.
    pub folder: Option<&'a RunFolder>,
}

impl Judge {
    pub fn new<G: Features>(
        lobby: &Lobby<G>,
        named: &[Opponent],
        bots: &BotSettings,
    ) -> Result<Self> {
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
        let exploitability = tree.map(|tree| -> Box<Measure> {
            let game = lobby.game();
            Box::new(move |model| {
                let mut agent = nn::player(&game, model)?();
                agent.policy().map(|policy| Ok(tree.evaluate(policy)?.exploitability())).transpose()
            })
        });
        let (own, other) = (lobby.clone(), lobby.clone());
        let gauntlet: Box<Play> =
            Box::new(move |who, settings| play(&own, who, &opponents, settings));
        let can_guide = Box::new(move |model: &Model| champion(&other, model).is_ok());
        Ok(Self { aim: lobby.game.aim(), gauntlet, exploitability, can_guide })
    }
}

fn champion<G: Features>(lobby: &Lobby<G>, model: &Model) -> Result<Factory<G>> {
    let guide = Evaluators::of_model(&lobby.game, &model.to_bytes())?;
    lobby.check_searchable()?;
    (lobby.definition.briefed)(lobby, Briefing { model: Some(guide), expected: None })
}

fn play<G: Features>(
    lobby: &Lobby<G>,
    candidate: Candidate,
    labelled: &[(String, Factory<G>)],
    settings: GauntletSettings,
) -> Result<Gauntlet> {
    let GauntletSettings { opponents, games, seed, folder } = settings;
    let game = &lobby.game;
    let agent = match candidate {
        Candidate::Model(model) => nn::player(game, model)?,
        Candidate::Helper(options) => nn::helper_alone(game, options)?,
        Candidate::Champion(model, end) => until_forfeit(champion(lobby, model)?, Some(end)),
    };
    let mut agents = vec![(MODEL_LABEL.to_owned(), agent)];
    let playing = labelled.iter().filter(|(label, _)| opponents.contains(&&**label));
    agents
        .extend(playing.map(|(label, agent)| (label.clone(), until_forfeit(agent.clone(), None))));
    match (folder, candidate) {
        (Some(folder), _) => Gauntlet::play_into(game, &agents, games, seed, folder),
        (None, Candidate::Champion(_, end)) => {
            Gauntlet::play_until(game, &agents, games, seed, end)
        }
        (None, _) => Gauntlet::play(game, &agents, games, seed),
    }
}

/// Copies of `agent` that all give up once one has forfeited, so that no more time goes on a bot
/// that hangs. They also give up at the `deadline`.
fn until_forfeit<G: Game>(agent: Factory<G>, deadline: Option<Instant>) -> Factory<G> {
    let first = Arc::new(OnceLock::new());
    Arc::new(move || Box::new(UntilForfeit { agent: agent(), first: Arc::clone(&first), deadline }))
}

struct UntilForfeit<G: Game> {
    agent: Box<dyn Agent<G>>,
    first: Arc<OnceLock<Forfeit>>,
    deadline: Option<Instant>,
}

impl<G: Game> UntilForfeit<G> {
    fn ask<T>(
        &mut self,
        question: impl FnOnce(&mut dyn Agent<G>) -> Result<T, Forfeit>,
    ) -> Result<T, Forfeit> {
        if let Some(forfeit) = self.first.get() {
            return Err(forfeit.clone());
        }
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(Forfeit::new("the time was up"));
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

    fn observes(&self) -> bool {
        self.agent.observes()
    }

    fn observe(&mut self, view: &G::View, played: Option<Action>) {
        self.agent.observe(view, played);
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
