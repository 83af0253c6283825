//! How likely each world is, given how the others have played.

use super::OpponentModel;
use super::opponents::{BySeat, Opponents, Posterior, normalise_logs};
use crate::base::job;
use crate::game::{Game, Seat};
use crate::nn::{Evaluation, Evaluator};
use crate::search::{Determinize, SeenMove, World, Worlds};

/// A model that no seat resembles more than this is not asked about the clues.
const RULED_OUT: f64 = 1e-4;
/// The prior chance that an opponent is the search's equal. It is high, so that a game begins near par.
const EQUAL: f64 = 0.9;
/// An equal is taken to draw this share of its moves from the search's prior, and the rest from the models.
const BY_PRIOR: f64 = 0.5;

/// A world, once its clues have been weighed.
pub(super) struct Possibility<G: Game> {
    pub state: G::State,
    pub chance: f64,
    /// The chance that each seat plays like each model, if this world is the true one.
    pub likeness: BySeat,
}

pub(super) struct Belief<G: Game> {
    pub searcher: Seat,
    pub possibilities: Vec<Possibility<G>>,
}

/// A clue, with its log-likelihood under those models that have been asked.
struct Weighed<G: Game> {
    clue: SeenMove<G>,
    log_likelihoods: Vec<Option<f64>>,
}

/// Forms beliefs. What it keeps between moves only saves work: a belief depends on the view alone.
pub(super) struct Inference<G: Game> {
    pub opponents: Opponents<G>,
    /// The searcher's seat, and the view up to which `revealed` has been read.
    read_up_to: Option<(Seat, G::View)>,
    /// The log-likelihoods of the moves whose views have come to light.
    revealed: BySeat,
    /// The same for an equal, by seat, and the prior that it mostly follows.
    as_equals: Vec<f64>,
    prior: Evaluator<G>,
    /// For each world of the last belief, its clues. The next belief mostly adds to them.
    weighed: Vec<Vec<Weighed<G>>>,
}

impl<G: Determinize> Inference<G> {
    pub fn new(models: &[OpponentModel<G>], prior: Evaluator<G>) -> Self {
        let (opponents, (revealed, as_equals, weighed)) =
            (Opponents::new(models), Default::default());
        Self { opponents, read_up_to: None, revealed, as_equals, prior, weighed }
    }

    pub fn believe(&mut self, game: &G, view: &G::View, found: Worlds<G>) -> Belief<G> {
        let Worlds { searcher, worlds } = found;
        self.catch_up(game, view, searcher);
        let so_far = Posterior::new(&self.revealed, &self.opponents.priors, searcher).likeness;
        let mut priors = self.opponents.priors.clone();
        for (model, prior) in priors.iter_mut().enumerate() {
            *prior *= f64::from(so_far.highest(model) > RULED_OUT);
        }

        self.weighed.resize_with(worlds.len(), Vec::new);
        let (mut possibilities, mut chances) = (Vec::new(), Vec::new());
        for (index, World { state, weight, clues }) in worlds.into_iter().enumerate() {
            let evidence = self.weigh(index, clues, &priors);
            let Posterior { log_likelihood, likeness } =
                Posterior::new(&evidence, &priors, searcher);
            chances.push(libm::log(weight) + log_likelihood);
            possibilities.push(Possibility { state, chance: 0.0, likeness });
            if job::cancelled() {
                break;
            }
        }
        normalise_logs(&mut chances);
        possibilities.iter_mut().zip(chances).for_each(|(world, chance)| world.chance = chance);
        Belief { searcher, possibilities }
    }

    /// How far the search outplays each seat, as of its last belief. It is likelier to win among
    /// players whom a model predicts than among its equals, of whom it has none.
    pub fn edges(&self, searcher: Seat) -> Vec<f64> {
        let Opponents { priors, edges, .. } = &self.opponents;
        let mut evidence = BySeat::zeros(self.as_equals.len(), priors.len() + 1);
        for (seat, &as_equal) in self.as_equals.iter().enumerate() {
            evidence.of_mut(seat).copy_from_slice(&[self.revealed.of(seat), &[as_equal]].concat());
        }
        let priors: Vec<_> = priors.iter().map(|it| it * (1.0 - EQUAL)).chain([EQUAL]).collect();
        let likeness = Posterior::new(&evidence, &priors, searcher).likeness;
        let edge =
            |seat| likeness.of(seat).iter().zip(edges).map(|(share, edge)| share * edge).sum();
        (0..self.as_equals.len()).map(edge).collect()
    }

    /// Judges the models by the moves that have come to light since the last view.
    fn catch_up(&mut self, game: &G, view: &G::View, searcher: Seat) {
        let models = self.opponents.priors.len();
        let earlier = self.read_up_to.replace((searcher, view.clone()));
        let earlier = earlier.filter(|(seat, _)| *seat == searcher);
        let news = earlier.and_then(|(_, earlier)| game.revealed(view, Some(&earlier)));
        let news = news.unwrap_or_else(|| {
            self.opponents.watch_from(searcher);
            self.weighed.clear();
            self.revealed = BySeat::zeros(game.seats(), models);
            self.as_equals = vec![0.0; game.seats()];
            game.revealed(view, None).unwrap_or_default()
        });
        for seen in news.iter().filter(|seen| models > 1 && seen.seat != searcher) {
            let (mut by_models, mut usual) = (0.0, Evaluation::default());
            for (model, sum) in self.revealed.of_mut(seen.seat).iter_mut().enumerate() {
                let log_likelihood = self.opponents.log_likelihood(model, seen);
                *sum += log_likelihood;
                by_models += self.opponents.priors[model] * libm::exp(log_likelihood);
            }
            if self.opponents.edges.iter().any(|&edge| edge != 0.0) {
                self.prior.evaluate_into(&seen.view, &mut usual);
                let chance =
                    BY_PRIOR * usual.probability(seen.action) + (1.0 - BY_PRIOR) * by_models;
                self.as_equals[seen.seat] += libm::log(chance);
            }
        }
    }

    /// The log-likelihoods of the revealed moves and of one world's `clues`, together.
    fn weigh(&mut self, world: usize, clues: Vec<SeenMove<G>>, priors: &[f64]) -> BySeat {
        let weighed = &mut self.weighed[world];
        let is_same = |(old, new): &(&Weighed<G>, &SeenMove<G>)| {
            old.clue.action == new.action && old.clue.view == new.view
        };
        let kept = weighed.iter().zip(&clues).take_while(is_same).count();
        weighed.truncate(kept);
        let unasked = |clue| Weighed { clue, log_likelihoods: vec![None; priors.len()] };
        weighed.extend(clues.into_iter().skip(kept).map(unasked));

        let mut evidence = self.revealed.clone();
        for Weighed { clue, log_likelihoods } in weighed {
            for model in (0..priors.len()).filter(|&model| priors[model] > 0.0) {
                evidence.of_mut(clue.seat)[model] += *log_likelihoods[model]
                    .get_or_insert_with(|| self.opponents.log_likelihood(model, clue));
            }
        }
        evidence
    }
}
