//! The advantage learner.
//!
//! An advantage network estimates how much better each move is than the current strategy. A policy
//! rule turns advantages into probabilities. A strategy network is fitted to those, and plays.
//!
//! A sample holds the inputs, a target for each output, and a mask: 0 where open, else NaN.

use std::sync::Arc;

use burn::tensor::Device;

use super::super::config::{Config, Rule, Targets};
use super::super::fit::losses::{cross_entropy, squared_error};
use super::super::fit::{Buffer, Replacement, Rows};
use super::super::selfplay::{Brains, Iteration, Recorder, Table};
use super::{Learner, Lesson, Named, SCRATCH, Sizes, Trained, timed};
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Seat};
use crate::nn::{Decision, Network, PolicyRule, Trainable};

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
    pub fn new(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Self {
        Self {
            sizes,
            advantage: Trained::over_moves(config, sizes, device, rng),
            strategy: Trained::over_moves(config, sizes, device, rng),
            buffer: Buffer::new(row_width(sizes), config.advantage.buffer, Replacement::Random),
        }
    }
}

impl<G: Trainable> Learner<G> for AdvantageLearner {
    fn losses(&self) -> [&'static str; 2] {
        ["advantage_loss", "strategy_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Lesson> {
        let (settings, sizes) = (&iteration.config.advantage, self.sizes);
        let brains =
            Brains { learner: (&self.strategy.frozen, PolicyRule::Softmax), exploiter: None };
        let recorder = |wanted| Measurer {
            iteration,
            sizes,
            rows: Rows::with_room(row_width(sizes), wanted),
            waiting: Vec::new(),
            decision: Decision::default(),
        };
        let ((recorders, figures), playing) = timed(|| iteration.play(&brains, recorder))?;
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
        let strategy_loss = |row: &[f32], logits: &[f32], gradient: &mut [f32]| {
            let mask = &row[sizes.inputs + sizes.outputs..];
            SCRATCH.with_borrow_mut(|(scratch, targets)| {
                targets.resize(sizes.outputs, 0.0);
                let advantages = teacher.forward(&row[..sizes.inputs], scratch);
                rule.apply(advantages, |index| !mask[index].is_nan(), targets);
                targets.iter_mut().zip(mask).for_each(|(target, mask)| *target += mask);
                cross_entropy(logits, targets, 1.0, gradient)
            })
        };
        let source = (&self.buffer, settings.steps);
        let losses = rayon::join(
            || self.advantage.fit_buffer(iteration, 2, source, &advantage_loss),
            || self.strategy.fit_buffer(iteration, 3, source, &strategy_loss),
        );
        Ok(Lesson { figures, losses: losses.into(), playing })
    }

    fn strategy(&self) -> Arc<Network> {
        self.strategy.frozen.clone()
    }

    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>) {
        let networks = vec![("advantage", &mut self.advantage), ("strategy", &mut self.strategy)];
        (networks, vec![("buffer", &mut self.buffer)])
    }
}

/// Measures the targets of the advantage network.
struct Measurer<'a, G: Trainable> {
    iteration: &'a Iteration<'a, G>,
    sizes: Sizes,
    rows: Rows,
    /// Played moves whose reward is not known yet, in the order of the last rows.
    waiting: Vec<(Seat, usize, Action)>,
    decision: Decision,
}

impl<G: Trainable> Recorder<G> for Measurer<'_, G> {
    fn decision(
        &mut self,
        table: &mut Table<G>,
        state: &G::State,
        seat: Seat,
        output: usize,
    ) -> Result<()> {
        // Rollouts overwrite the table's decision, so this one is set aside.
        std::mem::swap(&mut self.decision, &mut table.decision);
        let decision = &self.decision;
        let rest = self.rows.push(&decision.features);
        rest.fill(f32::NAN);
        let (targets, mask) = rest.split_at_mut(self.sizes.outputs);
        decision.open().for_each(|(index, _)| mask[index] = 0.0);
        if self.iteration.config.advantage.targets == Targets::Played {
            self.waiting.extend(decision.moves[output].map(|action| (seat, output, action)));
            return Ok(());
        }
        // Every move meets the same luck, which takes noise out of their differences.
        let (luck, resumed) = (Rng::new(table.rng.bits()), table.rng.clone());
        let mut expected = 0.0;
        for (index, action) in decision.open() {
            table.rng = luck.clone();
            let end = table.roll_out(state, action)?;
            targets[index] = self.iteration.reward(table.game, &end, seat, action);
            expected += decision.probabilities[index] * targets[index];
        }
        table.rng = resumed;
        targets.iter_mut().for_each(|target| *target -= expected);
        Ok(())
    }

    fn end_episode(&mut self, table: &Table<G>, end: &G::State) {
        let first = self.rows.len() - self.waiting.len();
        for (row, (seat, output, action)) in (first..).zip(self.waiting.drain(..)) {
            let reward = self.iteration.reward(table.game, end, seat, action);
            self.rows.row_mut(row)[self.sizes.inputs + output] = reward;
        }
    }

    fn samples(&self) -> usize {
        self.rows.len()
    }
}
