//! Alpha-beta search to a fixed depth.

use arrayvec::ArrayVec;

use crate::base::job;
use crate::game::Action;

/// Every action in a [`Tree`] is below this.
pub(crate) const MAX_ACTIONS: usize = 128;

/// Above every value of a node.
pub(super) const INFINITY: i32 = 1 << 30;

/// The moves of a node.
pub type Moves = ArrayVec<Action, MAX_ACTIONS>;

/// A zero-sum game in which two players take turns and nothing is hidden, with an evaluation.
pub trait Tree {
    /// A position.
    type Node;

    /// Whether the game has ended.
    fn is_over(&self, node: &Self::Node) -> bool;

    /// Appends the moves of a game that is not over: at least one.
    fn moves(&self, node: &Self::Node, moves: &mut Moves);

    /// The position after a move.
    fn child(&self, node: &Self::Node, action: Action) -> Self::Node;

    /// What `node` is worth to the player whose turn it is, or would be if the game went on.
    fn evaluate(&self, node: &Self::Node) -> i32;

    /// A hash with well-mixed bits, by which [`super::Deepening`] knows where lines meet. Nodes may
    /// share it if they have the same future and values.
    fn key(&self, _node: &Self::Node) -> Option<u64> {
        None
    }

    /// Whether the seat whose turn it is in the tree must wait, since the other moves again.
    fn is_waiting(&self, _node: &Self::Node) -> bool {
        false
    }
}

/// The minimax value of `node`, looking `depth` plies ahead.
pub fn alpha_beta<T: Tree>(tree: &T, node: &T::Node, depth: u8) -> i32 {
    within(tree, node, depth, -INFINITY, INFINITY)
}

/// Every move that has the best value at `depth` plies, which is at least 1.
pub fn best_moves<T: Tree>(tree: &T, node: &T::Node, depth: u8) -> Moves {
    let (mut moves, mut best, mut best_value) = (Moves::new(), Moves::new(), -INFINITY);
    tree.moves(node, &mut moves);
    for action in moves {
        // The window starts one below the best, so that a tie is told from a bound.
        let value = -within(tree, &tree.child(node, action), depth - 1, -INFINITY, 1 - best_value);
        if value > best_value {
            best_value = value;
            best.clear();
        }
        if value == best_value {
            best.push(action);
        }
    }
    best
}

/// The value if it lies strictly between `alpha` and `beta`, and otherwise a bound on it.
fn within<T: Tree>(tree: &T, node: &T::Node, depth: u8, alpha: i32, beta: i32) -> i32 {
    // A cancelled job may get any move. The last plies are too quick to be worth asking in.
    if depth == 0 || tree.is_over(node) || (depth > 2 && job::cancelled()) {
        return tree.evaluate(node);
    }
    let (mut moves, mut best) = (Moves::new(), -INFINITY);
    tree.moves(node, &mut moves);
    for &action in &moves {
        let child = tree.child(node, action);
        best = best.max(-within(tree, &child, depth - 1, -beta, -alpha.max(best)));
        if best >= beta {
            break;
        }
    }
    best
}
