//! One pass of a network: from a view to the probabilities of its moves.

use super::{Encoder, Network, PolicyRule, Scratch};
use crate::base::rng::Rng;
use crate::game::{Action, Game};

/// What a seat has to go on when it must move.
pub(crate) struct Position<'a, G: Game> {
    pub game: &'a G,
    pub view: &'a G::View,
    pub legal: &'a [Action],
}

/// A network's answer to one view. The buffers are reused from move to move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Decision {
    pub features: Vec<f32>,
    /// The move that each output stands for, if it is open.
    pub moves: Vec<Option<Action>>,
    pub probabilities: Vec<f32>,
    scratch: Scratch,
}

impl Decision {
    /// Encodes `position`, runs `network`, and turns its outputs into probabilities by `rule`.
    #[inline]
    pub fn decide<G: Game>(
        &mut self,
        encoder: &mut dyn Encoder<G>,
        network: &Network,
        rule: PolicyRule,
        position: Position<'_, G>,
    ) {
        self.encode(encoder, network, position);
        self.weigh(network, rule);
    }

    #[inline]
    pub(super) fn encode<G: Game>(
        &mut self,
        encoder: &mut dyn Encoder<G>,
        network: &Network,
        Position { game, view, legal }: Position<'_, G>,
    ) {
        self.features.clear();
        self.features.resize(network.inputs(), 0.0);
        self.moves.clear();
        self.moves.resize(network.outputs(), None);
        self.probabilities.resize(network.outputs(), 0.0);
        encoder.encode(game, view, legal, &mut self.features, &mut self.moves);
    }

    #[inline]
    pub(super) fn weigh(&mut self, network: &Network, rule: PolicyRule) {
        let outputs = network.forward(&self.features, &mut self.scratch);
        rule.apply(outputs, |index| self.moves[index].is_some(), &mut self.probabilities);
    }

    /// Each open output, with its move.
    pub fn open(&self) -> impl Iterator<Item = (usize, Action)> {
        self.moves.iter().enumerate().filter_map(|(index, action)| Some((index, (*action)?)))
    }

    /// Draws an output, and returns it with its move.
    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> (usize, Action) {
        let index = rng.weighted(&self.probabilities);
        (index, self.moves[index].expect("only open moves have a probability"))
    }
}
