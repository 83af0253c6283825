//! Iterative deepening with principal variation search, a transposition table and move ordering.

use std::time::{Duration, Instant};

use arrayvec::ArrayVec;

use super::alpha_beta::{INFINITY, MAX_ACTIONS, Moves, Tree};
use super::table::{Bound, Entry, Table};
use crate::base::rng::Rng;
use crate::game::Action;

/// The value of a won game. Every estimate lies strictly between this and its negative.
pub(crate) const WIN: i32 = 1 << 20;

/// From this depth up it pays to order moves by evaluating them.
const EVALUATE_TO_ORDER: u8 = 3;

/// A tree in which different lines meet.
pub(crate) trait Transposing: Tree {
    /// A hash with well-mixed bits. Nodes may share it if they have the same future and values.
    fn key(&self, node: &Self::Node) -> u64;
}

/// The search stops at the first of these limits that it meets, but always looks one ply ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub nodes: u64,
    pub time: Option<Duration>,
    pub depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub action: Action,
    pub value: i32,
    /// The depth of the last finished iteration.
    pub depth: u8,
    /// The value is the game's result under best play.
    pub proven: bool,
}

/// A searcher. It keeps its memory between searches, but nothing that it has learnt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deepening {
    table: Table,
}

impl Deepening {
    /// The best move of a game that is not over. Ties go by lot.
    pub fn search<T: Transposing>(
        &mut self,
        tree: &T,
        root: &T::Node,
        budget: Budget,
        rng: &mut Rng,
    ) -> Found {
        let deadline = budget.time.map(|time| Instant::now() + time);
        self.table.reset(budget.nodes);
        let mut run = Run {
            tree,
            table: &mut self.table,
            nodes: 0,
            node_limit: u64::MAX,
            deadline,
            estimates: 0,
            history: [[0; MAX_ACTIONS]; 2],
        };
        let mut moves = Moves::new();
        tree.moves(root, &mut moves);
        rng.shuffle(&mut moves);
        let mut found = Found { action: moves[0], value: 0, depth: 0, proven: false };
        for depth in 1..=budget.depth {
            let estimates = run.estimates;
            let Some(value) = run.iterate(root, &mut moves, depth) else {
                // A move that came first in the unfinished iteration beat the old one, and deeper.
                found.action = moves[0];
                break;
            };
            // When all moves lose, the one that looked best for longest is the hardest to answer.
            let action = if value <= -WIN { found.action } else { moves[0] };
            let proven = value.abs() >= WIN || run.estimates == estimates;
            found = Found { action, value, depth, proven };
            if proven {
                break;
            }
            run.node_limit = budget.nodes;
        }
        found
    }
}

/// One search. Its methods return `None` once the budget is spent.
struct Run<'a, T> {
    tree: &'a T,
    table: &'a mut Table,
    nodes: u64,
    node_limit: u64,
    deadline: Option<Instant>,
    /// How often a value has rested on an unfinished game.
    estimates: u64,
    /// How much each move has cut off, for the searcher and for its opponent.
    history: [[i32; MAX_ACTIONS]; 2],
}

impl<T: Transposing> Run<'_, T> {
    /// Searches the root's moves, and brings each new best one to the front.
    fn iterate(&mut self, root: &T::Node, moves: &mut Moves, depth: u8) -> Option<i32> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let child = self.tree.child(root, moves[index]);
            let value = self.reply(&child, 1, depth - 1, [best.max(-WIN), WIN], index == 0)?;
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
    fn reply(
        &mut self,
        child: &T::Node,
        side: usize,
        depth: u8,
        [alpha, beta]: [i32; 2],
        is_first: bool,
    ) -> Option<i32> {
        self.nodes += 1;
        let is_over = self.tree.is_over(child);
        if is_over || depth == 0 {
            self.estimates += u64::from(!is_over);
            return Some(-self.tree.evaluate(child));
        }
        if !is_first && beta - alpha > 1 {
            let value = -self.visit(child, side, depth, [-alpha - 1, -alpha])?;
            if value <= alpha || value >= beta {
                return Some(value);
            }
        }
        Some(-self.visit(child, side, depth, [-beta, -alpha])?)
    }

    /// The value of an unfinished game if it lies inside the window, and otherwise a bound on it.
    fn visit(
        &mut self,
        node: &T::Node,
        side: usize,
        depth: u8,
        [alpha, beta]: [i32; 2],
    ) -> Option<i32> {
        if self.nodes >= self.node_limit || (depth > 1 && self.is_late()) {
            return None;
        }
        let key = self.tree.key(node);
        let known = self.table.get(key);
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
            let window = [alpha.max(value), beta];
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
        self.table.put(Entry { key, value, best, depth, bound, proven });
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
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
