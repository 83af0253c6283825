//! One simulation: down the tree, on to a value, and back up.

use super::config::Config;
use super::tree::{Edge, Node, Scores, Selection, Tree};
use crate::base::job::{self, Job};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat, Turn, faults};
use crate::nn::{Evaluation, Evaluator};

/// The share of the priors that is spread evenly, so that the search can find what a network missed.
/// Where something is hidden, what it finds may only be a quirk of the network as an opponent.
const EVEN_SHARE: f64 = 0.3;
const EVEN_SHARE_IF_HIDDEN: f64 = 0.01;
/// Asking a network costs about as much as this many steps of the rules.
const EVALUATION_WORK: u64 = 2;
/// A tree this large stops growing, so that a long search fits in memory.
const MOST_NODES: usize = 2_000_000;

/// A search's tree, with what it takes to grow it.
pub(super) struct Simulator<G: Game> {
    pub tree: Tree,
    /// Steps of the rules so far.
    pub work: u64,
    /// How the other seats play, if they do not search for themselves.
    pub others: Option<Evaluator<G>>,
    /// Whether a result that needs no luck is certain, because nothing is hidden.
    pub proves: bool,
    prior: Option<Evaluator<G>>,
    has_values: bool,
    selection: Selection,
    is_duel: bool,
    is_open: bool,
    path: Vec<Link>,
    legal: Vec<Action>,
    evaluation: Evaluation,
}

/// An edge that a simulation took.
struct Link {
    node: usize,
    edge: usize,
    /// Whether it led straight to the next link, or to the end.
    is_direct: bool,
}

impl<G: Game> Simulator<G> {
    pub fn new(config: &Config<G>) -> Self {
        Self {
            tree: Tree::default(),
            work: 0,
            others: config.others.as_ref().map(|others| others.make()),
            proves: false,
            prior: config.prior.as_ref().map(|prior| prior.make()),
            has_values: config.has_values,
            selection: config.selection(),
            is_duel: config.survey.is_duel,
            is_open: config.survey.is_open,
            path: Vec::new(),
            legal: Vec::new(),
            evaluation: Evaluation::default(),
        }
    }

    pub fn select(&self, node: usize) -> usize {
        self.tree.nodes[node].select(self.selection)
    }

    /// The node of the searcher's `view`, with only the `legal` moves.
    pub fn root(&mut self, seat: Seat, view: &G::View, legal: &[Action], rng: &mut Rng) -> usize {
        let key = Tree::key(seat, view);
        let kept = self.tree.find(key).filter(|&at| self.tree.nodes[at].edges.len() == legal.len());
        kept.unwrap_or_else(|| {
            legal.clone_into(&mut self.legal);
            self.expand(key, seat, view, rng)
        })
    }

    /// Plays `state` on from the `first` edge of `root`, and returns the searcher's score.
    pub fn simulate(
        &mut self,
        game: &G,
        mut state: G::State,
        (root, first): (usize, usize),
        rng: &mut Rng,
    ) -> f64 {
        self.tree.simulations += 1;
        self.path.clear();
        let searcher = self.tree.nodes[root].mover;
        let (mut action, limit) = (self.follow(root, first), self.work + game.max_moves());
        let (scores, is_proven) = loop {
            game.apply(&mut state, action);
            self.work += 1;
            let mover = match game.turn(&state) {
                _ if self.work > limit || job::cancelled() => break (Scores::default(), false),
                Turn::Over => break (scores(game, &state), self.proves),
                Turn::Seat(mover) if mover == searcher || self.others.is_none() => mover,
                turn => {
                    self.path.last_mut().expect("it has the root").is_direct = false;
                    action = self.draw(game, &state, turn, searcher, rng).0;
                    continue;
                }
            };
            let view = game.view(&state, mover);
            let key = Tree::key(mover, &view);
            let Some(at) = self.tree.find(key) else {
                let value = (self.tree.nodes.len() < MOST_NODES).then(|| {
                    self.list_moves(game, &view);
                    let at = self.expand(key, mover, &view, rng);
                    self.tree.nodes[at].value
                });
                break (self.evaluate(game, state, value.flatten(), searcher, rng), false);
            };
            let node = &self.tree.nodes[at];
            if let Some(ends) = node.proven() {
                break (ends, self.proves);
            }
            if node.passed == self.tree.simulations {
                break (self.evaluate(game, state, node.value, searcher, rng), false);
            }
            action = self.follow(at, self.select(at));
        };
        self.back_up(scores, is_proven);
        scores[searcher]
    }

    fn follow(&mut self, node: usize, edge: usize) -> Action {
        self.path.push(Link { node, edge, is_direct: true });
        self.tree.nodes[node].passed = self.tree.simulations;
        self.tree.nodes[node].edges[edge].action
    }

    fn back_up(&mut self, scores: Scores, is_proven: bool) {
        let mut proven = is_proven.then_some(scores);
        for link in self.path.iter().rev() {
            let node = &mut self.tree.nodes[link.node];
            node.edges[link.edge].credit(scores[node.mover]);
            proven = proven.filter(|_| link.is_direct).and_then(|ends| {
                node.prove(link.edge, ends);
                node.proven()
            });
        }
    }

    /// Adds a node for the moves in `self.legal`, shuffled so that ties go by lot.
    fn expand(&mut self, key: u64, mover: Seat, view: &G::View, rng: &mut Rng) -> usize {
        rng.shuffle(&mut self.legal);
        let even = 1.0 / self.legal.len() as f64;
        let mut edges: Vec<_> = self.legal.iter().map(|&action| Edge::new(action, even)).collect();
        let mut value = None;
        if let Some(prior) = &mut self.prior {
            prior.evaluate_into(view, &mut self.evaluation);
            self.work += EVALUATION_WORK;
            let share = if self.is_open { EVEN_SHARE } else { EVEN_SHARE_IF_HIDDEN };
            for edge in &mut edges {
                let usual = self.evaluation.probability(edge.action);
                edge.prior = share * even + (1.0 - share) * usual;
            }
            value = self.evaluation.value.filter(|_| self.has_values);
        }
        let value = value.map(|value| value.clamp(-1.0, 1.0));
        self.tree.add(key, Node { mover, edges, value, proof: None, passed: 0 })
    }

    /// The scores to expect from a leaf, whose mover's value is `known` if a network gave it.
    ///
    /// Self-play in an open game meets few of the positions that a search does. So there, as in
    /// AlphaGo, a random rollout counts as much as the network.
    fn evaluate(
        &mut self,
        game: &G,
        state: G::State,
        known: Option<f64>,
        searcher: Seat,
        rng: &mut Rng,
    ) -> Scores {
        if known.is_none() || !self.is_open {
            return self.estimate(game, state, known, searcher, rng);
        }
        let valued = self.estimate(game, state.clone(), known, searcher, rng);
        let prior = self.prior.take();
        let played = self.estimate(game, state, None, searcher, rng);
        self.prior = prior;
        std::array::from_fn(|seat| (valued[seat] + played[seat]) / 2.0)
    }

    /// Plays on from a leaf, until the game ends or each seat on the path has a value. A value
    /// network speaks only for the seat to move, as `known` does at the leaf.
    fn estimate(
        &mut self,
        game: &G,
        mut state: G::State,
        mut known: Option<f64>,
        searcher: Seat,
        rng: &mut Rng,
    ) -> Scores {
        let mover_of = |link: &Link| self.tree.nodes[link.node].mover;
        let mut waiting = self.path.iter().fold(0u16, |seats, link| seats | 1 << mover_of(link));
        let mut found = Scores::default();
        for _ in (0..game.max_moves()).take_while(|_| !job::cancelled()) {
            let (turn, mut drawn) = (game.turn(&state), None);
            if turn == Turn::Over {
                return scores(game, &state);
            }
            let value = known
                .take()
                .or_else(|| drawn.insert(self.draw(game, &state, turn, searcher, rng)).1);
            if let (Turn::Seat(mover), Some(value)) = (turn, value) {
                if self.is_duel {
                    (found[mover], found[1 - mover]) = (value, -value);
                    break;
                }
                (found[mover], waiting) = (value, waiting & !(1 << mover));
                if waiting == 0 {
                    break;
                }
            }
            let (action, _) = drawn.unwrap_or_else(|| self.draw(game, &state, turn, searcher, rng));
            game.apply(&mut state, action);
            self.work += 1;
        }
        found
    }

    /// The next step outside the tree, and the mover's value if a network gave one.
    fn draw(
        &mut self,
        game: &G,
        state: &G::State,
        turn: Turn,
        searcher: Seat,
        rng: &mut Rng,
    ) -> (Action, Option<f64>) {
        let Turn::Seat(mover) = turn else { return (game.sample_chance(state, rng), None) };
        let view = game.view(state, mover);
        let others = self.others.as_mut().filter(|_| mover != searcher);
        let has_value = self.has_values && others.is_none();
        let Some(player) = others.or(self.prior.as_mut()) else {
            self.list_moves(game, &view);
            return (rng.choose(&self.legal), None);
        };
        player.evaluate_into(&view, &mut self.evaluation);
        self.work += EVALUATION_WORK;
        let Evaluation { moves, value } = &self.evaluation;
        let mut left = rng.unit();
        let drawn = moves.iter().find(|(_, chance)| {
            left -= chance;
            left < 0.0
        });
        let value = value.filter(|_| has_value).map(|value| value.clamp(-1.0, 1.0));
        (drawn.or(moves.last()).map_or(0, |drawn| drawn.0), value)
    }

    fn list_moves(&mut self, game: &G, view: &G::View) {
        self.legal.clear();
        game.legal_actions(view, &mut self.legal);
        if self.legal.is_empty() {
            // The job stops, but until it has, there must be a move to play.
            Job::current().fail(faults::no_legal_move(game, view));
            self.legal.push(0);
        }
    }
}

fn scores<G: Game>(game: &G, end: &G::State) -> Scores {
    std::array::from_fn(|seat| if seat < game.seats() { game.score(end, seat) } else { 0.0 })
}
