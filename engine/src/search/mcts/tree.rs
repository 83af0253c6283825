//! The statistics of a search. A node is the view of a seat to move, so a plan can depend only on
//! what its seat will know, and two ways to one position share what is learned of it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::{Action, MAX_SEATS, Seat};

/// A [score](crate::Game::score) for each seat.
pub(super) type Scores = [f64; MAX_SEATS];

/// More nodes than this are not kept for the next move.
const MOST_KEPT: usize = 200_000;

pub(super) struct Edge {
    pub action: Action,
    pub prior: f64,
    pub visits: u32,
    total: f64,
    /// How the game ends after it with best play, once that is proven.
    pub proven: Option<Box<Scores>>,
}

pub(super) struct Node {
    pub mover: Seat,
    pub edges: Vec<Edge>,
    /// What a value network expects for the mover.
    pub value: Option<f64>,
    /// The best edge, once that is proven. A win keeps its first proof, so play cannot go in circles.
    pub proof: Option<usize>,
    /// The last simulation that passed through it.
    pub passed: u64,
}

/// How a seat picks the move to try next.
#[derive(Clone, Copy)]
pub(super) enum Selection {
    /// UCB1 (Auer et al., 2002), with this constant.
    Uniform(f64),
    /// AlphaZero's rule, which explores by the priors.
    Guided(f64),
}

impl Edge {
    pub fn new(action: Action, prior: f64) -> Self {
        Self { action, prior, visits: 0, total: 0.0, proven: None }
    }

    pub fn credit(&mut self, score: f64) {
        self.visits += 1;
        self.total += score;
    }

    pub fn value(&self, mover: Seat) -> f64 {
        self.proven.as_ref().map_or(self.total / f64::from(self.visits.max(1)), |ends| ends[mover])
    }
}

impl Node {
    /// The edge with the highest upper confidence bound.
    pub fn select(&self, selection: Selection) -> usize {
        let visits = f64::from(self.edges.iter().map(|edge| edge.visits).sum::<u32>() + 1);
        let total: f64 = self.edges.iter().map(|edge| edge.total).sum();
        let (usual, log_visits) = ((total + self.value.unwrap_or(0.0)) / visits, libm::log(visits));
        let bound = |edge: &Edge| {
            let tried = f64::from(edge.visits);
            match (selection, &edge.proven) {
                (_, Some(ends)) if ends[self.mover] <= -1.0 => f64::MIN,
                (_, Some(ends)) => ends[self.mover],
                (Selection::Uniform(_), _) if edge.visits == 0 => f64::MAX,
                (Selection::Uniform(c), _) => edge.total / tried + c * (log_visits / tried).sqrt(),
                (Selection::Guided(c), _) => {
                    (edge.total + usual + c * edge.prior * visits.sqrt()) / (tried + 1.0)
                }
            }
        };
        best_of(self.edges.iter().map(bound))
    }

    /// Notes that the edge at `index` ends so (MCTS-Solver: Winands et al., 2008).
    pub fn prove(&mut self, index: usize, ends: Scores) {
        self.edges[index].proven = Some(Box::new(ends));
        if self.proof.is_some() {
            return;
        }
        if ends[self.mover] >= 1.0 {
            self.proof = Some(index);
        } else if self.edges.iter().all(|edge| edge.proven.is_some()) {
            // Among equals, the one that took longest to prove leaves the most room for a mistake.
            let worth = |edge: &Edge| (edge.value(self.mover), edge.visits);
            self.proof = Some(best_of(self.edges.iter().map(worth)));
        }
    }

    pub fn proven(&self) -> Option<Scores> {
        self.edges[self.proof?].proven.as_deref().copied()
    }

    /// The move to play: the most tried, unless a proof says otherwise.
    pub fn best(&self) -> usize {
        let is_lost = |edge: &Edge| edge.proven.is_some() && edge.value(self.mover) <= -1.0;
        let worth = |edge: &Edge| (!is_lost(edge), edge.visits, edge.value(self.mover));
        let most_tried = best_of(self.edges.iter().map(worth));
        let is_rival = |at: usize| at == most_tried || self.edges[at].proven.is_some();
        let value =
            |(at, edge): (usize, &Edge)| (is_rival(at), edge.value(self.mover), edge.visits);
        self.proof.unwrap_or_else(|| best_of(self.edges.iter().enumerate().map(value)))
    }
}

/// The place of the first of the greatest.
pub(super) fn best_of<T: PartialOrd>(values: impl Iterator<Item = T>) -> usize {
    let best = values.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |best| best.0)
}

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    places: HashMap<u64, usize>,
    /// The simulations so far.
    pub simulations: u64,
}

impl Tree {
    pub fn key(mover: Seat, view: &impl Hash) -> u64 {
        let mut hasher = DefaultHasher::new();
        (mover, view).hash(&mut hasher);
        hasher.finish()
    }

    pub fn find(&self, key: u64) -> Option<usize> {
        self.places.get(&key).copied()
    }

    pub fn add(&mut self, key: u64, node: Node) -> usize {
        self.places.insert(key, self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() > MOST_KEPT
    }
}
