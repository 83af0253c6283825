//! The loss of one sample, with its gradient with respect to the network's outputs.
//!
//! In targets and log-probabilities, NaN marks an output that is not open or was not measured.

use crate::nn::softmax;

/// The mean squared error over the outputs that have a target.
pub(crate) fn squared_error(
    outputs: &[f32],
    targets: &[f32],
    weight: f32,
    gradient: &mut [f32],
) -> f32 {
    let share = weight / targets.iter().filter(|target| !target.is_nan()).count() as f32;
    let mut loss = 0.0;
    for ((slope, output), target) in gradient.iter_mut().zip(outputs).zip(targets) {
        let error = if target.is_nan() { 0.0 } else { output - target };
        *slope = 2.0 * share * error;
        loss += share * error * error;
    }
    loss
}

/// The squared error of the first output plus, if there is one for each move, that of `played`.
pub(crate) fn played_error(
    outputs: &[f32],
    played: usize,
    target: f32,
    gradient: &mut [f32],
) -> f32 {
    let error = outputs[0] + outputs.get(1 + played).unwrap_or(&0.0) - target;
    gradient[0] = 2.0 * error;
    if let Some(slope) = gradient.get_mut(1 + played) {
        *slope = 2.0 * error;
    }
    error * error
}

/// The cross-entropy from target probabilities to the softmax over the open outputs.
pub(crate) fn cross_entropy(
    logits: &[f32],
    targets: &[f32],
    weight: f32,
    gradient: &mut [f32],
) -> f32 {
    let normaliser = softmax(logits, |index| !targets[index].is_nan(), gradient);
    let mut loss = 0.0;
    for ((slope, logit), target) in gradient.iter_mut().zip(logits).zip(targets) {
        if !target.is_nan() {
            *slope = weight * (*slope - target);
            loss -= weight * target * (logit - normaliser);
        }
    }
    loss
}

/// Adds the gradient of `weight` times the policy's expected advantage, negated, with respect to the
/// logits of its `probabilities`.
pub(crate) fn add_policy_gradient(
    probabilities: &[f32],
    advantage: impl Fn(usize) -> f32,
    weight: f32,
    gradient: &mut [f32],
) {
    let mean: f32 = probabilities.iter().enumerate().map(|(index, p)| p * advantage(index)).sum();
    for (index, (slope, probability)) in gradient.iter_mut().zip(probabilities).enumerate() {
        *slope -= weight * probability * (advantage(index) - mean);
    }
}

/// The cross-entropy from the `target` chance of a win to the one that `log_odds` gives.
pub(crate) fn log_loss(log_odds: f32, target: f32, slope: &mut f32) -> f32 {
    let mut gradient = [0.0; 2];
    let loss = cross_entropy(&[log_odds, 0.0], &[target, 1.0 - target], 1.0, &mut gradient);
    *slope = gradient[0];
    loss
}

/// The loss of magnetic mirror descent, with a uniform magnet, a moving one, and a clipped ratio.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MirrorDescent {
    /// The pull towards uniform play.
    pub temperature: f32,
    /// The weight of the mean negative log-probability. Unlike the pull of a magnet, its gradient
    /// does not vanish with a move's probability.
    pub barrier: f32,
    /// The pull towards the moving magnet.
    pub magnet: f32,
    /// The pull towards the policy that played.
    pub proximity: f32,
    pub clip: f32,
}

/// A move that was played, and what is known of the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move<'a> {
    /// The log-probabilities of the policy that played it.
    pub before: &'a [f32],
    /// A critic's advantage for every output.
    pub ratings: &'a [f32],
    pub output: usize,
    /// What the outcome adds to the rating of the one played.
    pub advantage: f32,
}

impl MirrorDescent {
    /// `magnet` holds the logits of the moving magnet.
    pub fn loss(self, logits: &[f32], magnet: &[f32], played: Move, gradient: &mut [f32]) -> f32 {
        let Move { before, ratings, output: played, advantage } = played;
        let normaliser = softmax(logits, |index| !before[index].is_nan(), gradient);
        let pull = |index: usize| {
            let now = logits[index] - normaliser;
            self.temperature * now
                + self.magnet * (now - magnet[index])
                + self.proximity * (now - before[index])
                - ratings[index]
        };
        let open = || (0..logits.len()).filter(|&index| !before[index].is_nan());
        let penalty: f32 = open().map(|index| gradient[index] * pull(index)).sum();
        let ratio = libm::expf(logits[played] - normaliser - before[played]);
        let (gain, clipped_gain) =
            (advantage * ratio, advantage * ratio.clamp(1.0 - self.clip, 1.0 + self.clip));
        let push = if gain <= clipped_gain { gain } else { 0.0 };
        let (lift, mut barrier) = (self.barrier / open().count() as f32, 0.0);
        for index in open() {
            gradient[index] =
                gradient[index] * (pull(index) - penalty + push + self.barrier) - lift;
            barrier += lift * (normaliser - logits[index]);
        }
        gradient[played] -= push;
        penalty + barrier - gain.min(clipped_gain)
    }
}
