//! The built-in games and their agents, for library users.

use std::sync::Arc;

use super::{Hosted, Opened};
use crate::agent::{Agent, Factory};
use crate::base::error::Result;
use crate::game::Game;
use crate::protocol::BotSettings;

/// A game that comes with Parlor.
pub trait BuiltIn: Game {
    /// The game with these options, written as on the command line: `players=4,lives=2`.
    fn open(options: &str) -> Result<Lobby<Self>>;
}

type Resolver<G> = dyn Fn(&str) -> Result<Factory<G>> + Send + Sync;

/// A built-in game, and its agents by name.
#[derive(Clone)]
pub struct Lobby<G: Game> {
    game: G,
    resolve: Arc<Resolver<G>>,
}

impl<G: Game> Lobby<G> {
    /// The game's rules, with its options.
    pub fn game(&self) -> G {
        self.game.clone()
    }

    /// A maker of the agent that `name` names on the command line, such as `minimax:depth=3`,
    /// `model:PATH` or `exec:COMMAND`.
    pub fn agent(
        &self,
        name: &str,
    ) -> Result<impl Fn() -> Box<dyn Agent<G>> + Send + Sync + use<G>> {
        let factory = (self.resolve)(name)?;
        Ok(move || factory())
    }
}

pub(super) fn lobby<G: Hosted>(opened: Opened<G>) -> Lobby<G> {
    let game = opened.game.clone();
    let resolve = move |name: &str| Ok(opened.agent(name, &BotSettings::default())?.factory);
    Lobby { game, resolve: Arc::new(resolve) }
}
