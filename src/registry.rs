//! The engine's registry, with a way to start from the shipped games, which the engine cannot name.

use std::ops::Deref;

use crate::games::{alchemize, coyote, dominoes, kuhn, leduc, rps, werewolf};
use crate::{BuiltIn, Game, JsonAgent, Kit, Result};

/// The games that can be named.
///
/// ```
/// let game = parlor::Registry::built_in().open("coyote:players=4")?;
/// assert_eq!(game.seats(), 4);
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Registry(parlor_engine::Registry);

impl Registry {
    /// A registry with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// A registry of the games that come with Parlor.
    pub fn built_in() -> Self {
        Self::new()
            .game(coyote::Coyote::kit())
            .game(dominoes::Dominoes::kit())
            .game(werewolf::Werewolf::kit())
            .game(rps::Rps::kit())
            .game(alchemize::Alchemize::kit())
            .game(kuhn::Kuhn::kit())
            .game(leduc::Leduc::kit())
    }

    /// Adds a [`Game`] or a [`Kit`], in place of any of the same name.
    pub fn game<G: Game>(self, game: impl Into<Kit<G>>) -> Self {
        Self(self.0.game(game))
    }

    /// Gives a name to an agent that can be entered in every game. It hides any agent of that name.
    pub fn agent<A: JsonAgent + 'static>(
        self,
        name: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        Self(self.0.agent(name, make))
    }

    #[doc(hidden)]
    pub fn importing<G: Game, A: JsonAgent + Clone + Sync + 'static>(
        self,
        game: impl Fn(&str) -> Result<Kit<G>> + Send + Sync + 'static,
        agent: impl Fn(&str) -> Result<A> + Send + Sync + 'static,
    ) -> Self {
        Self(self.0.importing(game, agent))
    }
}

impl Deref for Registry {
    type Target = parlor_engine::Registry;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

#[cfg(feature = "cli")]
impl From<Registry> for crate::App {
    fn from(games: Registry) -> Self {
        games.0.into()
    }
}
