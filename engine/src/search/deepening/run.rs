//! The recursion of one search.

use std::time::Instant;

use arrayvec::ArrayVec;

use super::{Budget, WIN};
use crate::base::job;
use crate::game::Action;
use crate::search::alpha_beta::{INFINITY, MAX_ACTIONS, Moves, Tree};
use crate::search::table::{Bound, Entry, Transpositions};

/// From this depth up it pays to order moves by evaluating them.
const EVALUATE_TO_ORDER: u8 = 3;

/// Only a value strictly between these two need be exact.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

/// One search. Its methods return `None` once the budget is spent.
pub(super) struct Run<'a, T> {
    tree: &'a T,
    table: &'a mut Transpositions,
    nodes: u64,
    pub node_limit: u64,
    deadline: Option<Instant>,
    /// How often a value has rested on an unfinished game.
    pub estimates: u64,
    /// How much each move has cut off, for the searcher and for its opponent.
    history: [[i32; MAX_ACTIONS]; 2],
}

impl<'a, T: Tree> Run<'a, T> {
    /// It has no limit on nodes until one is set.
    pub fn new(tree: &'a T, table: &'a mut Transpositions, budget: Budget) -> Self {
        let deadline = budget.time.map(|time| Instant::now() + time);
        table.reset(budget.nodes);
        let history = [[0; MAX_ACTIONS]; 2];
        Self { tree, table, nodes: 0, node_limit: u64::MAX, deadline, estimates: 0, history }
    }

    /// Searches the root's moves, and brings each new best one to the front.
    pub fn iterate(&mut self, root: &T::Node, moves: &mut Moves, depth: u8) -> Option<i32> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let child = self.tree.child(root, moves[index]);
            let window = Window { alpha: best.max(-WIN), beta: WIN };
            let value = self.reply(&child, 1, depth - 1, window, index == 0)?;
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
            if best >= WIN {
                break;
            }
        }
        Some(best)
    }

    /// The value of moving to `child`. A later move is first only tested for being better.
    #[inline]
    pub fn reply(
        &mut self,
        child: &T::Node,
        side: usize,
        depth: u8,
        window: Window,
        is_first: bool,
    ) -> Option<i32> {
        let Window { alpha, beta } = window;
        self.nodes += 1;
        let is_over = self.tree.is_over(child);
        if is_over || depth == 0 {
            self.estimates += u64::from(!is_over);
            return Some(-self.tree.evaluate(child));
        }
        if !is_first && beta - alpha > 1 {
            let value =
                -self.visit(child, side, depth, Window { alpha: -alpha - 1, beta: -alpha })?;
            if value <= alpha || value >= beta {
                return Some(value);
            }
        }
        Some(-self.visit(child, side, depth, Window { alpha: -beta, beta: -alpha })?)
    }

    /// The value of an unfinished game if it lies inside the window, and otherwise a bound on it.
    fn visit(&mut self, node: &T::Node, side: usize, depth: u8, window: Window) -> Option<i32> {
        let Window { alpha, beta } = window;
        if self.nodes >= self.node_limit || (depth > 1 && self.is_late()) {
            return None;
        }
        let key = self.tree.key(node);
        let known = key.and_then(|key| self.table.get(key));
        if let Some(entry) = known.filter(|entry| entry.settles(depth, alpha, beta)) {
            self.estimates += u64::from(!entry.proven);
            return Some(entry.value);
        }
        let estimates = self.estimates;
        let mut waiting = self.ranked(node, side, depth, known.map(|entry| entry.best()));
        let (mut value, mut best) = (-INFINITY, 0);
        // Most nodes are cut off early, so picking the next best is quicker than sorting.
        while let Some(next) = (0..waiting.len()).max_by_key(|&index| waiting[index].0) {
            let action = waiting.swap_remove(next).1;
            let child = self.tree.child(node, action);
            let window = Window { alpha: alpha.max(value), beta };
            let reply = self.reply(&child, 1 - side, depth - 1, window, value == -INFINITY)?;
            if reply > value {
                (value, best) = (reply, action as u8);
            }
            if value >= beta {
                let credit = &mut self.history[side][usize::from(action)];
                *credit = (*credit + i32::from(depth).pow(2)).min(INFINITY - 1);
                break;
            }
        }
        let bound = match value {
            _ if value >= beta => Bound::AtLeast,
            _ if value <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let proven = self.estimates == estimates || value.abs() >= WIN;
        if let Some(key) = key {
            self.table.put(Entry { key, value, best, depth, bound, proven });
        }
        Some(value)
    }

    /// The moves, each with a rank that is high if it should be tried early.
    fn ranked(
        &mut self,
        node: &T::Node,
        side: usize,
        depth: u8,
        last_best: Option<Action>,
    ) -> ArrayVec<(i32, Action), MAX_ACTIONS> {
        let mut moves = Moves::new();
        self.tree.moves(node, &mut moves);
        let mut rank = |action| {
            if Some(action) == last_best {
                INFINITY
            } else if depth >= EVALUATE_TO_ORDER {
                self.nodes += 1;
                -self.tree.evaluate(&self.tree.child(node, action))
            } else {
                self.history[side][usize::from(action)]
            }
        };
        moves.iter().map(|&action| (rank(action), action)).collect()
    }

    fn is_late(&self) -> bool {
        job::cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
