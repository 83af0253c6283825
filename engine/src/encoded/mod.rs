//! Games as arrays, for learners outside Parlor.
//!
//! This is the part that knows a game's type. `ops::encoded` builds environments and self-play on it.

mod sitting;

use std::any::Any;

pub(crate) use sitting::Sitting;

use crate::agent::AnyFactory;
use crate::base::error::{Error, Result};
use crate::game::Action;
use crate::lobby::Lobby;
use crate::nn::{self, Features};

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

/// What the arrays need of a game whose type is hidden.
pub(crate) trait Host {
    /// The default comes first.
    fn encoding_names(&self) -> Vec<&'static str>;
    fn shape(&self, encoding: &str) -> Result<Shape>;
    fn observe(&self, encoding: &str, view: &dyn Any, legal: &[Action]) -> Result<Observation>;
    /// A game with a copy of each of `agents` at hand.
    fn sitting(&self, encoding: &str, agents: &[AnyFactory]) -> Result<Box<dyn Sitting>>;
}

impl<G: Features> Host for Lobby<G> {
    fn encoding_names(&self) -> Vec<&'static str> {
        G::encodings().iter().map(|encoding| encoding.name).collect()
    }

    fn shape(&self, encoding: &str) -> Result<Shape> {
        let encoder = nn::encoder(&self.game, encoding)?;
        Ok(Shape {
            inputs: encoder.inputs(),
            outputs: encoder.outputs(),
            input_range: encoder.input_range(),
        })
    }

    fn observe(&self, encoding: &str, view: &dyn Any, legal: &[Action]) -> Result<Observation> {
        let view =
            view.downcast_ref().ok_or_else(|| Error::usage("this position is of another game"))?;
        let mut seen = Observation::blank(self.shape(encoding)?);
        let mut encoder = nn::encoder(&self.game, encoding)?;
        encoder.check(&self.game, view)?;
        encoder.encode(&self.game, view, legal, &mut seen.features, &mut seen.moves);
        Ok(seen)
    }

    fn sitting(&self, encoding: &str, agents: &[AnyFactory]) -> Result<Box<dyn Sitting>> {
        sitting::new(self, encoding, agents)
    }
}
