//! A network in training, with the frozen copy that plays.

use std::sync::Arc;
use std::time::{Duration, Instant};

use burn::tensor::Device;

use super::Sizes;
use crate::base::{error::Result, job, rng::Rng};
use crate::nn::{Archive, Features, Network};
use crate::train::config::Config;
use crate::train::fit::{Buffer, Fitter, Loss};
use crate::train::selfplay::Iteration;

/// How long a cancelled job goes on fitting, in the hope of an iteration that can be saved.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(in crate::train) struct Trained {
    fitter: Fitter,
    pub frozen: Arc<Network>,
    cancelled_at: Option<Instant>,
    is_cut_short: bool,
}

impl Trained {
    pub fn new(fitter: Fitter) -> Self {
        Self { frozen: Arc::new(fitter.freeze()), fitter, cancelled_at: None, is_cut_short: false }
    }

    /// A network of the config's shape, from the inputs to the outputs of `sizes`.
    pub fn of_sizes(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Self {
        Self::with_side_outputs(config, sizes, 0, device, rng)
    }

    /// As [`Trained::of_sizes`], with `side` more outputs that only training sees.
    pub fn with_side_outputs(
        config: &Config,
        sizes: Sizes,
        side: usize,
        device: &Device,
        rng: &mut Rng,
    ) -> Self {
        let fitter =
            Fitter::new(device, &config.network, (sizes.inputs, sizes.outputs + side), rng)
                .with_momentum(config.optimizer.momentum);
        Self { frozen: Arc::new(fitter.freeze().narrowed(sizes.outputs)), ..Self::new(fitter) }
    }

    pub fn start_from(&mut self, network: &Network) -> Result<()> {
        self.fitter.start_from(network).map(|()| self.refreeze())
    }

    /// Takes a step on each batch that is not empty, and returns the mean loss.
    pub fn fit<'a>(
        &mut self,
        batches: impl Iterator<Item = impl AsRef<[&'a [f32]]>>,
        rate: f64,
        mut rng: Rng,
        loss: Loss,
    ) -> f32 {
        let (mut total, mut steps) = (0.0, 0.0f32);
        for batch in batches.filter(|batch| !batch.as_ref().is_empty()) {
            if job::cancelled() && self.cancelled_at.get_or_insert(Instant::now()).elapsed() > GRACE
            {
                self.is_cut_short = true;
                break;
            }
            total += self.fitter.step(batch.as_ref(), rate, &mut rng, loss);
            steps += 1.0;
        }
        self.refreeze();
        total / steps.max(1.0)
    }

    /// Takes `steps` on batches drawn from `buffer`, with the iteration's random stream `stream`.
    pub fn fit_buffer<G: Features>(
        &mut self,
        iteration: &Iteration<G>,
        stream: u64,
        buffer: &Buffer,
        steps: usize,
        loss: Loss,
    ) -> f32 {
        let mut rng = iteration.rng(stream);
        let masks = Rng::new(rng.bits());
        let batches = (0..steps).map(|_| buffer.batch(iteration.config.optimizer.batch, &mut rng));
        self.fit(batches, iteration.learning_rate(), masks, loss)
    }

    pub fn is_finite(&self) -> bool {
        self.fitter.is_finite()
    }

    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    pub fn save(&self, name: &str, archive: &mut Archive) {
        self.fitter.save(name, archive);
    }

    pub fn load(&mut self, name: &str, archive: &mut Archive) -> Result<()> {
        self.fitter.load(name, archive).map(|()| self.refreeze())
    }

    fn refreeze(&mut self) {
        self.frozen = Arc::new(self.fitter.freeze().narrowed(self.frozen.outputs()));
    }
}
