//! How a built-in game lists its options and agents.

use super::Factory;
use crate::base::{error::Result, options::Options};
use crate::game::Game;

type Exploiter<G> = fn(&G, Factory<G>) -> Result<Factory<G>>;

/// A game that users can name, with options and agents.
pub(crate) trait Listed: Game {
    /// What the game is, in a line.
    const SUMMARY: &'static str;

    /// The games a table of the usual field, if the usual number would take over a minute on two cores.
    const FIELD_GAMES: Option<u64> = None;

    /// Makes the game's search into an exploiter of an agent that gives its probabilities.
    const EXPLOITER: Option<Exploiter<Self>> = None;

    fn from_options(options: &mut Options) -> Result<Self>;

    fn catalog() -> Catalog<Self>;

    /// The game with the options in `text` (`key=value,...`).
    #[cfg(test)]
    fn with(text: &str) -> Self {
        Options::build(text, Self::from_options).unwrap().0
    }
}

/// A named agent, and how to build it from its options.
pub(crate) struct Entry<G: Game> {
    pub name: &'static str,
    pub summary: &'static str,
    pub build: fn(&G, &mut Options) -> Result<Factory<G>>,
}

/// A game's agents.
pub(crate) struct Catalog<G: Game> {
    /// All but `random`, which every game has.
    pub agents: Vec<Entry<G>>,
    /// Who meets in a tournament when no agents are named.
    pub field: &'static [&'static str],
    /// The best agents, best first. In a game with no `champion` of its own, the first of these that
    /// can play with the game's options takes that name.
    pub opponents: &'static [&'static str],
}
