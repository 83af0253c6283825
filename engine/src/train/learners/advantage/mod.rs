//! The advantage learner.
//!
//! An advantage network estimates how much better each move is than the current strategy. A policy
//! rule turns advantages into probabilities. A strategy network is fitted to those, and plays.
//!
//! A sample holds the inputs, a target for each output, and a mask: 0 where open, else NaN.

mod measurer;

use std::sync::Arc;

use burn::tensor::Device;

use super::{ADVANTAGE_PER_LOGIT, Learner, Named, SCRATCH, Sizes, Trained, Update};
use crate::base::{error::Result, rng::Rng};
use crate::nn::{Features, Network, PolicyRule};
use crate::train::config::{Config, Rule};
use crate::train::fit::losses::{add_policy_gradient, cross_entropy, squared_error};
use crate::train::fit::{Buffer, Replacement};
use crate::train::parallel;
use crate::train::selfplay::{Actors, Iteration};
use measurer::Measurer;

pub(super) struct AdvantageLearner {
    sizes: Sizes,
    advantage: Trained,
    strategy: Trained,
    buffer: Buffer,
}

fn row_width(sizes: Sizes) -> usize {
    sizes.inputs + 2 * sizes.outputs
}

impl AdvantageLearner {
    pub fn new(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Result<Self> {
        Ok(Self {
            sizes,
            advantage: Trained::of_sizes(config, sizes, device, rng),
            strategy: Trained::of_sizes(config, sizes, device, rng),
            buffer: Buffer::new(row_width(sizes), config.advantage.buffer, Replacement::Random)?,
        })
    }
}

impl<G: Features> Learner<G> for AdvantageLearner {
    fn losses(&self) -> &'static [&'static str] {
        &["advantage_loss", "strategy_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Update> {
        let (settings, sizes) = (&iteration.config.advantage, self.sizes);
        let actors =
            Actors { learner: &self.strategy.frozen, rule: PolicyRule::Softmax, exploiter: None };
        let (recorders, played) =
            iteration.play(actors, |quota| Measurer::new(iteration, sizes, quota))?;
        let mut rng = iteration.rng(1);
        recorders.into_iter().for_each(|recorder| self.buffer.extend(&recorder.rows, &mut rng));

        let rule = match settings.rule {
            Rule::Shifted => {
                PolicyRule::Shifted { sharpness: settings.sharpness.at(iteration.progress) as f32 }
            }
            Rule::RegretMatching => PolicyRule::RegretMatching,
        };
        // The strategy follows the last iteration's advantages, so the two can train side by side.
        let teacher = self.advantage.frozen.clone();
        let advantage_loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
            squared_error(outputs, &row[sizes.inputs..][..sizes.outputs], 1.0, gradient)
        };
        let correction = settings.correction.at(iteration.progress) as f32;
        let strategy_loss = |row: &[f32], logits: &[f32], gradient: &mut [f32]| {
            let (measured, mask) = row[sizes.inputs..].split_at(sizes.outputs);
            SCRATCH.with_borrow_mut(|(scratch, targets)| {
                targets.resize(sizes.outputs, 0.0);
                let advantages = teacher.forward(&row[..sizes.inputs], scratch);
                rule.apply(advantages, |index| !mask[index].is_nan(), targets);
                targets.iter_mut().zip(mask).for_each(|(target, mask)| *target += mask);
                let loss = cross_entropy(logits, targets, 1.0, gradient);
                if correction > 0.0 {
                    // That gradient is the strategy's own probabilities, less the targets.
                    let probabilities = targets;
                    for (target, slope) in probabilities.iter_mut().zip(&*gradient) {
                        *target = if target.is_nan() { 0.0 } else { *target + slope };
                    }
                    let best_known = |output: usize| match measured[output] {
                        unmeasured if unmeasured.is_nan() => advantages[output],
                        advantage => advantage,
                    };
                    add_policy_gradient(probabilities, best_known, correction, gradient);
                }
                loss
            })
        };
        let (buffer, steps) = (&self.buffer, settings.steps);
        let (advantage, strategy) = parallel::both(
            || self.advantage.fit_buffer(iteration, 2, buffer, steps, &advantage_loss),
            || self.strategy.fit_buffer(iteration, 3, buffer, steps, &strategy_loss),
        );
        Ok(Update { played, losses: vec![advantage, strategy] })
    }

    fn strategy(&self) -> Arc<Network> {
        self.strategy.frozen.clone()
    }

    fn start_from(&mut self, strategy: &Network) -> Result<()> {
        self.advantage.start_from(&strategy.scaled(ADVANTAGE_PER_LOGIT))?;
        self.strategy.start_from(strategy)
    }

    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>) {
        let networks = vec![("advantage", &mut self.advantage), ("strategy", &mut self.strategy)];
        (networks, vec![("buffer", &mut self.buffer)])
    }
}
