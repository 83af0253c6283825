//! A search in which a network values the positions.

use super::Model;
use crate::{agent::Factory, base::error::Result, game::Game};

pub(crate) trait ValueSearch<G: Game>: Send {
    /// The name of the network's inputs, in a model file.
    fn encoding(&self) -> &'static str;

    /// The agent that searches with the network of `model`.
    fn player(&self, model: &Model) -> Result<Factory<G>>;
}
