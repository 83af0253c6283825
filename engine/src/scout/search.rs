//! What `exploit --method search` needs of a game whose type is hidden.

use crate::agent::AnyFactory;
use crate::arena::Gauntlet;
use crate::base::error::{Error, Result};
use crate::base::run_folder::RunFolder;
use crate::game::Game;
use crate::lobby::Lobby;

/// The games of one searcher among copies of an agent.
pub(crate) struct Hunt<'a> {
    pub label: &'a str,
    pub agent: &'a AnyFactory,
    /// Whom the searcher expects: the agent itself, or an imitation of it.
    pub expected: &'a AnyFactory,
    pub games: u64,
    pub seed: u64,
}

pub(crate) trait Search {
    /// Fails if the game has no search.
    fn check_searchable(&self) -> Result<()>;

    fn gives_probabilities(&self, agent: &AnyFactory) -> Result<bool>;

    /// Plays the games, and logs them in `folder`.
    fn hunt(&self, hunt: Hunt, folder: &RunFolder) -> Result<Gauntlet>;
}

impl<G: Game> Search for Lobby<G> {
    fn check_searchable(&self) -> Result<()> {
        self.blueprint.exploiter.as_ref().map(drop).ok_or_else(|| no_search(self.game.name()))
    }

    fn gives_probabilities(&self, agent: &AnyFactory) -> Result<bool> {
        Ok(agent.typed::<G>()?().policy().is_some())
    }

    fn hunt(&self, hunt: Hunt, folder: &RunFolder) -> Result<Gauntlet> {
        let Hunt { label, agent, expected, games, seed } = hunt;
        let build = self.blueprint.exploiter.as_ref().ok_or_else(|| no_search(self.game.name()))?;
        let own_label = if label == "exploiter" { "searcher" } else { "exploiter" };
        let agents = [
            (own_label.to_owned(), build(self, expected.typed()?)?),
            (label.to_owned(), agent.typed()?),
        ];
        Gauntlet::play_into(&self.game, &agents, games, seed, folder)
    }
}

fn no_search(game: &str) -> Error {
    Error::usage(format!(
        "{game} has no search that models its opponents (a game of your own gets one from Kit::searchable)"
    ))
}
