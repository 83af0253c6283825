//! The three learners, which share self-play, networks and checkpoints.

mod advantage;
mod deep_cfr;
mod policy_gradient;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use burn::tensor::Device;

use super::config::{Config, Method};
use super::fit::{Buffer, Fitter, Loss};
use super::selfplay::{Figures, Iteration};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::nn::{Archive, Network, Scratch, Trainable};

/// The most memory that samples may take.
const MAX_SAMPLE_BYTES: usize = 4 << 30;

thread_local! {
    /// For a loss that consults a frozen network, row by row.
    static SCRATCH: RefCell<(Scratch, Vec<f32>)> = RefCell::default();
}

pub(super) trait Learner<G: Trainable>: Send {
    /// The names of the two losses that [`Learner::iterate`] reports.
    fn losses(&self) -> [&'static str; 2];

    /// Plays one round of games, and fits the networks to them.
    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Lesson>;

    /// The network that plays, whose outputs are logits.
    fn strategy(&self) -> Arc<Network>;

    /// Every network and buffer, each with its name in a checkpoint.
    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>);

    fn is_finite(&mut self) -> bool {
        self.parts().0.iter().all(|(_, network)| network.fitter.is_finite())
    }

    fn save(&mut self, archive: &mut Archive) {
        let (networks, buffers) = self.parts();
        networks.iter().for_each(|(name, network)| network.fitter.save(name, archive));
        buffers.iter().for_each(|(name, buffer)| buffer.save(name, archive));
    }

    fn load(&mut self, archive: &mut Archive) -> Result<()> {
        let (networks, buffers) = self.parts();
        for (name, network) in networks {
            network.fitter.load(name, archive)?;
            network.refreeze();
        }
        buffers.into_iter().try_for_each(|(name, buffer)| buffer.load(name, archive))
    }
}

type Named<'a, T> = Vec<(&'static str, &'a mut T)>;

/// What one iteration did.
pub(super) struct Lesson {
    pub figures: Figures,
    pub losses: [f32; 2],
    /// How long self-play took. The rest of the iteration is fitting.
    pub playing: Duration,
}

/// The sizes that the game and its encoding give to the networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sizes {
    pub inputs: usize,
    pub hidden_inputs: usize,
    pub outputs: usize,
}

pub(super) fn build<G: Trainable>(config: &Config, sizes: Sizes) -> Result<Box<dyn Learner<G>>> {
    let device = config.backend.device()?;
    let rng = &mut Rng::stream(config.seed, &[super::INITIAL_WEIGHTS_STREAM]);
    let (key, buffered) = match config.learner {
        Method::Advantage => ("samples or advantage.buffer", config.advantage.buffer),
        Method::DeepCfr => ("samples or deep_cfr.buffer", 2 * config.deep_cfr.buffer),
        Method::PolicyGradient => ("samples", 0),
    };
    let width = sizes.inputs + sizes.hidden_inputs + 2 * sizes.outputs;
    let bytes = (buffered + config.samples) * width * size_of::<f32>();
    if bytes > MAX_SAMPLE_BYTES {
        let gibibytes = bytes as f64 / f64::from(1 << 30);
        return Err(Error::usage(format!(
            "the samples would take {gibibytes:.1} GiB, and the limit is 4: lower {key}"
        )));
    }
    Ok(match config.learner {
        Method::Advantage => {
            Box::new(advantage::AdvantageLearner::new(config, sizes, &device, rng))
        }
        Method::DeepCfr => Box::new(deep_cfr::DeepCfr::new(config, sizes, &device, rng)),
        Method::PolicyGradient => {
            Box::new(policy_gradient::PolicyGradient::new(config, sizes, &device, rng))
        }
    })
}

/// A network in training, with the frozen copy that plays.
#[derive(Clone)]
pub(super) struct Trained {
    fitter: Fitter,
    frozen: Arc<Network>,
}

impl Trained {
    fn new(fitter: Fitter) -> Self {
        Self { frozen: Arc::new(fitter.freeze()), fitter }
    }

    /// A network from a view's inputs to an output for each move.
    fn over_moves(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Self {
        Self::with_side_outputs(config, sizes, 0, device, rng)
    }

    /// As [`Trained::over_moves`], with `side` more outputs that only training sees.
    fn with_side_outputs(
        config: &Config,
        sizes: Sizes,
        side: usize,
        device: &Device,
        rng: &mut Rng,
    ) -> Self {
        let fitter =
            Fitter::new(device, &config.network, (sizes.inputs, sizes.outputs + side), rng)
                .with_momentum(config.optimizer.momentum);
        Self { frozen: Arc::new(fitter.freeze().narrowed(sizes.outputs)), fitter }
    }

    fn refreeze(&mut self) {
        self.frozen = Arc::new(self.fitter.freeze().narrowed(self.frozen.outputs()));
    }

    /// Takes a step on each batch that is not empty, and returns the mean loss.
    fn fit<'a>(
        &mut self,
        batches: impl Iterator<Item = impl AsRef<[&'a [f32]]>>,
        rate: f64,
        mut rng: Rng,
        loss: Loss,
    ) -> f32 {
        let (mut total, mut steps) = (0.0, 0.0f32);
        for batch in batches.filter(|batch| !batch.as_ref().is_empty()) {
            total += self.fitter.step(batch.as_ref(), rate, &mut rng, loss);
            steps += 1.0;
        }
        self.refreeze();
        total / steps.max(1.0)
    }

    /// Takes `steps` on batches drawn from `buffer`, with the iteration's random stream `stream`.
    fn fit_buffer<G: Trainable>(
        &mut self,
        iteration: &Iteration<G>,
        stream: u64,
        (buffer, steps): (&Buffer, usize),
        loss: Loss,
    ) -> f32 {
        let mut rng = iteration.rng(stream);
        let masks = Rng::new(rng.bits());
        let batches = (0..steps).map(|_| buffer.batch(iteration.config.optimizer.batch, &mut rng));
        self.fit(batches, iteration.learning_rate(), masks, loss)
    }
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Duration)> {
    let start = Instant::now();
    Ok((work()?, start.elapsed()))
}
