//! The policy gradient's samples, and their advantages.
//!
//! Returns follow expected SARSA(lambda) over a seat's own decisions in an episode. With a critic
//! that does not rate moves, that is generalised advantage estimation.

use std::sync::Arc;

use super::Role;
use crate::base::error::Result;
use crate::game::{Action, MAX_SEATS, Seat};
use crate::nn::{Features, Network, Scratch};
use crate::train::fit::Rows;
use crate::train::learners::Sizes;
use crate::train::selfplay::{Choice, Iteration, Occupant, Playout, Quota, Recorder, Seating};

/// The parts of a row, in their order.
pub(super) struct Sample<'a> {
    pub inputs: &'a [f32],
    pub hidden: &'a [f32],
    /// The log-probability of each output when it was played, or NaN if it was not open.
    pub before: &'a [f32],
    /// How much better the critic found each output than the policy's mean.
    pub ratings: &'a [f32],
    pub played: usize,
    /// How much better the move turned out than the critic expected.
    pub surprise: f32,
    /// What the critic should have expected.
    pub target: f32,
}

impl<'a> Sample<'a> {
    fn width(sizes: Sizes) -> usize {
        sizes.inputs + sizes.hidden_inputs + 2 * sizes.outputs + 3
    }

    #[inline]
    pub fn of(row: &'a [f32], sizes: Sizes) -> Self {
        let (inputs, rest) = row.split_at(sizes.inputs);
        let (hidden, rest) = rest.split_at(sizes.hidden_inputs);
        let (before, rest) = rest.split_at(sizes.outputs);
        let (ratings, rest) = rest.split_at(sizes.outputs);
        let (played, surprise, target) = (rest[0] as usize, rest[1], rest[2]);
        Self { inputs, hidden, before, ratings, played, surprise, target }
    }
}

/// What the critic expected of a decision.
#[derive(Clone, Copy)]
struct Estimate {
    /// Before the move was drawn.
    value: f32,
    /// What the move that was drawn adds to that.
    rating: f32,
}

impl Estimate {
    /// What the seat's decision before this one is to expect, if this one's return is `target`.
    fn backed_up(self, target: f32, lambda: f32) -> f32 {
        lambda * (target - self.rating) + (1.0 - lambda) * self.value
    }
}

/// A decision whose episode has not ended.
struct Waiting {
    seat: Seat,
    role: Role,
    row: usize,
    action: Action,
    estimate: Estimate,
}

/// Records decisions, and completes their rows when the episode ends. Arrays go by [`Role`].
pub(super) struct Tracker<'a, G: Features> {
    iteration: &'a Iteration<'a, G>,
    sizes: Sizes,
    critics: &'a [Arc<Network>; 2],
    rows: [Rows; 2],
    waiting: Vec<Waiting>,
    scratch: Scratch,
}

impl<'a, G: Features> Tracker<'a, G> {
    pub fn new(
        iteration: &'a Iteration<'a, G>,
        sizes: Sizes,
        critics: &'a [Arc<Network>; 2],
        quota: Quota,
    ) -> Self {
        let width = Sample::width(sizes);
        let rows = [Rows::with_room(width, quota.samples), Rows::new(width)];
        Self { iteration, sizes, critics, rows, waiting: Vec::new(), scratch: Scratch::default() }
    }

    pub fn rows(&self, role: Role) -> impl Iterator<Item = &[f32]> {
        self.rows[role as usize].iter()
    }
}

impl<G: Features> Recorder for Tracker<'_, G> {
    type Game = G;

    fn decision(
        &mut self,
        seating: &mut Seating<G>,
        playout: &Playout<G>,
        choice: Choice,
    ) -> Result<()> {
        let Choice { seat, action, output } = choice;
        let exploits = seating.line_up[seat] == Occupant::Exploiter;
        let role = if exploits { Role::Exploiter } else { Role::Learner };
        let (rows, critic) = (&mut self.rows[role as usize], &self.critics[role as usize]);
        let (row, decision) = (rows.len(), &seating.decision);
        let hidden = &mut rows.push(&decision.features)[..self.sizes.hidden_inputs];
        seating.game.encode_hidden(playout.state(), seat, hidden);

        let (seen, rest) = rows.row_mut(row).split_at_mut(critic.inputs());
        let (before, rest) = rest.split_at_mut(self.sizes.outputs);
        let (ratings, rest) = rest.split_at_mut(self.sizes.outputs);
        rest[0] = output as f32;
        before.fill(f32::NAN);
        for (index, _) in decision.open() {
            before[index] = libm::logf(decision.probabilities[index].max(f32::MIN_POSITIVE));
        }
        let (common, by_move) = critic.forward(seen, &mut self.scratch).split_at(1);
        let mean: f32 = by_move.iter().zip(&decision.probabilities).map(|(x, p)| x * p).sum();
        ratings.iter_mut().zip(by_move).for_each(|(rating, estimate)| *rating = estimate - mean);

        let estimate = Estimate { value: common[0] + mean, rating: ratings[output] };
        self.waiting.push(Waiting { seat, role, row, action, estimate });
        Ok(())
    }

    fn end_episode(&mut self, game: &G, end: &G::State) -> Result<()> {
        let lambda = self.iteration.config.policy_gradient.lambda as f32;
        // By seat: what its next decision's estimate adds to the plain outcome.
        let mut corrections = [0.0; MAX_SEATS];
        for Waiting { seat, role, row, action, estimate } in self.waiting.drain(..).rev() {
            let reward = self.iteration.reward(game, end, seat, action)?;
            let target = reward + corrections[seat];
            corrections[seat] = estimate.backed_up(target, lambda) - reward;
            if let [.., surprise, target_slot] = self.rows[role as usize].row_mut(row) {
                (*surprise, *target_slot) = (target - estimate.value - estimate.rating, target);
            }
        }
        Ok(())
    }

    fn stores(&mut self) -> Vec<&mut Rows> {
        self.rows.iter_mut().collect()
    }

    fn samples(&self) -> usize {
        self.rows[Role::Learner as usize].len()
    }

    fn bytes(&self) -> usize {
        self.rows.iter().map(Rows::bytes).sum()
    }
}

#[test]
fn a_return_is_the_discounted_sum_of_expected_sarsa_errors() {
    let (reward, lambda) = (1.0, 0.4f32);
    let steps = [(0.1, 0.3), (-0.2, 0.05), (0.5, -0.4), (0.25, 0.1)];
    let estimates = steps.map(|(value, rating)| Estimate { value, rating });
    let found = estimates[1..].iter().rfold(reward, |target, next| next.backed_up(target, lambda));

    let expected_of = |step: usize| steps[step].0 + steps[step].1;
    let error = |step: usize| steps.get(step + 1).map_or(reward, |next| next.0) - expected_of(step);
    let errors: f32 = (0..steps.len()).map(|step| lambda.powi(step as i32) * error(step)).sum();
    assert!((found - (expected_of(0) + errors)).abs() < 1e-6);
}
