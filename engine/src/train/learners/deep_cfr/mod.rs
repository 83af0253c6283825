//! Deep CFR (Brown, Lerer, Gross and Sandholm, "Deep Counterfactual Regret Minimization", 2019).
//!
//! External sampling measures regrets, and a regret network that sums them up plays by regret
//! matching. A second network is fitted to a reservoir of the strategies played, each weighed by
//! its iteration, and so holds the average strategy. Unlike the paper, all seats share the
//! networks, and training continues from the last weights instead of starting afresh.
//!
//! The paper fits the regret network to a reservoir too, and so to the mean regret. That shrinks
//! while the noise of fitting does not, and play stalls. Bootstrapping, as in Deep DCFR+, keeps
//! the sum instead: each target is the network's own last output, plus the regret just sampled.
//!
//! A sample holds the inputs, a value for each output (NaN where not open), and its iteration.

#[cfg(test)]
mod tests;
mod traverser;

use std::sync::Arc;

use burn::tensor::Device;

use super::{ADVANTAGE_PER_LOGIT, Learner, Named, Sizes, Trained, Update, even_batches};
use crate::base::{error::Result, rng::Rng};
use crate::nn::{Features, Network, PolicyRule, Scratch};
use crate::train::config::{Config, Regrets};
use crate::train::fit::losses::{cross_entropy, squared_error};
use crate::train::fit::{Buffer, Replacement, Rows};
use crate::train::parallel;
use crate::train::selfplay::{Actors, Iteration};
use traverser::Traverser;

pub(super) struct DeepCfr {
    sizes: Sizes,
    regret: Trained,
    average: Trained,
    /// `None` if the regrets are bootstrapped.
    regrets: Option<Buffer>,
    strategies: Buffer,
}

fn row_width(sizes: Sizes) -> usize {
    sizes.inputs + sizes.outputs + 1
}

impl DeepCfr {
    pub fn new(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Result<Self> {
        let reservoir =
            || Buffer::new(row_width(sizes), config.deep_cfr.buffer, Replacement::Reservoir);
        Ok(Self {
            sizes,
            regret: Trained::of_sizes(config, sizes, device, rng),
            average: Trained::of_sizes(config, sizes, device, rng),
            regrets: (config.deep_cfr.regrets == Regrets::Reservoir).then(reservoir).transpose()?,
            strategies: reservoir()?,
        })
    }
}

/// Adds `fresh` samples to a `reservoir`, and fits `network` to it, weighing each by its iteration.
fn fit_reservoir<G: Features>(
    network: &mut Trained,
    iteration: &Iteration<G>,
    stream: u64,
    reservoir: &mut Buffer,
    fresh: &[Rows],
    loss: fn(&[f32], &[f32], f32, &mut [f32]) -> f32,
) -> f32 {
    let mut rng = iteration.rng(stream);
    fresh.iter().for_each(|rows| reservoir.extend(rows, &mut rng));
    let (inputs, scale) = (network.frozen.inputs(), 2.0 / iteration.number as f32);
    let weighed = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
        let (values, made) = row[inputs..].split_at(outputs.len());
        loss(outputs, values, made[0] * scale, gradient)
    };
    network.fit_buffer(iteration, stream + 1, reservoir, iteration.config.deep_cfr.steps, &weighed)
}

/// Fits `network` to its own positive outputs, a little discounted, plus the `fresh` regrets.
fn fit_bootstrapped<G: Features>(
    network: &mut Trained,
    iteration: &Iteration<G>,
    fresh: &mut [Rows],
) -> f32 {
    let (inputs, mut scratch) = (network.frozen.inputs(), Scratch::default());
    let age = (iteration.number - 1) as f32;
    let discount = age * age / (age * age + 1.0);
    for row in fresh.iter_mut().flat_map(Rows::iter_mut) {
        let (features, regrets) = row.split_at_mut(inputs);
        for (regret, sum) in regrets.iter_mut().zip(network.frozen.forward(features, &mut scratch))
        {
            *regret += discount * sum.max(0.0);
        }
    }
    let (config, mut rng) = (iteration.config, iteration.rng(1));
    let mut rows: Vec<&[f32]> = fresh.iter().flat_map(Rows::iter).collect();
    rng.shuffle(&mut rows);
    let batches = even_batches(&rows, config.optimizer.batch).cycle().take(config.deep_cfr.steps);
    let loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
        squared_error(outputs, &row[inputs..][..outputs.len()], 1.0, gradient)
    };
    network.fit(batches, iteration.learning_rate(), rng, &loss)
}

impl<G: Features> Learner<G> for DeepCfr {
    fn losses(&self) -> &'static [&'static str] {
        &["regret_loss", "strategy_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Update> {
        let Self { sizes, regret, average, regrets, strategies } = self;
        let actors =
            Actors { learner: &regret.frozen, rule: PolicyRule::RegretMatching, exploiter: None };
        let (traversers, played) =
            iteration.play(actors, |quota| Traverser::new(iteration, *sizes, quota))?;
        let (mut new_regrets, new_strategies): (Vec<_>, Vec<_>) =
            traversers.into_iter().map(|each| (each.regrets, each.strategies)).unzip();
        let (regret_loss, strategy_loss) = parallel::both(
            || match regrets {
                Some(kept) => {
                    fit_reservoir(regret, iteration, 1, kept, &new_regrets, squared_error)
                }
                None => fit_bootstrapped(regret, iteration, &mut new_regrets),
            },
            || fit_reservoir(average, iteration, 3, strategies, &new_strategies, cross_entropy),
        );
        Ok(Update { played, losses: vec![regret_loss, strategy_loss] })
    }

    fn strategy(&self) -> Arc<Network> {
        self.average.frozen.clone()
    }

    fn start_from(&mut self, strategy: &Network) -> Result<()> {
        self.regret.start_from(&strategy.scaled(ADVANTAGE_PER_LOGIT))?;
        self.average.start_from(strategy)
    }

    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>) {
        let networks = vec![("regret", &mut self.regret), ("average", &mut self.average)];
        let mut buffers = vec![("strategies", &mut self.strategies)];
        buffers.extend(self.regrets.as_mut().map(|regrets| ("regrets", regrets)));
        (networks, buffers)
    }
}
