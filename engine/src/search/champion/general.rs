//! Making a game's champion: from its own settings, or else from its best agent.

use super::{Greed, ModelReader, OpponentModel, SearchConfig};
use crate::agent::{Factory, RandomAgent, copies};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::game::Game;
use crate::nn::Evaluators;
use crate::search::Determinize;

/// The play that a search builds on, and expects of the others.
pub(crate) enum Basis<G: Game> {
    /// It cannot be bettered among strangers, so the search only advises.
    Equilibrium(Evaluators<G>),
    Player(Evaluators<G>),
    /// Random moves, which are no prior worth keeping to.
    Chance,
}

/// The agent `champion`. A game with networks gets the option `scouted`, and also `model` unless it
/// has settings of its own.
pub(crate) fn champion<G: Determinize>(
    game: &G,
    options: &mut Options,
    basis: impl FnOnce() -> Basis<G>,
    read_model: Option<ModelReader<G>>,
) -> Result<Factory<G>> {
    let config = match (game.search_config()?, read_model) {
        (Some(own), _) => own,
        (None, None) => basis().config(game),
        (None, Some(read)) => {
            let help = "a model from `parlor train` to search with";
            let model = options.file("model", "", help, |bytes| read(game, bytes))?;
            model.map_or_else(basis, Basis::Player).config(game)
        }
    };
    let config = config.with_effort(options)?;
    match read_model {
        Some(read) => Ok(config.with_scouting(game, options, read)?.factory()),
        None => Ok(config.factory()),
    }
}

/// The champion's search, sure that every opponent plays by the probabilities of `target`.
pub(crate) fn exploiter<G: Determinize>(
    game: &G,
    target: Factory<G>,
    basis: impl FnOnce() -> Basis<G>,
    read_model: Option<ModelReader<G>>,
) -> Result<Factory<G>> {
    let config = game.search_config()?.unwrap_or_else(|| basis().config(game));
    Ok(config.against(game, target, read_model)?.factory())
}

impl<G: Game> Basis<G> {
    fn config(self, game: &G) -> SearchConfig<G> {
        let (least, most) = game.payoff_range();
        let greed = |weight: f64, floor| Greed { weight: weight * 2.0 / (most - least), floor };
        let (play, usual_greed) = match self {
            Self::Equilibrium(play) => (play, greed(0.0, 0.0)),
            Self::Player(play) => (play, greed(15.0, 0.01)),
            Self::Chance => (Evaluators::of_factory(game, copies(RandomAgent)), greed(100.0, 0.0)),
        };
        SearchConfig {
            prior: play.clone(),
            models: vec![OpponentModel::rough(play, 1.0)],
            width: usize::MAX,
            rollouts: 200.0,
            greed: usual_greed,
            informed_greed: greed(100.0, 0.01),
        }
    }
}
