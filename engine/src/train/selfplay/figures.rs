//! What an iteration's self-play counts for `training.csv`.

use crate::nn::{Features, Summary};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(in crate::train) struct Figures {
    pub games: u64,
    pub samples: u64,
    /// For each of the game's statistics: the count, the sum and the sum of squares.
    sums: Vec<[f64; 3]>,
}

impl Figures {
    pub fn new<G: Features>() -> Self {
        Self { games: 0, samples: 0, sums: vec![[0.0; 3]; G::STATISTICS.len()] }
    }

    #[inline]
    pub(super) fn record(&mut self, statistic: usize, value: f64) {
        let [count, sum, squares] = &mut self.sums[statistic];
        (*count, *sum, *squares) = (*count + 1.0, *sum + value, *squares + value * value);
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.samples += other.samples;
        for (sum, more) in self.sums.iter_mut().flatten().zip(other.sums.iter().flatten()) {
            *sum += more;
        }
    }

    /// The game's statistics, or `None` for one that was never observed.
    pub fn statistics<G: Features>(&self) -> impl Iterator<Item = Option<f64>> {
        G::STATISTICS.iter().zip(&self.sums).map(|((_, summary), &[count, sum, squares])| {
            let mean = sum / count;
            (count > 0.0).then(|| match summary {
                Summary::Mean => mean,
                Summary::StandardDeviation => (squares / count - mean * mean).max(0.0).sqrt(),
            })
        })
    }
}
