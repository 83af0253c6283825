//! What moves are worth, by playing on from them.
//!
//! A line of play carries its probability as a weight. Lines heavier than a *grain* are all
//! followed, and the lighter ones are sampled, about one for each grain of weight. So a grain of
//! 1/20 costs at most about 20 rollouts, and a grain of 0 gives the exact value.

use super::belief::{Belief, Possibility};
use super::opponents::Opponents;
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Seat, Turn};
use crate::nn::{Evaluation, Evaluator};
use crate::search::Determinize;

/// Lines lighter than this share of a grain are mostly dropped, and the rest weigh more for it.
const LIGHTEST: f64 = 0.3;
/// A model is left out of the rollouts if another fits the seat this many times better.
const OUTCLASSED: f64 = 10.0;

/// Keeps the items that weigh a `grain` or more, and an evenly spaced sample of the others, with
/// new weights. Every item's expected weight stays what it was.
pub fn thin<T>(items: &mut Vec<(T, f64)>, grain: f64, rng: &mut Rng) {
    let light: f64 = items.iter().map(|item| item.1).filter(|&weight| weight < grain).sum();
    let spacing = (light / (light / grain).round().max(1.0)).max(LIGHTEST * grain);
    let mut until_next = rng.unit() * spacing;
    items.retain_mut(|(_, weight)| {
        if *weight < grain {
            until_next -= std::mem::take(weight);
            while until_next < 0.0 {
                until_next += spacing;
                *weight += spacing;
            }
        }
        *weight > 0.0
    });
}

/// What a settled move means for the whole game: see [`Determinize::outlook`].
pub(super) type Outlook<'a, G> = &'a dyn Fn(&<G as Game>::State, Action, Seat) -> Option<f64>;

/// Weighted sums over lines of play that have ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    /// What the search goes by.
    pub reward: f64,
    /// The same, but with the whole game's payoff for each settled move.
    payoff: f64,
    weight: f64,
}

impl Sums {
    fn of(weight: f64, reward: f64, payoff: f64) -> Self {
        Self { reward: weight * reward, payoff: weight * payoff, weight }
    }

    fn plus(self, other: Self) -> Self {
        let (reward, payoff) = (self.reward + other.reward, self.payoff + other.payoff);
        Self { reward, payoff, weight: self.weight + other.weight }
    }

    /// Sampled weights sum to 1 only on average, so a plain sum could pass the greatest payoff.
    pub fn mean_payoff(self) -> f64 {
        if self.weight > 0.0 { self.payoff / self.weight } else { 0.0 }
    }
}

struct Line<G: Game> {
    state: G::State,
    weight: f64,
    /// The move that is being valued, until the searcher has made it.
    pending: Option<Action>,
    steps: u64,
    rng: Rng,
}

/// Plays on from the worlds of one belief.
pub(super) struct Rollouts<'a, G: Game> {
    game: &'a G,
    searcher: Seat,
    opponents: &'a mut Opponents<G>,
    prior: &'a mut Evaluator<G>,
    outlook: Outlook<'a, G>,
    grain: f64,
    lines: Vec<Line<G>>,
    /// What may happen next in the current line, with its weight.
    branches: Vec<(Action, f64)>,
    evaluation: Evaluation,
}

impl<'a, G: Determinize> Rollouts<'a, G> {
    pub fn new(
        game: &'a G,
        searcher: Seat,
        opponents: &'a mut Opponents<G>,
        prior: &'a mut Evaluator<G>,
        outlook: Outlook<'a, G>,
        count: f64,
    ) -> Self {
        let (lines, branches, evaluation) = Default::default();
        let grain = 1.0 / count.max(1.0);
        Self { game, searcher, opponents, prior, outlook, grain, lines, branches, evaluation }
    }

    /// An unbiased estimate of each move's value. All meet the same worlds and the same luck.
    pub fn values(&mut self, belief: &Belief<G>, moves: &[Action], rng: &mut Rng) -> Vec<Sums> {
        let mut worlds: Vec<_> = belief.possibilities.iter().map(|it| (it, it.chance)).collect();
        thin(&mut worlds, self.grain, rng);
        let seed = rng.bits();
        let value = |&action: &Action| {
            settled_value(self.game, belief, action, self.outlook).unwrap_or_else(|| {
                let each = (0..).zip(&worlds).map(|(index, &(world, weight))| {
                    let (state, rng) = (world.state.clone(), Rng::stream(seed, &[index]));
                    self.lines.push(Line { state, weight, pending: Some(action), steps: 0, rng });
                    self.follow_lines(world)
                });
                each.fold(Sums::default(), Sums::plus)
            })
        };
        moves.iter().map(value).collect()
    }

    /// The sum of the weighted rewards at the ends of the waiting lines.
    fn follow_lines(&mut self, world: &Possibility<G>) -> Sums {
        let (game, mut total) = (self.game, Sums::default());
        while let Some(mut line) = self.lines.pop() {
            while line.steps < game.max_moves() && !job::cancelled() {
                line.steps += 1;
                total = total.plus(self.branch(&mut line, world));
                thin(&mut self.branches, self.grain, &mut line.rng);
                let Some((&(action, weight), others)) = self.branches.split_first() else { break };
                for &(action, weight) in others {
                    let (mut state, rng) = (line.state.clone(), Rng::new(line.rng.bits()));
                    game.apply(&mut state, action);
                    self.lines.push(Line { state, weight, rng, ..line });
                }
                game.apply(&mut line.state, action);
                line.weight = weight;
            }
        }
        total
    }

    /// Lists the ways in which `line` goes on, and returns the weighted reward of those that end.
    fn branch(&mut self, line: &mut Line<G>, world: &Possibility<G>) -> Sums {
        let (game, searcher) = (self.game, self.searcher);
        self.branches.clear();
        match game.turn(&line.state) {
            Turn::Over => {
                let payoff = game.payoff(&line.state, searcher);
                return Sums::of(line.weight, payoff, payoff);
            }
            Turn::Chance => {
                self.list_outcomes(line);
                return Sums::default();
            }
            Turn::Seat(seat) if seat != searcher => {
                self.list_replies(&game.view(&line.state, seat), world.likeness.of(seat));
            }
            Turn::Seat(_) => match line.pending.take() {
                Some(action) => self.branches.push((action, 1.0)),
                None => {
                    let view = game.view(&line.state, searcher);
                    self.prior.evaluate_into(&view, &mut self.evaluation);
                    if let Some(value) = self.evaluation.value {
                        // A value network gives a share of the greatest gain or loss.
                        let (least, most) = game.payoff_range();
                        let (reward, weight) =
                            (line.weight * value * most.max(-least), line.weight);
                        return Sums { reward, payoff: reward, weight };
                    }
                    self.branches.extend(&self.evaluation.moves);
                }
            },
        }
        let mut ended = Sums::default();
        self.branches.retain_mut(|(action, weight)| {
            *weight *= line.weight;
            let Some(reward) = game.settle(&line.state, *action, searcher) else { return true };
            let payoff = (self.outlook)(&line.state, *action, searcher).unwrap_or(reward);
            ended = ended.plus(Sums::of(*weight, reward, payoff));
            false
        });
        ended
    }

    fn list_outcomes(&mut self, line: &mut Line<G>) {
        if line.weight < 2.0 * self.grain {
            let outcome = self.game.sample_chance(&line.state, &mut line.rng);
            return self.branches.push((outcome, line.weight));
        }
        let mut outcomes = Vec::new();
        self.game.chance_outcomes(&line.state, &mut outcomes);
        let share = line.weight / outcomes.iter().map(|outcome| f64::from(outcome.1)).sum::<f64>();
        let weighted = |&(outcome, ways): &(Action, u32)| (outcome, share * f64::from(ways));
        self.branches.extend(outcomes.iter().map(weighted));
    }

    /// An opponent's moves with their probabilities, over the models that it may resemble.
    fn list_replies(&mut self, view: &G::View, likeness: &[f64]) {
        let least = likeness.iter().copied().fold(0.0, f64::max) / OUTCLASSED;
        let whole: f64 = likeness.iter().filter(|&&share| share >= least).sum();
        for (model, share) in likeness.iter().enumerate().filter(|(_, share)| **share >= least) {
            let moves = &self.opponents.evaluate(model, view).moves;
            self.branches.extend(moves.iter().map(|&(action, p)| (action, p * share / whole)));
        }
        if whole > least * OUTCLASSED {
            crate::nn::merge_moves(&mut self.branches);
        }
    }
}

/// The exact value of a move that needs no rollout.
pub(super) fn settled_value<G: Determinize>(
    game: &G,
    belief: &Belief<G>,
    action: Action,
    outlook: Outlook<G>,
) -> Option<Sums> {
    belief.possibilities.iter().try_fold(
        Sums::default(),
        |sums, Possibility { state, chance, .. }| {
            let reward = game.settle(state, action, belief.searcher)?;
            let payoff = outlook(state, action, belief.searcher).unwrap_or(reward);
            Some(sums.plus(Sums::of(*chance, reward, payoff)))
        },
    )
}
