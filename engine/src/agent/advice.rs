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

/// The likeliest of `moves` with their chances, in words. There are none for a forced move.
pub(crate) fn likeliest_moves(
    mut moves: Vec<(Action, f64)>,
    name: impl Fn(Action) -> String,
) -> Option<String> {
    const MOST: usize = 6;
    if moves.len() < 2 {
        return None;
    }
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    if moves.len() > MOST && moves[0].1 == moves[moves.len() - 1].1 {
        return Some(format!("plays any of {} moves alike", moves.len()));
    }
    let shown = moves.iter().take(MOST).filter(|(_, chance)| *chance >= 0.005);
    let named: Vec<_> = shown
        .map(|&(action, chance)| format!("{} ({:.0}%)", name(action), 100.0 * chance))
        .collect();
    (!named.is_empty()).then(|| format!("plays {}", named.join(", ")))
}
