//! Finding a game's agents by name.

use super::{Factory, RandomAgent, copies};
use crate::base::error::Result;
use crate::base::options::{Declared, Options};
use crate::base::{spec::Spec, suggest};
use crate::game::Game;

/// A game that users can name, with options and agents.
pub(crate) trait Listed: Game {
    /// What the game is, in a line.
    const SUMMARY: &'static str;

    fn from_options(options: &mut Options) -> Result<Self>;

    fn catalog() -> Catalog<Self>;

    /// The game with the options in `text` (`key=value,...`).
    #[cfg(test)]
    fn with(text: &str) -> Self {
        Options::build(text, Self::from_options).unwrap().0
    }
}

/// A named agent, and how to build it from its options.
pub(crate) struct AgentKind<G: Game> {
    pub name: &'static str,
    pub summary: &'static str,
    pub build: fn(&G, &mut Options) -> Result<Factory<G>>,
}

/// A game's agents.
pub(crate) struct Catalog<G: Game> {
    /// All but `random`, which every game has.
    pub agents: Vec<AgentKind<G>>,
    /// Who meets in a tournament when no agents are named.
    pub field: &'static [&'static str],
    /// Whom a person meets when no agents are named, and who gives hints: the first of these that
    /// can play with the game's options.
    pub opponents: &'static [&'static str],
}

impl<G: Game> Catalog<G> {
    /// Every agent that has a name of its own.
    pub fn kinds(&self) -> impl Iterator<Item = &AgentKind<G>> {
        let random = const {
            &AgentKind {
                name: "random",
                summary: "uniform over the legal moves",
                build: |_, _| Ok(copies(RandomAgent)),
            }
        };
        std::iter::once(random).chain(&self.agents)
    }

    /// Builds an agent that has a name of its own, and returns with it the options that it read.
    pub fn build(&self, game: &G, spec: &Spec) -> Result<(Factory<G>, Vec<Declared>)> {
        let kind = self.kinds().find(|kind| kind.name == spec.name).ok_or_else(|| {
            let names = self.kinds().map(|kind| kind.name).chain(["model:PATH", "exec:COMMAND"]);
            suggest::unknown(&format!("{} agent", G::NAME), spec.name, names)
        })?;
        Options::build(spec.argument, |options| (kind.build)(game, options))
            .map_err(|error| error.within(spec.name))
    }
}
