//! The positions that the learner met, whatever its method. They show how its policy moves, and
//! the value network is fitted to them.

use crate::game::Seat;
use crate::nn::{Decision, Network, Scratch, softmax};
use crate::train::{fit::Rows, parallel};

/// The policy's figures come from one position in this many.
const SURVEY_STRIDE: usize = 16;

/// A row holds the inputs, a flag for each open output, and the reward of the episode.
#[derive(serde::Serialize, serde::Deserialize)]
pub(in crate::train) struct Positions {
    pub rows: Rows,
    /// Whether every position is kept, or only those that [`PolicyStep::between`] reads.
    keeps_all: bool,
    met: usize,
    /// The seats of the last rows, whose episode has not ended.
    waiting: Vec<Seat>,
}

impl Positions {
    pub(super) fn new(network: &Network, keeps_all: bool) -> Self {
        let rows = Rows::new(network.inputs() + network.outputs() + 1);
        Self { rows, keeps_all, met: 0, waiting: Vec::new() }
    }

    #[inline]
    pub(super) fn meet(&mut self, decision: &Decision, seat: Seat) {
        if self.keeps_all || self.met.is_multiple_of(SURVEY_STRIDE) {
            let open = self.rows.push(&decision.features);
            decision.open().for_each(|(output, _)| open[output] = 1.0);
            self.waiting.push(seat);
        }
        self.met += 1;
    }

    pub(super) fn end_episode(&mut self, reward: impl Fn(Seat) -> f32) {
        let first = self.rows.len() - self.waiting.len();
        for (row, seat) in (first..).zip(self.waiting.drain(..)) {
            if let [.., slot] = self.rows.row_mut(row) {
                *slot = reward(seat);
            }
        }
    }

    fn surveyed(&self) -> impl Iterator<Item = &[f32]> {
        self.rows.iter().step_by(if self.keeps_all { SURVEY_STRIDE } else { 1 })
    }

    /// The policy's figures, summed over the surveyed positions.
    fn survey(&self, before: &Network, after: &Network) -> PolicyStep {
        let (mut scratch, mut sum) = (Scratch::default(), PolicyStep { entropy: 0.0, kl: 0.0 });
        let mut chances = vec![0.0; before.outputs()];
        let (mut old_logs, mut new_logs) = (Vec::new(), Vec::new());
        for row in self.surveyed() {
            let (inputs, flags) = row.split_at(before.inputs());
            let is_open = |output: usize| flags[output] > 0.0;
            for (network, logs) in [(before, &mut old_logs), (after, &mut new_logs)] {
                let logits = network.forward(inputs, &mut scratch);
                let normaliser = softmax(logits, is_open, &mut chances);
                let open = (0..logits.len()).filter(|&output| is_open(output));
                logs.extend(open.map(|output| f64::from(logits[output] - normaliser)));
            }
            for (old, new) in old_logs.drain(..).zip(new_logs.drain(..)) {
                sum.entropy -= libm::exp(new) * new;
                sum.kl += libm::exp(old) * (old - new);
            }
        }
        sum
    }
}

/// What an iteration did to the policy, in nats, as a mean over the positions that it met.
#[derive(Clone, Copy, Debug)]
pub(in crate::train) struct PolicyStep {
    /// How undecided the new policy is: 0 if it is sure of every move.
    pub entropy: f64,
    /// The Kullback-Leibler divergence KL(before || after): how far the policy moved.
    pub kl: f64,
}

impl PolicyStep {
    /// `None` if no position was met.
    pub fn between(before: &Network, after: &Network, positions: &[Positions]) -> Option<Self> {
        let sums = parallel::each(positions.len(), |chunk| positions[chunk].survey(before, after));
        let count = positions.iter().flat_map(Positions::surveyed).count() as f64;
        let mean = |figure: fn(&Self) -> f64| sums.iter().map(figure).sum::<f64>() / count;
        let (entropy, kl) = (mean(|sum| sum.entropy), mean(|sum| sum.kl));
        (count > 0.0).then(|| Self { entropy, kl: kl.max(0.0) })
    }
}
