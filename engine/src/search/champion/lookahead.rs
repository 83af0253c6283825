//! What moves are worth where all see every move, by searching all worlds at once.
//!
//! A node is a sequence of moves, and holds the belief that the searcher would have after them. So
//! only the moves are sampled, and not the worlds. And when its turn comes again, the searcher
//! chooses by what it has learned meanwhile, where a rollout would keep to the prior.

use super::belief::Belief;
use super::choice::{Candidate, Greed, Sums};
use super::opponents::Opponents;
use super::thin;
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Turn};
use crate::nn::{Evaluation, Evaluator, merge_moves};
use crate::search::{Outlook, Settled};

/// A node keeps the worlds that have this chance, and a sample of the rest.
const WORLD_GRAIN: f64 = 0.12;
/// A reply that is less likely than this is left out, and so is a line that is less likely than that.
const RARE_REPLY: f64 = 4e-3;
const RARE_LINE: f64 = 0.02;
/// A search with more rollouts a pass than this is finer than all that.
const COARSE_ROLLOUTS: f64 = 12.0;
/// A path passes through all worlds, and so costs and tells as much as this many rollouts.
const ROLLOUTS_A_PATH: f64 = 4.0;
/// Bounds the stack, should a game go round in circles.
const DEEPEST: u32 = 300;

/// A world of the belief, some moves on.
struct Line<G: Game> {
    world: usize,
    state: G::State,
    chance: f64,
}

/// It grows as it is searched, so that later passes ask the models only what is new.
pub(super) struct Node<G: Game> {
    lines: Vec<Line<G>>,
    /// The lines that end with the next move of another seat.
    ended: Sums,
    /// If the searcher is to move: the settled moves that it may choose.
    choices: Option<Vec<Candidate>>,
    /// The moves after which the search goes on, with their chances.
    moves: Vec<(Action, f64)>,
    /// For another seat's moves: each line's part in those chances.
    parts: Vec<(Action, usize, f64)>,
    children: Vec<(Action, Node<G>)>,
}

/// How much of the search a node gets.
#[derive(Clone, Copy)]
struct Budget {
    /// The sequences of moves to follow from it. At least one always is.
    paths: f64,
    /// The chance that it is reached.
    reach: f64,
    depth: u32,
}

impl Budget {
    fn share(self, share: f64) -> Self {
        Self { paths: self.paths * share, reach: self.reach * share, ..self }
    }
}

impl<G: Game> Node<G> {
    fn new(lines: Vec<Line<G>>) -> Self {
        let (ended, choices, moves, parts, children) = Default::default();
        Self { lines, ended, choices, moves, parts, children }
    }

    /// The searcher's present decision.
    pub fn root(belief: &Belief<G>) -> Self {
        let worlds = belief.possibilities.iter().enumerate();
        let lines =
            worlds.map(|(world, it)| Line { world, state: it.state.clone(), chance: it.chance });
        Self { choices: Some(Vec::new()), ..Self::new(lines.collect()) }
    }

    /// The exact value of a move of the searcher's that needs no search.
    pub fn settled(&self, action: Action, outlook: &Outlook<G>) -> Option<Sums> {
        self.lines.iter().try_fold(Sums::default(), |sums, line| {
            Some(sums.plus(Sums::of(line.chance, outlook(&line.state, action)?)))
        })
    }

    /// The belief after `action`.
    fn lines_after(&self, game: &G, action: Action, grain: f64, rng: &mut Rng) -> Vec<Line<G>> {
        let mut kept: Vec<(usize, f64)> = match self.choices {
            Some(_) => self.lines.iter().map(|line| line.chance).enumerate().collect(),
            None => {
                let parts = self.parts.iter().filter(|part| part.0 == action);
                parts.map(|&(_, line, chance)| (line, chance)).collect()
            }
        };
        sample(&mut kept, grain, rng);
        let line = |(index, chance): (usize, f64)| {
            let mut state = self.lines[index].state.clone();
            game.apply(&mut state, action);
            Line { world: self.lines[index].world, state, chance }
        };
        kept.into_iter().map(line).collect()
    }
}

/// Turns weights into shares of their sum, and keeps a sample of those below `grain`.
fn sample<T>(items: &mut Vec<(T, f64)>, grain: f64, rng: &mut Rng) {
    let normalise = |items: &mut Vec<(T, f64)>| {
        let whole: f64 = items.iter().map(|item| item.1).sum();
        items.iter_mut().for_each(|item| item.1 /= whole);
    };
    normalise(items);
    thin(items, grain.min(1.0), rng);
    normalise(items);
}

pub(super) struct Lookahead<'a, G: Game> {
    pub game: &'a G,
    pub belief: &'a Belief<G>,
    pub opponents: &'a mut Opponents<G>,
    pub prior: &'a mut Evaluator<G>,
    pub outlook: &'a Outlook<G>,
    pub greed: Greed,
    /// What each move's estimate may cost.
    pub rollouts: f64,
}

impl<G: Game> Lookahead<'_, G> {
    /// An estimate of each move's value. All meet the same luck.
    pub fn values(&mut self, root: &mut Node<G>, moves: &[Action], rng: &mut Rng) -> Vec<Sums> {
        let (seed, budget) =
            (rng.bits(), Budget { paths: self.rollouts / ROLLOUTS_A_PATH, reach: 1.0, depth: 0 });
        let value = |&action: &Action| {
            root.settled(action, self.outlook).unwrap_or_else(|| {
                Sums::of(1.0, self.value_after(root, action, budget, &mut Rng::new(seed)))
            })
        };
        moves.iter().map(value).collect()
    }

    /// What is left out or sampled shrinks as the effort grows, so that the values become exact.
    fn coarseness(&self) -> f64 {
        (COARSE_ROLLOUTS / self.rollouts).sqrt().min(1.0)
    }

    fn value_after(
        &mut self,
        node: &mut Node<G>,
        action: Action,
        budget: Budget,
        rng: &mut Rng,
    ) -> Settled {
        // Drawn in any case, so that the paths do not depend on what has been grown.
        let seed = rng.bits();
        let place = node.children.iter().position(|child| child.0 == action).unwrap_or_else(|| {
            let grain = WORLD_GRAIN * self.coarseness();
            let lines = node.lines_after(self.game, action, grain, &mut Rng::new(seed));
            node.children.push((action, self.grow(lines)));
            node.children.len() - 1
        });
        let budget = Budget { depth: budget.depth + 1, ..budget };
        self.value(&mut node.children[place].1, budget, rng)
    }

    fn value(&mut self, node: &mut Node<G>, budget: Budget, rng: &mut Rng) -> Settled {
        let going_on: f64 = node.moves.iter().map(|it| it.1).sum();
        // The searcher may well make a move that its prior seldom would.
        let budget = budget.share(if node.choices.is_some() { 1.0 } else { going_on });
        let is_rare = budget.reach < RARE_LINE * self.coarseness() && node.ended.weight > 0.0;
        let mut moves = node.moves.clone();
        if is_rare || budget.depth > DEEPEST || job::cancelled() {
            moves.clear();
        }
        sample(&mut moves, 1.0 / budget.paths, rng);
        let mut followed = Vec::new();
        for (action, share) in moves {
            let value = self.value_after(node, action, budget.share(share), rng);
            followed.push((action, going_on * share, value));
        }
        let Some(settled) = &node.choices else {
            let sums = followed.into_iter().map(|(_, chance, value)| Sums::of(chance, value));
            return sums.fold(node.ended, Sums::plus).mean();
        };
        let candidate = |(action, usual, value)| {
            let estimates = vec![Sums::of(1.0, value)];
            Candidate { action, usual, estimates }
        };
        let mut choices = settled.clone();
        choices.extend(followed.into_iter().map(candidate));
        let weighed = choices.iter().zip(self.greed.probabilities(&choices));
        let sums = weighed.map(|(choice, chance)| Sums::of(chance, choice.estimates[0].mean()));
        sums.fold(Sums::default(), Sums::plus).mean()
    }

    /// Lists what may happen next.
    fn grow(&mut self, lines: Vec<Line<G>>) -> Node<G> {
        let (game, searcher, mut node) = (self.game, self.belief.searcher, Node::new(lines));
        if node.lines.first().is_some_and(|line| game.turn(&line.state) == Turn::Seat(searcher)) {
            self.list_choices(&mut node);
            return node;
        }
        let (mut replies, rare) = (Vec::new(), RARE_REPLY * self.coarseness());
        for (index, Line { world, state, chance }) in node.lines.iter().enumerate() {
            match game.turn(state) {
                Turn::Over => {
                    let end = Sums::of_payoff(*chance, game.payoff(state, searcher));
                    node.ended = node.ended.plus(end);
                }
                Turn::Chance => list_outcomes(game, state, &mut replies),
                Turn::Seat(seat) => {
                    let likeness = self.belief.possibilities[*world].likeness.of(seat);
                    self.opponents.list_replies(&game.view(state, seat), likeness, &mut replies);
                    replies.retain(|reply| reply.1 >= rare);
                }
            }
            for (action, probability) in replies.drain(..) {
                match (self.outlook)(state, action) {
                    Some(end) => node.ended = node.ended.plus(Sums::of(chance * probability, end)),
                    None => node.parts.push((action, index, chance * probability)),
                }
            }
        }
        node.moves = node.parts.iter().map(|&(action, _, chance)| (action, chance)).collect();
        merge_moves(&mut node.moves);
        node
    }

    fn list_choices(&mut self, node: &mut Node<G>) {
        let view = self.game.view(&node.lines[0].state, self.belief.searcher);
        let (mut prior, mut legal, mut settled) = (Evaluation::default(), Vec::new(), Vec::new());
        self.prior.evaluate_into(&view, &mut prior);
        self.game.legal_actions(&view, &mut legal);
        for action in legal {
            if let Some(sums) = node.settled(action, self.outlook) {
                let usual = prior.probability(action);
                settled.push(Candidate { action, usual, estimates: vec![sums] });
            }
        }
        prior.moves.retain(|open| settled.iter().all(|it| it.action != open.0));
        (node.choices, node.moves) = (Some(settled), prior.moves);
    }
}

fn list_outcomes<G: Game>(game: &G, state: &G::State, replies: &mut Vec<(Action, f64)>) {
    let mut outcomes = Vec::new();
    game.chance_outcomes(state, &mut outcomes);
    let whole: f64 = outcomes.iter().map(|outcome| f64::from(outcome.1)).sum();
    replies.extend(outcomes.iter().map(|&(outcome, ways)| (outcome, f64::from(ways) / whole)));
}
