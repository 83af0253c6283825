//! Experts, each of which learns how the opponent's throw stands to one clue.

use super::forecast::{Forecast, normalised, softmax, surprise, tally, turned};
use crate::Throw;

/// How much of its counts each of a clue's experts keeps when it counts again.
const COUNTS_KEPT: [f32; 3] = [1.0, 0.96, 0.8];
/// What each starts from, for every throw.
const PRIOR_COUNT: f32 = 0.5;
const LEARNING_RATE: f32 = 0.02;
const SCORES_KEPT: f32 = 0.998;

/// A throw to measure the opponent's from, and which of some situations holds.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    anchor: Throw,
    situation: usize,
    situations: usize,
}

impl Clue {
    pub fn at(anchor: Throw) -> Self {
        Self { anchor, situation: 0, situations: 1 }
    }

    /// Tells situations apart by one more thing, which is in `case` out of `cases`.
    pub fn given(self, case: usize, cases: usize) -> Self {
        Self {
            situation: self.situation * cases + case,
            situations: self.situations * cases,
            ..self
        }
    }
}

/// What is known of one clue in one situation, by the steps from the anchor to the throw.
#[derive(Clone, Default)]
struct Cell {
    counts: [Forecast; COUNTS_KEPT.len()],
    scores: Forecast,
}

#[derive(Clone, Default)]
pub(super) struct Experts {
    cells: Vec<Cell>,
    /// Each clue's cell and anchor in this round.
    consulted: Vec<(usize, Throw)>,
    /// Each expert's forecast for this round.
    pub forecasts: Vec<Forecast>,
    /// The forecast of a logistic regression on all clues at once.
    pub joint: Forecast,
}

impl Experts {
    pub fn predict(&mut self, clues: &[Clue]) {
        if self.cells.is_empty() {
            self.cells.resize(clues.iter().map(|clue| clue.situations).sum(), Cell::default());
        }
        self.consulted.clear();
        self.forecasts.clear();
        let (mut first_cell, mut scores) = (0, [0.0; 3]);
        for clue in clues {
            let (cell, steps) = (&self.cells[first_cell + clue.situation], clue.anchor as usize);
            self.consulted.push((first_cell + clue.situation, clue.anchor));
            first_cell += clue.situations;
            let forecast = |counts: Forecast| normalised(counts.map(|count| count + PRIOR_COUNT));
            self.forecasts.extend(cell.counts.map(|counts| turned(forecast(counts), steps)));
            let own = turned(cell.scores, steps);
            scores = std::array::from_fn(|throw| scores[throw] + own[throw]);
        }
        self.joint = softmax(scores);
    }

    pub fn learn(&mut self, thrown: Throw) {
        let surprise = surprise(self.joint, thrown);
        for &(cell, anchor) in &self.consulted {
            let cell = &mut self.cells[cell];
            for (counts, kept) in cell.counts.iter_mut().zip(COUNTS_KEPT) {
                tally(counts, kept, thrown.steps_from(anchor));
            }
            for (score, slope) in cell.scores.iter_mut().zip(turned(surprise, 3 - anchor as usize))
            {
                *score = *score * SCORES_KEPT + LEARNING_RATE * slope;
            }
        }
    }
}
