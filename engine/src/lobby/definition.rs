//! What is known of a game before its options are: how to make it, its agents and its abilities.

use std::sync::Arc;

use serde_json::Value;

use super::{Briefing, Lobby, Presets};
use crate::agent::{Factory, RandomAgent, copies};
use crate::base::{error::Result, options::Options};
use crate::game::{Game, Screen, Wire};
use crate::nn::Evaluators;
use crate::search::mcts::Abilities;
use crate::search::{Determinize, ismcts};
use crate::solve::solver;

const ISMCTS: &str = "Monte Carlo tree search over guesses at what it cannot see";
const READER: &str = "works out what is hidden from the others' moves, and searches";

type GameBuilder<G> = dyn Fn(&mut Options) -> Result<G> + Send + Sync;
type AgentBuilder<G> = dyn Fn(&Lobby<G>, &mut Options) -> Result<Factory<G>> + Send + Sync;
/// Makes an agent from the content of a network's file.
type ModelLoader<G> = fn(&G, &[u8]) -> Result<Factory<G>>;
type ModelReader<G> = fn(&G, &[u8]) -> Result<Evaluators<G>>;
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
    /// The search of the game's `champion`, at its usual effort.
    pub briefed: fn(&Lobby<G>, Briefing<G>) -> Result<Factory<G>>,
    pub search: Abilities<G>,
    pub presets: Presets,
    /// See [`crate::Features::is_large`].
    pub is_large: fn(&G) -> bool,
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
                AgentEntry::new("ismcts", ISMCTS, Lobby::ismcts),
                AgentEntry::new("champion", "the strongest player of this game", Lobby::champion),
            ],
            field: vec!["random".to_owned(), "solver".to_owned()],
            field_games: None,
            strongest: Vec::new(),
            wire: Wire::plain(),
            screen: Screen::plain(),
            load_model: None,
            read_model: None,
            briefed: Lobby::briefed,
            search: Abilities::none(),
            presets: Presets::default(),
            is_large: |_| false,
            typed_position: None,
        }
    }

    /// Gives the searches the game's sampler, and whatever else it has tuned.
    pub fn add_sampler(&mut self)
    where
        G: Determinize,
    {
        self.search.add_sampler();
        self.field.push("ismcts".to_owned());
        self.add(AgentEntry::new("champion", READER, Lobby::tuned_champion));
        self.briefed = Lobby::tuned_briefed;
        if let Some(usual) = G::ISMCTS {
            let build =
                move |lobby: &Lobby<G>, options: &mut _| ismcts(&lobby.game, usual, options);
            self.add(AgentEntry::new("ismcts", ISMCTS, build));
        }
    }

    /// Adds an agent, in place of any of the same name. `ismcts` and `champion` stay last.
    pub fn add(&mut self, entry: AgentEntry<G>) {
        match self.agents.iter().position(|known| known.name == entry.name) {
            Some(index) => self.agents[index] = entry,
            None => self.agents.insert(self.agents.len() - 2, entry),
        }
    }
}
