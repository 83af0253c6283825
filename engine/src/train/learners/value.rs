//! The model's optional value network: the reward that the seat to move can expect, by its view.

use super::{Sizes, Trained};
use crate::base::{error::Result, rng::Rng};
use crate::nn::Features;
use crate::train::INITIAL_WEIGHTS_STREAM;
use crate::train::config::Config;
use crate::train::fit::losses::squared_error;
use crate::train::fit::{Architecture, Fitter};
use crate::train::selfplay::{Iteration, Positions};

/// Above the streams that the learners use, so that a value network changes none of their weights.
const STREAM: u64 = 100;

pub(in crate::train) struct ValueNetwork(pub Trained);

impl ValueNetwork {
    /// `None` if the config asks for none.
    pub fn new(config: &Config, sizes: Sizes) -> Result<Option<Self>> {
        let hidden = config.value.hidden.clone();
        if hidden.is_empty() {
            return Ok(None);
        }
        let shape = Architecture { hidden, batch_norm: false, dropout: 0.0 };
        let rng = &mut Rng::stream(config.seed, &[INITIAL_WEIGHTS_STREAM, STREAM]);
        let fitter = Fitter::new(&config.backend.device()?, &shape, (sizes.inputs, 1), rng);
        Ok(Some(Self(Trained::new(fitter))))
    }

    /// Makes one pass over the iteration's `positions`, and returns the mean loss.
    pub fn fit<G: Features>(&mut self, iteration: &Iteration<G>, positions: &[Positions]) -> f32 {
        let mut rng = iteration.rng(STREAM);
        let mut rows: Vec<&[f32]> = positions.iter().flat_map(|each| each.rows.iter()).collect();
        rng.shuffle(&mut rows);
        let loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
            squared_error(outputs, &row[row.len() - 1..], 1.0, gradient)
        };
        let batches = super::even_batches(&rows, iteration.config.optimizer.batch);
        self.0.fit(batches, iteration.learning_rate(), rng, &loss)
    }
}
