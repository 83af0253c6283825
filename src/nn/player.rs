//! A network as an agent.

use std::sync::Arc;

use super::{Encoder, Model, Network, PolicyRule, Scratch, Trainable, encoder};
use crate::agent::{Agent, Factory, Forfeit, Policy};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat};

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
    pub fn make<G: Game>(
        &mut self,
        encoder: &mut dyn Encoder<G>,
        (network, rule): (&Network, PolicyRule),
        (game, view, legal): (&G, &G::View, &[Action]),
    ) {
        self.features.clear();
        self.features.resize(network.inputs(), 0.0);
        self.moves.clear();
        self.moves.resize(network.outputs(), None);
        self.probabilities.resize(network.outputs(), 0.0);
        encoder.encode(game, view, legal, &mut self.features, &mut self.moves);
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

/// Reads a model file as an agent for `game`.
pub(crate) fn load_model<G: Trainable>(game: &G, bytes: &[u8]) -> Result<Factory<G>> {
    player(game, &Model::from_bytes(bytes)?)
}

/// The agent that plays `model`.
pub(crate) fn player<G: Trainable>(game: &G, model: &Model) -> Result<Factory<G>> {
    if model.game != G::NAME {
        return Err(Error::usage(format!(
            "this model plays {}, not {1}: train one with `parlor train {1}`",
            model.game,
            G::NAME
        )));
    }
    let (game, Model { encoding, network, options, .. }) = (game.clone(), model.clone());
    let trial = encoder(&game, &encoding)?;
    if (trial.inputs(), trial.outputs()) != (network.inputs(), network.outputs()) {
        return Err(Error::usage(format!(
            "this model's network does not fit its encoding '{encoding}' here: it was trained with {options}"
        )));
    }
    Ok(Arc::new(move || {
        let encoder = encoder(&game, &encoding).expect("it was built for this game above");
        Box::new(NetworkPlayer { encoder, network: network.clone(), decision: Decision::default() })
    }))
}

struct NetworkPlayer<G: Game> {
    encoder: Box<dyn Encoder<G>>,
    network: Arc<Network>,
    decision: Decision,
}

impl<G: Game> NetworkPlayer<G> {
    fn decide(&mut self, game: &G, view: &G::View, legal: &[Action]) -> &Decision {
        let brain = (&*self.network, PolicyRule::Softmax);
        self.decision.make(&mut *self.encoder, brain, (game, view, legal));
        &self.decision
    }
}

impl<G: Game> Agent<G> for NetworkPlayer<G> {
    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.encoder.reset();
        Ok(())
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.decide(game, view, legal).sample(rng).1)
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        Some(self)
    }
}

impl<G: Game> Policy<G> for NetworkPlayer<G> {
    fn probabilities(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        probabilities: &mut [f64],
    ) {
        self.encoder.reset();
        let decision = self.decide(game, view, legal);
        let total: f64 = decision.probabilities.iter().copied().map(f64::from).sum();
        for (index, action) in decision.open() {
            if let Some(position) = legal.iter().position(|&open| open == action) {
                probabilities[position] = f64::from(decision.probabilities[index]) / total;
            }
        }
    }
}
