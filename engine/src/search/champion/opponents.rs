//! Which model of an opponent each seat resembles, by Bayes' rule over its moves.

use crate::game::{Action, Game, Seat};
use crate::nn::{Evaluation, Evaluator, Evaluators, merge_moves};
use crate::search::SeenMove;

/// The prior chance that all opponents play alike, so that one seat's moves speak for the rest.
const ALL_ALIKE: f64 = 0.5;
/// A model has no say in a seat's replies if another fits the seat this many times better.
const OUTCLASSED: f64 = 10.0;

/// One way that an opponent may play.
#[derive(Clone)]
pub struct OpponentModel<G: Game> {
    pub(super) play: Evaluators<G>,
    /// The chance that an opponent plays so. A config's priors sum to 1.
    pub prior: f64,
    /// Added to the chance of every move that is seen, so that a surprise rules nothing out.
    smoothing: f64,
    edge: f64,
}

impl<G: Game> OpponentModel<G> {
    /// A player's very own probabilities.
    pub(super) fn exact(play: Evaluators<G>, prior: f64) -> Self {
        Self { play, prior, smoothing: 1e-9, edge: 0.0 }
    }

    /// A likeness, which will sometimes be surprised.
    pub fn rough(play: Evaluators<G>, prior: f64) -> Self {
        Self { play, prior, smoothing: 2e-3, edge: 0.0 }
    }

    /// Says how far the search outplays such an opponent, for [`crate::Determinize::outlook`]. The
    /// scale is the game's own, with 0 for an equal.
    pub fn with_edge(self, edge: f64) -> Self {
        Self { edge, ..self }
    }
}

/// The models, ready to be asked.
pub(super) struct Opponents<G: Game> {
    evaluators: Vec<Evaluator<G>>,
    smoothing: Vec<f64>,
    pub priors: Vec<f64>,
    pub edges: Vec<f64>,
    evaluation: Evaluation,
}

impl<G: Game> Opponents<G> {
    pub fn new(models: &[OpponentModel<G>]) -> Self {
        Self {
            evaluators: models.iter().map(|model| model.play.make()).collect(),
            smoothing: models.iter().map(|model| model.smoothing).collect(),
            priors: models.iter().map(|model| model.prior).collect(),
            edges: models.iter().map(|model| model.edge).collect(),
            evaluation: Evaluation::default(),
        }
    }

    pub fn watch_from(&mut self, seat: Seat) {
        self.evaluators.iter_mut().for_each(|evaluator| evaluator.watch_from(seat));
    }

    fn evaluate(&mut self, model: usize, view: &G::View) -> &Evaluation {
        self.evaluators[model].evaluate_into(view, &mut self.evaluation);
        &self.evaluation
    }

    /// Fills the empty `replies` with a seat's moves and their probabilities, by its `likeness`.
    pub fn list_replies(
        &mut self,
        view: &G::View,
        likeness: &[f64],
        replies: &mut Vec<(Action, f64)>,
    ) {
        let least = likeness.iter().copied().fold(0.0, f64::max) / OUTCLASSED;
        let whole: f64 = likeness.iter().filter(|&&share| share >= least).sum();
        for (model, share) in likeness.iter().enumerate().filter(|(_, share)| **share >= least) {
            let moves = &self.evaluate(model, view).moves;
            replies.extend(moves.iter().map(|&(action, p)| (action, p * share / whole)));
        }
        if whole > least * OUTCLASSED {
            merge_moves(replies);
        }
    }

    /// The logarithm of the chance that a player like `model` makes the move `seen`.
    pub fn log_likelihood(&mut self, model: usize, seen: &SeenMove<G>) -> f64 {
        let smoothing = self.smoothing[model];
        libm::log(self.evaluate(model, &seen.view).probability(seen.action) + smoothing)
    }
}

/// A number for each seat and model.
#[derive(Clone, Debug, Default)]
pub(super) struct BySeat {
    models: usize,
    values: Vec<f64>,
}

impl BySeat {
    pub fn zeros(seats: usize, models: usize) -> Self {
        Self { models, values: vec![0.0; seats * models] }
    }

    pub fn of(&self, seat: Seat) -> &[f64] {
        &self.values[seat * self.models..][..self.models]
    }

    pub fn of_mut(&mut self, seat: Seat) -> &mut [f64] {
        &mut self.values[seat * self.models..][..self.models]
    }

    /// The greatest number that any seat has for `model`.
    pub fn highest(&self, model: usize) -> f64 {
        self.values[model..].iter().step_by(self.models).copied().fold(f64::MIN, f64::max)
    }
}

/// What follows from the log-likelihoods of each seat's moves under each model.
pub(super) struct Posterior {
    /// The logarithm of the chance of all those moves.
    pub log_likelihood: f64,
    /// The chance that each seat plays like each model. The searcher's are 0.
    pub likeness: BySeat,
}

impl Posterior {
    /// Either all the opponents follow one model, or each has drawn its own.
    pub fn new(evidence: &BySeat, priors: &[f64], searcher: Seat) -> Self {
        let seats = evidence.values.len() / evidence.models;
        let opponents = || (0..seats).filter(|&seat| seat != searcher);
        let log_priors: Vec<f64> = priors.iter().map(|&prior| libm::log(prior)).collect();
        let mut likeness = BySeat::zeros(seats, priors.len());
        let (mut together, mut log_if_apart) = (log_priors.clone(), 0.0);
        for seat in opponents() {
            let own = likeness.of_mut(seat);
            for (model, &log_likelihood) in evidence.of(seat).iter().enumerate() {
                own[model] = log_priors[model] + log_likelihood;
                together[model] += log_likelihood;
            }
            log_if_apart += normalise_logs(own);
        }
        let mut cases = [
            libm::log(ALL_ALIKE) + normalise_logs(&mut together),
            libm::log(1.0 - ALL_ALIKE) + log_if_apart,
        ];
        let log_likelihood = normalise_logs(&mut cases);
        let [alike, apart] = cases;
        for seat in opponents() {
            for (own, shared) in likeness.of_mut(seat).iter_mut().zip(&together) {
                *own = alike * shared + apart * *own;
            }
        }
        Self { log_likelihood, likeness }
    }
}

/// Turns logarithms of weights into probabilities, and returns the logarithm of the weights' sum.
pub(crate) fn normalise_logs(values: &mut [f64]) -> f64 {
    let highest = values.iter().copied().fold(f64::MIN, f64::max);
    values.iter_mut().for_each(|value| *value = libm::exp(*value - highest));
    let sum: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
    highest + libm::log(sum)
}
