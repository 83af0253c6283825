//! What moves are worth, by playing on from them.
//!
//! A line of play carries its probability as a weight. Lines heavier than a *grain* are all
//! followed, and the lighter ones are sampled, about one for each grain of weight. So a grain of
//! 1/20 costs at most about 20 rollouts, and a grain of 0 gives the exact value.

use super::belief::{Belief, Possibility};
use super::choice::Sums;
use super::opponents::Opponents;
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Seat, Turn};
use crate::nn::{Evaluation, Evaluator};
use crate::search::Determinize;

/// Lines lighter than this share of a grain are mostly dropped, and the rest weigh more for it.
const LIGHTEST: f64 = 0.3;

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
        count: f64,
    ) -> Self {
        let (lines, branches, evaluation) = Default::default();
        let grain = 1.0 / count.max(1.0);
        Self { game, searcher, opponents, prior, grain, lines, branches, evaluation }
    }

    /// An unbiased estimate of each move's value. All meet the same worlds and the same luck.
    pub fn values(&mut self, belief: &Belief<G>, moves: &[Action], rng: &mut Rng) -> Vec<Sums> {
        let mut worlds: Vec<_> = belief.possibilities.iter().map(|it| (it, it.chance)).collect();
        thin(&mut worlds, self.grain, rng);
        let seed = rng.bits();
        let value = |&action: &Action| {
            let each = (0..).zip(&worlds).map(|(index, &(world, weight))| {
                let (state, rng) = (world.state.clone(), Rng::stream(seed, &[index]));
                self.lines.push(Line { state, weight, pending: Some(action), steps: 0, rng });
                self.follow_lines(world)
            });
            each.fold(Sums::default(), Sums::plus)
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
                return Sums::of_payoff(line.weight, game.payoff(&line.state, searcher));
            }
            Turn::Chance => {
                self.list_outcomes(line);
                return Sums::default();
            }
            Turn::Seat(seat) if seat != searcher => {
                let view = game.view(&line.state, seat);
                self.opponents.list_replies(&view, world.likeness.of(seat), &mut self.branches);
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
        self.branches.iter_mut().for_each(|(_, weight)| *weight *= line.weight);
        Sums::default()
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
}
