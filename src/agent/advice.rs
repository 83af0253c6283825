//! What an agent makes of a position: the worth of its moves, and what may be hidden.

use crate::game::Action;

/// An agent's account of one decision.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The moves that it weighed, in any order. Those that it left out have no probability.
    pub moves: Vec<MoveValue>,
    /// Each hidden possibility by name, such as one's own card in Coyote, with its probability.
    pub belief: Vec<(String, f64)>,
}

/// What one move is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub action: Action,
    /// The chance that the agent would play it.
    pub probability: f64,
    /// What the seat can expect after it: a payoff, or in Coyote the reward of this round.
    pub value: f64,
    /// The standard error of `value` that comes from sampling, or 0 if nothing was sampled.
    pub value_error: f64,
}

impl Advice {
    /// Advice on these moves, with a `belief` that may be empty.
    pub fn new(moves: Vec<MoveValue>, belief: Vec<(String, f64)>) -> Self {
        Self { moves, belief }
    }
}

impl MoveValue {
    /// A move with its probability, its value and that value's standard error.
    pub fn new(action: Action, probability: f64, value: f64, value_error: f64) -> Self {
        Self { action, probability, value, value_error }
    }
}
