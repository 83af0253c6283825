//! Iterative deepening with principal variation search, a transposition table and move ordering.

mod run;

use std::time::Duration;

use super::alpha_beta::{Moves, Tree};
use super::table::Transpositions;
use crate::base::rng::Rng;
use crate::game::Action;
use run::{Run, Window};

/// The value of a won game. Every estimate lies strictly between this and its negative.
pub const WIN: i32 = 1 << 20;

/// The search stops at the first of these limits that it meets, but always looks one ply ahead.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Positions to look at.
    pub nodes: u64,
    /// A clock. With one, games do not repeat.
    pub time: Option<Duration>,
    /// Plies to look ahead.
    pub depth: u8,
}

/// What a search found.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The best move.
    pub action: Action,
    /// Its value.
    pub value: i32,
    /// The depth of the last finished iteration.
    pub depth: u8,
    /// The value is the game's result under best play.
    pub proven: bool,
}

impl Found {
    /// The result in words. `estimate` says what an unproven value promises.
    pub fn explain(&self, estimate: &str) -> String {
        match (self.proven, self.value.signum()) {
            (true, 1) => "sees a forced win".into(),
            (true, 0) => "sees a draw with best play".into(),
            (true, _) => "sees a loss against best play".into(),
            _ => format!("expects {estimate}, looking {} plies ahead", self.depth),
        }
    }
}

/// A searcher. It keeps its memory between searches, but nothing that it has learnt.
#[derive(Clone, Debug, Default)]
pub struct Deepening {
    table: Transpositions,
}

impl Deepening {
    /// The best move of a game that is not over. Ties go by lot.
    pub fn search<T: Tree>(
        &mut self,
        tree: &T,
        root: &T::Node,
        budget: Budget,
        rng: &mut Rng,
    ) -> Found {
        let mut run = Run::new(tree, &mut self.table, budget);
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

    /// Every move of a game that is not over, with its value at the greatest depth that fits.
    pub fn values<T: Tree>(
        &mut self,
        tree: &T,
        root: &T::Node,
        budget: Budget,
    ) -> Vec<(Action, i32)> {
        let mut run = Run::new(tree, &mut self.table, budget);
        let (mut moves, mut values) = (Moves::new(), Vec::new());
        tree.moves(root, &mut moves);
        for depth in 1..=budget.depth {
            let (estimates, whole) = (run.estimates, Window { alpha: -WIN, beta: WIN });
            let valued = moves.iter().map(|&action| {
                Some((action, run.reply(&tree.child(root, action), 1, depth - 1, whole, true)?))
            });
            let Some(deeper) = valued.collect() else { break };
            values = deeper;
            if run.estimates == estimates {
                break;
            }
            run.node_limit = budget.nodes;
        }
        values
    }
}
