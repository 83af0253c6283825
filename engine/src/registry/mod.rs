//! From names to games and agents, whatever their types.
//!
//! The types of a game are known up to here. [`AnyGame`], [`AnyMatch`] and [`AnyAgent`] hide them,
//! so that the operations and the front doors are written and compiled once.

mod any_agent;
mod any_game;
mod any_match;
mod imports;
mod kit;
mod stakes;

use std::{collections::BTreeMap, fmt, sync::Arc};

pub use any_agent::{AnyAgent, Player};
pub use any_game::{AnyGame, PositionStream};
pub use any_match::{AnyMatch, Finish, Position};
pub use kit::{BuiltIn, Kit};

use crate::base::error::{Error, Result};
use crate::base::spec::Spec;
use crate::game::Game;
use crate::lobby::{JsonAgent, JsonAgents};

/// Opens a game, given its options.
type Opener = Arc<dyn Fn(&str, &JsonAgents) -> Result<AnyGame> + Send + Sync>;

/// The games that can be named.
#[derive(Clone, Default)]
#[must_use]
pub struct Registry {
    games: Vec<(String, Opener)>,
    pages: BTreeMap<String, Option<kit::Page>>,
    json_agents: JsonAgents,
    importer: Option<imports::Importer>,
    seal: Option<imports::Seal>,
}

impl Registry {
    /// A registry with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a [`Game`] or a [`Kit`], in place of any of the same name.
    pub fn game<G: Game>(mut self, game: impl Into<Kit<G>>) -> Self {
        let kit = game.into();
        let page = kit.page;
        let (name, opener) = kit.into_opener();
        self.pages.insert(name.clone(), page);
        match self.games.iter_mut().find(|(known, _)| *known == name) {
            Some(known) => known.1 = opener,
            None => self.games.push((name, opener)),
        }
        self
    }

    /// Gives a name to an agent that can be entered in every game. It hides any agent of that name.
    pub fn agent<A: JsonAgent + 'static>(
        mut self,
        name: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        self.json_agents.add(name, Arc::new(move || Box::new(make())));
        self
    }

    /// The games' names, in the order in which they were added.
    pub fn names(&self) -> Vec<&str> {
        self.games.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The games that brought a page for the browser, by name.
    #[cfg(feature = "serve")]
    pub(crate) fn pages(&self) -> impl Iterator<Item = (&str, kit::Page)> {
        self.pages.iter().filter_map(|(name, page)| Some((name.as_str(), (*page)?)))
    }

    /// Whether `agent` names outside code: a bot, or a [`JsonAgent`]. Nothing is started.
    pub(crate) fn is_external(&self, agent: &str) -> bool {
        self.json_agents.is_external(agent)
    }

    /// Opens the game that `text` names, as on the command line: `NAME[:key=value,...]`.
    ///
    /// In the Python package, `NAME` may be a file, which is then run.
    pub fn open(&self, text: &str) -> Result<AnyGame> {
        let spec = Spec::plain(text);
        if let Some(rules) = self.stand_in() {
            return self.import_instead(&Spec::plain(rules), &spec);
        }
        match self.games.iter().find(|(name, _)| name == spec.name) {
            Some((_, open)) => open(spec.argument, &self.json_agents),
            None if spec.is_imported() => self.import(&spec),
            None => Err(Error::unknown("game", spec.name, self.names())),
        }
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Registry").field(&self.names()).finish()
    }
}
