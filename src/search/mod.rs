//! Search that any game can use.

mod alpha_beta;
pub(crate) mod champion;
mod deepening;
mod ismcts;
pub(crate) mod learned;
mod table;

#[cfg(test)]
pub(crate) use alpha_beta::negamax;
pub(crate) use alpha_beta::{MAX_ACTIONS, Moves, Tree, alpha_beta, best_moves};
pub(crate) use deepening::{Budget, Deepening, Found, Transposing, WIN};
pub(crate) use ismcts::{Guide, Unguided, ismcts_kind};
