//! A game in sequence form (von Stengel 1996, "Efficient computation of behavior strategies").
//!
//! A *sequence* is one seat's own moves so far. Inner nodes are not stored: a leaf keeps each seat's
//! sequence and its payoffs weighted by chance, so a pass over the tree is one pass over the leaves.
//!
//! A *row* holds a number for each legal move of one view, and a *profile* is all rows end to end.

use std::ops::Range;

use crate::game::Seat;

/// The sequence of a seat that has not moved yet.
pub(super) const EMPTY_SEQUENCE: u32 = 0;

/// A view, as reached by one sequence. In a game whose views forget, several sets share a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InformationSet {
    pub parent: u32,
    pub first_sequence: u32,
    pub row_start: u32,
    pub moves: u32,
}

impl InformationSet {
    /// The sequences that its moves make.
    #[inline]
    pub fn sequences(&self) -> Range<usize> {
        self.first_sequence as usize..(self.first_sequence + self.moves) as usize
    }

    #[inline]
    pub fn row(&self) -> Range<usize> {
        self.row_start as usize..(self.row_start + self.moves) as usize
    }
}

#[derive(Debug)]
pub(crate) struct SequenceForm {
    /// By seat, each after the set that leads to it.
    pub sets: Vec<Vec<InformationSet>>,
    /// By seat, the place of each of its rows in a profile.
    pub rows: Vec<Vec<Range<usize>>>,
    pub profile_len: usize,
    pub sequences: usize,
    /// By leaf, then by seat.
    pub leaf_sequences: Vec<u32>,
    /// By seat, then by leaf: the payoff times the probability of the leaf's chance outcomes.
    pub leaf_payoffs: Vec<Vec<f64>>,
    /// By leaf: the probability of its chance outcomes.
    pub leaf_chances: Vec<f64>,
}

impl SequenceForm {
    pub fn new(seats: usize) -> Self {
        Self {
            sets: vec![Vec::new(); seats],
            rows: vec![Vec::new(); seats],
            profile_len: 0,
            sequences: 1,
            leaf_sequences: Vec::new(),
            leaf_payoffs: vec![Vec::new(); seats],
            leaf_chances: Vec::new(),
        }
    }

    pub fn seats(&self) -> usize {
        self.sets.len()
    }

    /// For every sequence, the probability that its seat plays it under `profile`.
    pub fn reach(&self, profile: &[f64]) -> Vec<f64> {
        let mut reach = vec![1.0; self.sequences];
        (0..self.seats()).for_each(|seat| self.update_reach(seat, profile, &mut reach));
        reach
    }

    pub fn update_reach(&self, seat: Seat, profile: &[f64], reach: &mut [f64]) {
        for set in &self.sets[seat] {
            let before = reach[set.parent as usize];
            for (after, probability) in reach[set.sequences()].iter_mut().zip(&profile[set.row()]) {
                *after = before * probability;
            }
        }
    }

    /// Walks the sets of `seat` from the leaves up, and returns the value of the game to it.
    /// `choose` gets a set and its moves' counterfactual values, and returns the set's value.
    /// `values` is scratch space, one number a sequence.
    #[inline]
    pub fn back_up(
        &self,
        seat: Seat,
        reach: &[f64],
        values: &mut [f64],
        choose: impl FnMut(&InformationSet, &[f64]) -> f64,
    ) -> f64 {
        self.sum_leaves(seat, &self.leaf_payoffs[seat], reach, values);
        self.climb(seat, values, choose)
    }

    /// For each place in `profile`, what its seat can expect after that move if all play on by it.
    pub fn move_values(&self, profile: &[f64]) -> Vec<f64> {
        // Everyone trembles a little, so that a view which the policy never reaches has values too.
        let trembling: Vec<f64> = profile.iter().map(|probability| probability + 1e-9).collect();
        let (reach, mut scratch) = (self.reach(&trembling), vec![0.0; self.sequences]);
        let [mut payoffs, mut chances] = [(); 2].map(|()| vec![0.0; self.profile_len]);
        for seat in 0..self.seats() {
            for (leaves, sums) in
                [(&self.leaf_payoffs[seat], &mut payoffs), (&self.leaf_chances, &mut chances)]
            {
                self.sum_leaves(seat, leaves, &reach, &mut scratch);
                self.climb(seat, &mut scratch, |set, values| {
                    for (sum, value) in sums[set.row()].iter_mut().zip(values) {
                        *sum += reach[set.parent as usize] * value;
                    }
                    expectation(&profile[set.row()], values)
                });
            }
        }
        payoffs
            .iter()
            .zip(chances)
            .map(|(payoff, chance)| payoff / chance.max(f64::MIN_POSITIVE))
            .collect()
    }

    #[inline]
    fn climb(
        &self,
        seat: Seat,
        values: &mut [f64],
        mut choose: impl FnMut(&InformationSet, &[f64]) -> f64,
    ) -> f64 {
        for set in self.sets[seat].iter().rev() {
            values[set.parent as usize] += choose(set, &values[set.sequences()]);
        }
        values[EMPTY_SEQUENCE as usize]
    }

    /// Adds the counterfactual regrets of `seat` under `profile` to its rows of `regrets`.
    pub fn add_regrets(
        &self,
        seat: Seat,
        profile: &[f64],
        reach: &[f64],
        values: &mut [f64],
        regrets: &mut [f64],
    ) {
        self.back_up(seat, reach, values, |set, values| {
            let expected = expectation(&profile[set.row()], values);
            for (regret, value) in regrets[set.row()].iter_mut().zip(values) {
                *regret += value - expected;
            }
            expected
        });
    }

    /// Gives each sequence of `seat` the payoffs of its leaves, weighted by the others' reach.
    fn sum_leaves(&self, seat: Seat, payoffs: &[f64], reach: &[f64], values: &mut [f64]) {
        values.fill(0.0);
        if self.seats() == 2 {
            let (own, other) = (seat & 1, !seat & 1);
            for (leaf, payoff) in self.leaf_sequences.as_chunks::<2>().0.iter().zip(payoffs) {
                values[leaf[own] as usize] += payoff * reach[leaf[other] as usize];
            }
            return;
        }
        for (leaf, payoff) in self.leaf_sequences.chunks_exact(self.seats()).zip(payoffs) {
            let others = leaf[..seat].iter().chain(&leaf[seat + 1..]);
            let others_reach: f64 = others.map(|&sequence| reach[sequence as usize]).product();
            values[leaf[seat] as usize] += payoff * others_reach;
        }
    }
}

#[inline]
pub(super) fn expectation(probabilities: &[f64], values: &[f64]) -> f64 {
    probabilities.iter().zip(values).map(|(probability, value)| probability * value).sum()
}
