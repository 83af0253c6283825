//! What is known of a game before its options are: how to make it, its agents and its abilities.

use std::sync::Arc;

use serde_json::Value;

use super::{Lobby, Presets};
use crate::agent::{Factory, RandomAgent, copies};
use crate::base::{error::Result, options::Options};
use crate::game::{Game, Screen, Wire};
use crate::nn::Evaluators;
use crate::protocol::BotSettings;
use crate::search::champion::{self, Basis, ModelReader};
use crate::search::{Determinize, ismcts};
use crate::solve::solver;

type GameBuilder<G> = dyn Fn(&mut Options) -> Result<G> + Send + Sync;
type AgentBuilder<G> = dyn Fn(&Lobby<G>, &mut Options) -> Result<Factory<G>> + Send + Sync;
/// Makes an agent from the content of a network's file.
type ModelLoader<G> = fn(&G, &[u8]) -> Result<Factory<G>>;
type Exploiter<G> = dyn Fn(&Lobby<G>, Factory<G>) -> Result<Factory<G>> + Send + Sync;
/// See [`crate::Kit::typed_position`].
pub(crate) type PositionReader<G> = fn(&G, &str, &mut Options) -> Result<(String, Value)>;

pub(crate) struct Definition<G: Game> {
    pub name: String,
    pub summary: String,
    pub build: Box<GameBuilder<G>>,
    pub agents: Vec<AgentEntry<G>>,
    /// Who meets in a tournament when no agents are named.
    pub field: Vec<String>,
    /// The games a table of that field, if not the usual number.
    pub field_games: Option<u64>,
    /// The game's own agents, the best last. Not all of them need cover every option.
    pub strongest: Vec<String>,
    pub wire: Wire<G>,
    pub screen: Screen<G>,
    pub load_model: Option<ModelLoader<G>>,
    pub read_model: Option<ModelReader<G>>,
    /// The game's search, told whom to expect.
    pub exploiter: Option<Box<Exploiter<G>>>,
    pub presets: Presets,
    pub typed_position: Option<PositionReader<G>>,
}

/// An agent that has a name of its own.
pub(crate) struct AgentEntry<G: Game> {
    pub name: String,
    pub summary: String,
    pub build: Arc<AgentBuilder<G>>,
}

impl<G: Game> AgentEntry<G> {
    pub fn new(
        name: &str,
        summary: &str,
        build: impl Fn(&Lobby<G>, &mut Options) -> Result<Factory<G>> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), build: Arc::new(build) }
    }
}

impl<G: Game> Definition<G> {
    /// A game with nothing but its rules.
    pub fn new(name: &str, build: Box<GameBuilder<G>>) -> Self {
        let random = |_: &_, _: &mut _| Ok(copies(RandomAgent));
        Self {
            name: name.to_owned(),
            summary: String::new(),
            build,
            agents: vec![
                AgentEntry::new("random", "uniform over the legal moves", random),
                // Nobody knows the size of a game, so it gets one that may turn out not to fit.
                AgentEntry::new("solver", "plays an equilibrium found by CFR", |lobby, options| {
                    solver(&lobby.game, options)
                }),
                AgentEntry::new("champion", "the strongest of this game's agents", build_strongest),
            ],
            field: vec!["random".to_owned(), "solver".to_owned()],
            field_games: None,
            strongest: Vec::new(),
            wire: Wire::plain(),
            screen: Screen::plain(),
            load_model: None,
            read_model: None,
            exploiter: None,
            presets: Presets::default(),
            typed_position: None,
        }
    }

    /// Adds `ismcts`, and makes `champion` a search.
    pub fn add_searches(&mut self)
    where
        G: Determinize,
    {
        let summary = "Monte Carlo tree search over guesses at what it cannot see";
        self.add(AgentEntry::new("ismcts", summary, |lobby, options| ismcts(&lobby.game, options)));
        self.field.push("ismcts".to_owned());
        self.add(AgentEntry::new("champion", champion::SUMMARY, |lobby, options| {
            champion::champion(&lobby.game, options, || basis(lobby), lobby.definition.read_model)
        }));
        self.exploiter = Some(Box::new(|lobby, target| {
            champion::exploiter(&lobby.game, target, || basis(lobby), lobby.definition.read_model)
        }));
    }

    /// The agents that may be the best, in the order to try them.
    fn best_first(&self) -> impl Iterator<Item = &str> {
        let solver =
            self.agents.iter().map(|entry| entry.name.as_str()).filter(|&name| name == "solver");
        solver.chain(self.strongest.iter().rev().map(String::as_str))
    }

    /// Adds an agent, in place of any of the same name. `champion` stays last.
    pub fn add(&mut self, entry: AgentEntry<G>) {
        match self.agents.iter().position(|known| known.name == entry.name) {
            Some(index) => self.agents[index] = entry,
            None => self.agents.insert(self.agents.len() - 1, entry),
        }
    }
}

/// `champion`, in a game that has none of its own: the best agent that can play with the options.
fn build_strongest<G: Game>(lobby: &Lobby<G>, options: &mut Options) -> Result<Factory<G>> {
    options.number("effort", 1.0, 0.001..=1000.0, "unused, as this agent has a fixed budget")?;
    let build = |name: &str| lobby.named_agent(name, &BotSettings::default()).ok();
    let best = lobby.definition.best_first().find_map(build);
    Ok(best.map_or_else(|| copies(RandomAgent), |agent| agent.factory))
}

/// What a search builds on: the best of the game's agents that gives its probabilities.
fn basis<G: Game>(lobby: &Lobby<G>) -> Basis<G> {
    let build = |name: &str| {
        let agents = lobby.named_agent(name, &BotSettings::default()).ok()?.factory;
        let play = Evaluators::of_factory(&lobby.game, agents);
        match name {
            "solver" => Some(Basis::Equilibrium(play)),
            _ => play.checked().ok().map(Basis::Player),
        }
    };
    lobby.definition.best_first().find_map(build).unwrap_or(Basis::Chance)
}
