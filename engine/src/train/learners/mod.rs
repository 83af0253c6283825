//! The learners, which share self-play, networks and checkpoints.

mod advantage;
mod deep_cfr;
mod memory;
mod policy_gradient;
mod search;
mod trained;
mod value;

use std::cell::RefCell;
use std::sync::Arc;

pub(super) use value::ValueNetwork;

use super::config::{Config, Method};
use super::fit::Buffer;
use super::selfplay::{Iteration, Played};
use crate::base::{error::Result, rng::Rng};
use crate::nn::{Archive, Features, Network, Scratch};
use trained::Trained;

/// Turns a policy's logits into a first guess at advantages or regrets, which are much smaller.
const ADVANTAGE_PER_LOGIT: f32 = 0.02;

thread_local! {
    /// For a loss that consults a frozen network, row by row.
    static SCRATCH: RefCell<(Scratch, Vec<f32>)> = RefCell::default();
}

pub(super) trait Learner<G: Features>: Send {
    /// The names of the losses that [`Learner::iterate`] reports.
    fn losses(&self) -> &'static [&'static str];

    /// Plays one round of games, and fits the networks to them.
    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Update>;

    /// The network that plays. Its outputs are logits or, for a search, the value of a position.
    fn strategy(&self) -> Arc<Network>;

    /// A network of its own that gives the reward to expect from the view alone, if it has one.
    fn value(&self) -> Option<Arc<Network>> {
        None
    }

    /// Takes up a `strategy` in place of random weights.
    fn start_from(&mut self, strategy: &Network) -> Result<()>;

    /// Every network and buffer, each with its name in a checkpoint.
    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>);

    fn save<'a>(&'a mut self, archive: &mut Archive<'a>) {
        let (networks, buffers) = self.parts();
        networks.iter().for_each(|(name, network)| network.save(name, archive));
        buffers.into_iter().for_each(|(name, buffer)| Buffer::save(buffer, name, archive));
    }

    fn load(&mut self, archive: &mut Archive) -> Result<()> {
        let (networks, buffers) = self.parts();
        networks.into_iter().try_for_each(|(name, network)| network.load(name, archive))?;
        buffers.into_iter().try_for_each(|(name, buffer)| buffer.load(name, archive))
    }
}

type Named<'a, T> = Vec<(&'static str, &'a mut T)>;

/// What one iteration did.
pub(super) struct Update {
    pub played: Played,
    pub losses: Vec<f32>,
}

/// The sizes that the game and its encoding give to the networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sizes {
    pub inputs: usize,
    pub hidden_inputs: usize,
    pub outputs: usize,
}

pub(super) fn build<G: Features>(config: &Config, sizes: Sizes) -> Result<Box<dyn Learner<G>>> {
    let device = config.backend.device()?;
    let rng = &mut Rng::stream(config.seed, &[super::INITIAL_WEIGHTS_STREAM]);
    memory::check(config, sizes)?;
    Ok(match config.learner {
        Method::Advantage => {
            Box::new(advantage::AdvantageLearner::new(config, sizes, &device, rng)?)
        }
        Method::DeepCfr => Box::new(deep_cfr::DeepCfr::new(config, sizes, &device, rng)?),
        Method::PolicyGradient => {
            Box::new(policy_gradient::PolicyGradient::new(config, sizes, &device, rng))
        }
        Method::Search => Box::new(search::SearchLearner::new(config, sizes, &device, rng)?),
    })
}

/// All `rows`, in batches of one size that is at least `batch` if there are that many.
fn even_batches<T>(rows: &[T], batch: usize) -> std::slice::Chunks<'_, T> {
    let steps = (rows.len() / batch).max(1);
    rows.chunks(rows.len().div_ceil(steps).max(1))
}
