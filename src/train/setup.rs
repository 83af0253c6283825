//! Everything that a run needs, with all names resolved.

use std::sync::Arc;

use super::learners::Sizes;
use super::{Config, Variant};
use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::base::spec::Spec;
use crate::nn::{self, Model, Network, Trainable};

pub(crate) struct Setup<G: Trainable> {
    /// With `game` and `encoding` spelled out.
    pub config: Config,
    /// The game that the model is judged on.
    pub game: G,
    /// The games that it trains on.
    pub variants: Vec<Variant<G>>,
    /// The opponents that it is judged against, with their labels.
    pub judges: Vec<(String, Factory<G>)>,
}

impl<G: Trainable> Setup<G> {
    /// The sizes of the networks, which every table must agree on.
    pub(super) fn sizes(&self) -> Result<Sizes> {
        let sizes_for = |game: &G| -> Result<Sizes> {
            let encoder = nn::encoder(game, &self.config.encoding)?;
            Ok(Sizes {
                inputs: encoder.inputs(),
                hidden_inputs: game.hidden_inputs(),
                outputs: encoder.outputs(),
            })
        };
        let sizes = sizes_for(&self.game)?;
        for variant in &self.variants {
            if sizes_for(&variant.game)? != sizes {
                return Err(Error::usage(
                    "the tables need networks of different sizes: train them apart",
                ));
            }
        }
        Ok(sizes)
    }

    pub(super) fn model(&self, strategy: &Network) -> Model {
        Model {
            game: self.game.name().to_owned(),
            options: Spec::plain(self.config.game.as_deref().unwrap_or("")).argument.to_owned(),
            encoding: self.config.encoding.clone(),
            network: Arc::new(strategy.scaled(self.config.decisiveness as f32)),
        }
    }
}
