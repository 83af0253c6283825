//! What each move of a position is worth.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

pub use super::analysis::{Analysis, ValuedMove};
use super::hints::Adviser;
use crate::base::error::{Error, Result};
use crate::base::{job::Job, spec::Spec};
use crate::registry::{AnyGame, Position, Registry};

/// A position, and whom to ask about it. Give `position`, `view` or typed parts.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// From [`crate::AnyMatch::position`]. It has all that the seat has seen, where a `view` may
    /// have only the latest events.
    #[serde(skip)]
    pub position: Option<Position>,
    /// The bot protocol's view of the seat to move, or its whole `act` message.
    pub view: Option<Value>,
    /// The parts of a typed position, by name, in a game that has [`crate::Kit::typed_position`].
    pub parts: BTreeMap<String, String>,
    /// The adviser. By default `champion`.
    pub agent: Option<String>,
    /// The seed of the adviser's search.
    pub seed: u64,
}

/// Values the moves of a position, and recommends one.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Analysis> {
    job.run(|| {
        let (game, position) = settings.game_and_position(games)?;
        let agent = game.agent(settings.agent.as_deref().unwrap_or(Adviser::USUAL))?;
        Adviser::new(&agent, position.seat(), settings.seed).analyse(&game, &position)
    })
}

impl Settings {
    /// Settings for `game`, with no position yet.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), ..Self::default() }
    }

    fn game_and_position(&self, games: &Registry) -> Result<(AnyGame, Position)> {
        let (game, view) = match (&self.position, &self.view, !self.parts.is_empty()) {
            (Some(position), None, false) => {
                return Ok((games.open(&self.game)?, position.clone()));
            }
            (None, Some(message), false) if message["type"] == "act" => {
                (games.open(&self.game)?, message["view"].clone())
            }
            (None, Some(view), false) => (games.open(&self.game)?, view.clone()),
            (None, None, true) => {
                let (named, parts) = (Spec::plain(&self.game), Vec::from_iter(self.parts.clone()));
                let (options, view) =
                    games.open(&self.game)?.inner.typed_position(named.argument, parts)?;
                (games.open(&format!("{}:{options}", named.name))?, view)
            }
            _ => {
                return Err(Error::usage(
                    "give one position: --view FILE, or its parts, such as --cards and --bids",
                ));
            }
        };
        let position = game.position(&view).map_err(|error| error.within("impossible position"))?;
        Ok((game, position))
    }
}
