//! A search in which a network values the positions.

use super::{Model, Network};
use crate::agent::{Factory, MoveValue};
use crate::base::{error::Result, rng::Rng};
use crate::game::Game;

/// The search of a game in which nothing is hidden. Its network has one output: the log-odds that
/// the seat to move wins, with a draw as half a win.
pub(crate) trait ValueSearch<G: Game>: Send {
    /// The name of the network's inputs, in a model file.
    fn encoding(&self) -> &'static str;

    fn inputs(&self) -> usize;

    /// Fills the network's inputs, which arrive zeroed, for the seat to move.
    fn describe(&self, view: &G::View, features: &mut [f32]);

    /// The best move by a search of about this many `nodes`, with its value from -1 to 1.
    fn best_move(
        &mut self,
        network: &Network,
        view: &G::View,
        nodes: u64,
        rng: &mut Rng,
    ) -> MoveValue;

    /// The agent that searches with the network of `model`.
    fn player(&self, model: &Model) -> Result<Factory<G>>;
}
