//! Games as arrays, for learners outside Parlor: positions, environments and self-play.
//!
//! ```
//! use parlor::ops::encoded::{Encoding, Environment};
//!
//! let game = parlor::Registry::built_in().open("leduc")?;
//! let encoding = Encoding::new(&game, None)?;
//! let mut hand = Environment::against(&encoding, &[game.agent("random")?], None)?;
//! hand.reset(Some(7))?;
//! while hand.payoffs().is_none() {
//!     let first_open = hand.observation().mask().position(|is_open| is_open);
//!     hand.step(first_open.unwrap())?;
//! }
//! # Ok::<(), parlor::Error>(())
//! ```

mod batch;
mod environment;
pub mod self_play;
mod table;

use std::path::Path;

pub use batch::{Batch, Restart};
pub use environment::{Environment, Snapshot};

pub use crate::nn::Observation;

use crate::base::error::{Error, Result};
use crate::base::{files::write_atomically, spec::Spec};
use crate::nn::{Dense, DynEncoder, Model, Network, Shape};
use crate::registry::{AnyGame, Position};

/// A way to write a game's positions as a network's inputs, and its moves as the outputs.
#[derive(Clone, Debug)]
pub struct Encoding {
    game: AnyGame,
    name: String,
    shape: Shape,
}

/// A fully connected layer of a network that was trained elsewhere.
#[derive(Clone, Debug)]
pub struct Layer {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl Layer {
    /// `weight` holds a row for each output, as in PyTorch, and `bias` a number for each.
    pub fn new(weight: Vec<f32>, bias: Vec<f32>) -> Self {
        Self { weight, bias }
    }
}

impl Encoding {
    /// The names of the encodings of `game`. The first is its default.
    pub fn names(game: &AnyGame) -> Result<Vec<&'static str>> {
        Ok(game.trainable()?.encoding_names())
    }

    /// The encoding of `game` that has this `name`, or else its default.
    pub fn new(game: &AnyGame, name: Option<&str>) -> Result<Self> {
        let name = name.unwrap_or(Self::names(game)?[0]);
        let shape = game.trainable()?.encoder(name)?.shape();
        Ok(Self { game: game.clone(), name: name.to_owned(), shape })
    }

    /// The name by which a model remembers it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many numbers describe a position.
    pub fn inputs(&self) -> usize {
        self.shape.inputs
    }

    /// How many outputs stand for moves.
    pub fn outputs(&self) -> usize {
        self.shape.outputs
    }

    /// No input lies outside this range. For a game's own [`crate::Features`] it is all of `f32`.
    pub fn input_range(&self) -> (f32, f32) {
        self.shape.input_range
    }

    /// What a network sees of `position`.
    pub fn observe(&self, position: &Position) -> Result<Observation> {
        let (mut encoder, mut seen) = (self.encoder()?, Observation::blank(self.shape));
        encoder.check(position.any_view())?;
        encoder.encode(position.any_view(), position.legal(), &mut seen);
        Ok(seen)
    }

    fn encoder(&self) -> Result<Box<dyn DynEncoder>> {
        self.game.trainable()?.encoder(&self.name)
    }

    /// Writes a model that plays as `model:PATH`. There is a ReLU between the `layers`, and the
    /// last one gives logits.
    pub fn save_model(&self, layers: &[Layer], path: &Path) -> Result<()> {
        let mut inputs = self.inputs();
        let mut dense = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let context = format!("layer {index}, for the encoding '{}'", self.name);
            dense.push(layer.to_dense(inputs).map_err(|error| error.within(context))?);
            inputs = layer.bias.len();
        }
        if dense.last().map(Dense::outputs) != Some(self.outputs()) {
            return Err(Error::usage(format!(
                "the encoding '{}' has {} outputs: end the network with a layer of that size",
                self.name,
                self.outputs()
            )));
        }
        let spec = self.game.spec();
        let options = Spec::plain(&spec).argument;
        let model = Model::new(self.game.name(), options, &self.name, Network::new(&dense));
        write_atomically(path, &model.to_bytes())
    }
}

impl Layer {
    fn to_dense(&self, inputs: usize) -> Result<Dense> {
        let Self { weight, bias } = self;
        if bias.is_empty() || weight.len() != inputs * bias.len() {
            return Err(Error::usage(format!(
                "{} weights do not fit {inputs} inputs and {} outputs: make it read {inputs} numbers",
                weight.len(),
                bias.len()
            )));
        }
        if !weight.iter().chain(bias).all(|value| value.is_finite()) {
            return Err(Error::usage("a weight is not a finite number: train it again"));
        }
        let columns = (0..inputs).flat_map(|input| weight[input..].iter().step_by(inputs));
        Ok(Dense { weight: columns.copied().collect(), bias: bias.clone() })
    }
}
