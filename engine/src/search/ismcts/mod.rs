//! The `ismcts` of a game that says how the others play.
//!
//! Each simulation guesses the hidden parts of the game and plays it on. A node of the tree is a
//! view of the searching seat, so that seat's plan can depend only on what it will have seen.
//!
//! The other seats play [`Determinize::rollout_move`] on their own views, as in POMCP (Silver and Veness,
//! 2010). They keep no statistics: every guess shares what the searcher knows, so statistics would
//! teach them its hand, its role and its part of a simultaneous move.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::Determinize;
use crate::agent::{Agent, AgentKind, Factory, Forfeit, copies};
use crate::base::{error::Result, job, options::Options, rng::Rng};
use crate::game::{Action, Turn};

/// How a game's `ismcts` searches by default.
#[derive(Clone, Copy, Debug)]
pub struct IsmctsConfig {
    /// Playouts a move.
    pub simulations: u32,
    /// How often a later view is played by [`Determinize::rollout_move`] before the tree takes it
    /// over. Raise it when that policy is good, as trying every move at a rare view only adds noise.
    pub expand_after: u32,
}

/// The agent `ismcts`.
pub(crate) fn ismcts<G: Determinize>(
    game: &G,
    usual: IsmctsConfig,
    options: &mut Options,
) -> Result<Factory<G>> {
    let simulations =
        options.number("simulations", usual.simulations, 1..=1_000_000, "playouts a move")?;
    let exploration = options.number("exploration", 1.0, 0.0..=100.0, "the UCB1 constant")?;
    // The constant is for payoffs from -1 to 1.
    let (least, most) = game.payoff_range();
    let exploration = exploration * (most - least) / 2.0;
    Ok(copies(Ismcts {
        simulations,
        exploration,
        expand_after: usual.expand_after,
        ..Ismcts::default()
    }))
}

#[derive(Clone, Debug, Default)]
struct Node {
    visits: u32,
    /// Empty until the node is expanded.
    edges: Range<usize>,
}

#[derive(Clone, Debug)]
struct Edge {
    action: Action,
    visits: u32,
    total: f64,
}

impl Edge {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }
}

#[derive(Clone, Debug, Default)]
struct Ismcts {
    simulations: u32,
    exploration: f64,
    expand_after: u32,
    /// Keyed by the hash of the edge taken and the view that it led to.
    nodes: HashMap<u64, Node>,
    edges: Vec<Edge>,
    path: Vec<usize>,
    scratch: Vec<Action>,
    /// The chosen move's mean value, if there was a choice.
    expected: Option<f64>,
}

impl Ismcts {
    /// Adds an edge for each candidate, shuffled so that ties go by lot.
    fn expand<G: Determinize>(&mut self, game: &G, view: &G::View, rng: &mut Rng) -> Range<usize> {
        self.scratch.clear();
        game.candidates(view, &mut self.scratch);
        rng.shuffle(&mut self.scratch);
        let first = self.edges.len();
        self.edges.extend(self.scratch.iter().map(|&action| Edge {
            action,
            visits: 0,
            total: 0.0,
        }));
        first..self.edges.len()
    }

    /// The edge with the highest upper confidence bound.
    fn select(&self, edges: Range<usize>) -> usize {
        let visits: u32 = self.edges[edges.clone()].iter().map(|edge| edge.visits).sum();
        let log_visits = libm::log(f64::from(visits.max(1)));
        let bound = |index: usize| match &self.edges[index] {
            edge if edge.visits == 0 => f64::INFINITY,
            edge => edge.mean() + self.exploration * (log_visits / f64::from(edge.visits)).sqrt(),
        };
        let bounds = edges.map(|index| (index, bound(index)));
        bounds.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a view has a candidate").0
    }

    /// The tree's next edge at `view`, or `None` where the tree ends.
    fn descend<G: Determinize>(
        &mut self,
        game: &G,
        view: &G::View,
        rng: &mut Rng,
    ) -> Option<usize> {
        let mut hasher = DefaultHasher::new();
        (self.path.last(), view).hash(&mut hasher);
        let key = hasher.finish();
        let node = self.nodes.entry(key).or_default();
        node.visits += 1;
        let Node { visits, mut edges } = node.clone();
        if visits <= self.expand_after {
            return None;
        }
        if edges.is_empty() {
            edges = self.expand(game, view, rng);
            self.nodes.insert(key, Node { visits, edges: edges.clone() });
        }
        Some(self.select(edges))
    }

    /// Plays one guess on from the root edge `first`, and credits the edges that it took.
    fn simulate<G: Determinize>(
        &mut self,
        game: &G,
        mut state: G::State,
        first: usize,
        rng: &mut Rng,
    ) {
        let Turn::Seat(searcher) = game.turn(&state) else {
            unreachable!("a sampled state has its viewer to move")
        };
        self.path.clear();
        self.path.push(first);
        let (mut action, mut in_tree) = (self.edges[first].action, true);
        let mut steps_left = game.max_moves();
        let value = loop {
            steps_left = steps_left.saturating_sub(1);
            if steps_left == 0 {
                break 0.0;
            }
            game.apply(&mut state, action);
            if let Some(value) = game.early_value(&state, searcher) {
                break value;
            }
            action = match game.turn(&state) {
                Turn::Over => break game.payoff(&state, searcher),
                Turn::Chance => game.sample_chance(&state, rng),
                Turn::Seat(seat) => {
                    let view = game.view(&state, seat);
                    if in_tree && seat == searcher {
                        if let Some(edge) = self.descend(game, &view, rng) {
                            self.path.push(edge);
                            action = self.edges[edge].action;
                            continue;
                        }
                        in_tree = false;
                    }
                    self.scratch.clear();
                    game.rollout_move(&view, &mut self.scratch, rng)
                }
            };
        };
        for &edge in &self.path {
            self.edges[edge].visits += 1;
            self.edges[edge].total += value;
        }
    }
}

impl<G: Determinize> Agent<G> for Ismcts {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.nodes.clear();
        self.edges.clear();
        self.expected = None;
        let root = self.expand(game, view, rng);
        if root.len() == 1 {
            return Ok(self.edges[0].action);
        }
        let (seed, mut sample) = (rng.bits(), game.sampler(view));
        for _ in (0..self.simulations).take_while(|_| !job::cancelled()) {
            let first = self.select(root.clone());
            // Every move's nth simulation meets the same guess, so that luck cancels between them.
            let mut rng = Rng::stream(seed, &[u64::from(self.edges[first].visits)]);
            self.simulate(game, sample(&mut rng), first, &mut rng);
        }
        let best = self.edges[root]
            .iter()
            .max_by(|a, b| a.visits.cmp(&b.visits).then(a.mean().total_cmp(&b.mean())))
            .expect("a view has a candidate");
        self.expected = Some(best.mean());
        Ok(best.action)
    }

    fn explain(&self) -> Option<String> {
        self.expected.map(|value| format!("expects {value:+.2}"))
    }
}
