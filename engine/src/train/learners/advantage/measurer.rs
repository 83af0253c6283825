//! Measuring the targets of the advantage network.
//!
//! The game itself shows what the move played is worth. Each other move is played out on a copy
//! of the game, with the same luck. Most of that time would go to moves that the strategy has all
//! but dropped, so these long shots can be tried only now and then.

use super::row_width;
use crate::base::error::Result;
use crate::nn::{Decision, Features};
use crate::train::config::Targets;
use crate::train::fit::Rows;
use crate::train::learners::Sizes;
use crate::train::selfplay::{Choice, Iteration, Playout, Quota, Recorder, Seating};

/// The strategy's expected reward, as a weighted mean over the moves that are no long shots.
#[derive(Clone, Copy, Default)]
struct Baseline {
    sum: f32,
    weight: f32,
}

impl Baseline {
    fn add(&mut self, weight: f32, reward: f32) {
        self.sum += weight * reward;
        self.weight += weight;
    }

    fn mean(self) -> f32 {
        if self.weight > 0.0 { self.sum / self.weight } else { 0.0 }
    }
}

/// A move whose episode has not ended.
struct Waiting {
    choice: Choice,
    /// The move's own weight in the baseline, which so far holds the others.
    weight: f32,
    baseline: Baseline,
}

pub(super) struct Measurer<'a, G: Features> {
    iteration: &'a Iteration<'a, G>,
    sizes: Sizes,
    pub rows: Rows,
    /// In the order of the last rows.
    waiting: Vec<Waiting>,
    decision: Decision,
}

impl<'a, G: Features> Measurer<'a, G> {
    pub fn new(iteration: &'a Iteration<'a, G>, sizes: Sizes, quota: Quota) -> Self {
        let rows = Rows::with_room(row_width(sizes), quota.samples);
        Self { iteration, sizes, rows, waiting: Vec::new(), decision: Decision::default() }
    }
}

impl<G: Features> Recorder for Measurer<'_, G> {
    type Game = G;

    fn decision(
        &mut self,
        seating: &mut Seating<G>,
        playout: &Playout<G>,
        choice: Choice,
    ) -> Result<()> {
        // Rollouts overwrite the seating's decision, so this one is set aside.
        std::mem::swap(&mut self.decision, &mut seating.decision);
        let (decision, settings) = (&self.decision, &self.iteration.config.advantage);
        let rest = self.rows.push(&decision.features);
        rest.fill(f32::NAN);
        let (targets, mask) = rest.split_at_mut(self.sizes.outputs);
        decision.open().for_each(|(output, _)| mask[output] = 0.0);

        let mut waiting = Waiting { choice, weight: 0.0, baseline: Baseline::default() };
        if settings.targets == Targets::Rollouts {
            let likeliest = decision.probabilities.iter().copied().fold(0.0, f32::max);
            let least = likeliest.min(settings.long_shot as f32);
            for (output, action) in decision.open() {
                let probability = decision.probabilities[output];
                let is_long_shot = probability < least;
                let weight = if is_long_shot { 0.0 } else { probability };
                if output == choice.output {
                    waiting.weight = weight;
                } else if !is_long_shot || seating.rng.chance(settings.long_shot_share) {
                    let end = seating.roll_out(playout, action)?;
                    targets[output] =
                        self.iteration.reward(seating.game, end.state(), choice.seat, action)?;
                    waiting.baseline.add(weight, targets[output]);
                }
            }
        }
        self.waiting.push(waiting);
        Ok(())
    }

    fn end_episode(&mut self, game: &G, end: &G::State) -> Result<()> {
        let first = self.rows.len() - self.waiting.len();
        for (row, Waiting { choice, weight, mut baseline }) in (first..).zip(self.waiting.drain(..))
        {
            let targets = &mut self.rows.row_mut(row)[self.sizes.inputs..][..self.sizes.outputs];
            targets[choice.output] =
                self.iteration.reward(game, end, choice.seat, choice.action)?;
            baseline.add(weight, targets[choice.output]);
            targets.iter_mut().for_each(|target| *target -= baseline.mean());
        }
        Ok(())
    }

    fn stores(&mut self) -> Vec<&mut Rows> {
        vec![&mut self.rows]
    }

    fn samples(&self) -> usize {
        self.rows.len()
    }

    fn bytes(&self) -> usize {
        self.rows.bytes()
    }
}
