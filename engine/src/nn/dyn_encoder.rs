//! An encoder whose game's type is hidden, for environments and imitation.

use std::any::Any;

use super::{Encoder, Features};
use crate::base::error::{Error, Result};
use crate::game::{Action, Game, Seat};

/// The sizes of an encoding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub inputs: usize,
    pub outputs: usize,
    pub input_range: (f32, f32),
}

/// A position as a network sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observation {
    /// The network's inputs.
    pub features: Vec<f32>,
    /// The move that each of its outputs stands for, if that output is open.
    pub moves: Vec<Option<Action>>,
}

impl Observation {
    pub(crate) fn blank(shape: Shape) -> Self {
        Self { features: vec![0.0; shape.inputs], moves: vec![None; shape.outputs] }
    }

    /// Whether each output is open.
    pub fn mask(&self) -> impl Iterator<Item = bool> {
        self.moves.iter().map(Option::is_some)
    }
}

/// An [`Encoder`] with its game.
pub(crate) trait DynEncoder: Send {
    fn shape(&self) -> Shape;
    /// Refuses a view of another game, or one that lacks part of what the encoding reads.
    fn check(&self, view: &dyn Any) -> Result<()>;
    /// Writes over `into`. The view is of the encoder's own game.
    fn encode(&mut self, view: &dyn Any, legal: &[Action], into: &mut Observation);
    /// The inputs for what `seat` knows of `state`, unless it is out of the game.
    fn encode_waiting(&mut self, state: &dyn Any, seat: Seat) -> Option<Vec<f32>>;
    fn reset(&mut self);
    fn watch_from(&mut self, seat: Seat);
}

pub(crate) fn dyn_encoder<G: Features>(game: &G, name: &str) -> Result<Box<dyn DynEncoder>> {
    Ok(Box::new(Typed { encoder: super::encoder(game, name)?, game: game.clone() }))
}

struct Typed<G: Game> {
    game: G,
    encoder: Box<dyn Encoder<G>>,
}

impl<G: Features> DynEncoder for Typed<G> {
    fn shape(&self) -> Shape {
        let (inputs, outputs) = (self.encoder.inputs(), self.encoder.outputs());
        Shape { inputs, outputs, input_range: self.encoder.input_range() }
    }

    fn check(&self, view: &dyn Any) -> Result<()> {
        let view =
            view.downcast_ref().ok_or_else(|| Error::usage("this position is of another game"))?;
        self.encoder.check(&self.game, view)
    }

    fn encode(&mut self, view: &dyn Any, legal: &[Action], into: &mut Observation) {
        let view = view.downcast_ref().expect("the view is of this game");
        into.features.fill(0.0);
        into.moves.fill(None);
        self.encoder.encode(&self.game, view, legal, &mut into.features, &mut into.moves);
    }

    fn encode_waiting(&mut self, state: &dyn Any, seat: Seat) -> Option<Vec<f32>> {
        let state = state.downcast_ref().expect("the state is of this game");
        (!self.game.is_out(state, seat)).then(|| {
            let mut seen = Observation::blank(self.shape());
            self.encode(&self.game.view(state, seat), &[], &mut seen);
            seen.features
        })
    }

    fn reset(&mut self) {
        self.encoder.reset();
    }

    fn watch_from(&mut self, seat: Seat) {
        self.encoder.watch_from(seat);
    }
}
