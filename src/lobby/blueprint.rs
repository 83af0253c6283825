//! What is known of a game before its options are: how to make it, its agents and its abilities.

use std::sync::Arc;

use super::Lobby;
use crate::agent::{Entry, Factory, Listed, RandomAgent, copies};
use crate::base::{error::Result, options::Options};
use crate::game::{Determinize, Game, Presentable, Protocol, Screen, Wire};
use crate::nn::Evaluators;
use crate::protocol::BotSettings;
use crate::search::champion::{self, Basis, ModelReader};
use crate::search::{Unguided, ismcts_kind};

type GameBuilder<G> = dyn Fn(&mut Options) -> Result<G> + Send + Sync;
type AgentBuilder<G> = dyn Fn(&Lobby<G>, &mut Options) -> Result<Factory<G>> + Send + Sync;
/// Makes an agent from the content of a network's file.
type ModelLoader<G> = fn(&G, &[u8]) -> Result<Factory<G>>;
type Exploiter<G> = dyn Fn(&Lobby<G>, Factory<G>) -> Result<Factory<G>> + Send + Sync;

pub(crate) struct Blueprint<G: Game> {
    pub name: String,
    pub summary: String,
    pub build: Box<GameBuilder<G>>,
    pub kinds: Vec<Kind<G>>,
    /// Who meets in a tournament when no agents are named.
    pub field: Vec<String>,
    /// As [`Listed::FIELD_GAMES`].
    pub field_games: Option<u64>,
    /// The game's best agents, best first. Not all of them need cover every option.
    pub strongest: Vec<String>,
    pub wire: Wire<G>,
    pub screen: Screen<G>,
    pub load_model: Option<ModelLoader<G>>,
    pub read_model: Option<ModelReader<G>>,
    /// The game's search, told whom to expect.
    pub exploiter: Option<Box<Exploiter<G>>>,
}

/// An agent that has a name of its own.
pub(crate) struct Kind<G: Game> {
    pub name: String,
    pub summary: String,
    pub build: Arc<AgentBuilder<G>>,
}

impl<G: Game> Kind<G> {
    pub fn new(
        name: &str,
        summary: &str,
        build: impl Fn(&Lobby<G>, &mut Options) -> Result<Factory<G>> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), build: Arc::new(build) }
    }
}

impl<G: Game> From<Entry<G>> for Kind<G> {
    fn from(Entry { name, summary, build }: Entry<G>) -> Self {
        Self::new(name, summary, move |lobby, options| build(&lobby.game, options))
    }
}

impl<G: Game> Blueprint<G> {
    /// A game with nothing but its rules.
    pub fn new(name: &str, build: Box<GameBuilder<G>>) -> Self {
        let random = |_: &_, _: &mut _| Ok(copies(RandomAgent));
        Self {
            name: name.to_owned(),
            summary: String::new(),
            build,
            kinds: vec![
                Kind::new("random", "uniform over the legal moves", random),
                Kind::new("champion", "the strongest of this game's agents", build_strongest),
            ],
            field: vec!["random".to_owned()],
            field_games: None,
            strongest: Vec::new(),
            wire: Wire::plain(),
            screen: Screen::plain(),
            load_model: None,
            read_model: None,
            exploiter: None,
        }
    }

    /// A game that comes with Parlor.
    pub fn listed() -> Self
    where
        G: Listed + Protocol + Presentable,
    {
        let catalog = G::catalog();
        let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let mut blueprint = Self {
            summary: G::SUMMARY.to_owned(),
            field: owned(catalog.field),
            field_games: G::FIELD_GAMES,
            strongest: owned(catalog.opponents),
            wire: Wire::own(),
            screen: Screen::own(),
            exploiter: G::EXPLOITER.map(|build| {
                Box::new(move |lobby: &Lobby<G>, target| build(&lobby.game, target)) as _
            }),
            ..Self::new(G::NAME, Box::new(G::from_options))
        };
        catalog.agents.into_iter().for_each(|kind| blueprint.add(kind.into()));
        blueprint
    }

    /// Adds `ismcts`, and makes `champion` a search.
    pub fn add_searches(&mut self)
    where
        G: Determinize,
    {
        self.add(ismcts_kind::<G, Unguided>().into());
        self.field.push("ismcts".to_owned());
        self.add(Kind::new("champion", champion::SUMMARY, |lobby, options| {
            basis(lobby).champion(&lobby.game, options, lobby.blueprint.read_model)
        }));
        self.exploiter = Some(Box::new(|lobby, target| {
            basis(lobby).exploiter(&lobby.game, target, lobby.blueprint.read_model)
        }));
    }

    /// Adds an agent, in place of any of the same name. `champion` stays last.
    pub fn add(&mut self, kind: Kind<G>) {
        match self.kinds.iter().position(|known| known.name == kind.name) {
            Some(index) => self.kinds[index] = kind,
            None => self.kinds.insert(self.kinds.len() - 1, kind),
        }
    }
}

/// `champion`, in a game that has none of its own: the best agent that can play with the options.
fn build_strongest<G: Game>(lobby: &Lobby<G>, options: &mut Options) -> Result<Factory<G>> {
    options.number("effort", 1.0, 0.001..=1000.0, "unused, as this agent has a fixed budget")?;
    let build = |name: &String| lobby.named_agent(name, &BotSettings::default()).ok();
    let best = lobby.blueprint.strongest.iter().find_map(build);
    Ok(best.map_or_else(|| copies(RandomAgent), |agent| agent.factory))
}

/// What a search builds on: the best of the game's agents that gives its probabilities.
fn basis<G: Game>(lobby: &Lobby<G>) -> Basis<G> {
    let build = |name: &String| {
        let agents = lobby.named_agent(name, &BotSettings::default()).ok()?.factory;
        let play = Evaluators::of_agent(&lobby.game, agents);
        match name.as_str() {
            "solver" => Some(Basis::Equilibrium(play)),
            _ => play.checked().ok().map(Basis::Player),
        }
    };
    lobby.blueprint.strongest.iter().find_map(build).unwrap_or(Basis::Chance)
}
