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
    /// What the moves' values count.
    pub unit: Unit,
    /// Whether the probabilities are those of an equilibrium, every move of which is right.
    pub is_equilibrium: bool,
}

/// What the values of an [`Advice`] count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// The payoff at the end of the game. Where a game is played to win, and all wins pay alike and
    /// all losses too, the coach turns it into a chance of winning.
    #[default]
    Payoff,
    /// The chance of winning the game, with a draw as half a win.
    WinChance,
    /// Something nearer, such as "points this round".
    Other(&'static str),
}

/// What one move is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub action: Action,
    /// The chance that the agent would play it.
    pub probability: f64,
    /// What the seat can expect after it: by default the game's payoff. See [`Advice::unit`].
    pub value: f64,
    /// The standard error of `value` that comes from sampling, or 0 if nothing was sampled.
    pub value_error: f64,
}

impl Advice {
    /// Advice on these moves, in payoffs, with a `belief` that may be empty.
    pub fn new(moves: Vec<MoveValue>, belief: Vec<(String, f64)>) -> Self {
        Self { moves, belief, ..Self::default() }
    }

    /// The same advice, whose values count `unit`.
    pub fn in_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }
}

impl MoveValue {
    /// A move with its probability, its value and that value's standard error.
    pub fn new(action: Action, probability: f64, value: f64, value_error: f64) -> Self {
        Self { action, probability, value, value_error }
    }
}

/// A `chance` as people say it, such as "about 4 times in 5", for a [reason](crate::Presentable::reason).
pub fn how_often(chance: f64) -> String {
    let nearest = |whole: f64| ((chance * whole).round().clamp(1.0, whole - 1.0), whole);
    let miss = |(times, whole): &(f64, f64)| (times / whole - chance).abs();
    let fractions = [2.0, 3.0, 4.0, 5.0, 10.0].map(nearest).into_iter();
    let fractions = fractions.chain([(1.0, 20.0), (19.0, 20.0)]);
    match fractions.min_by(|a, b| miss(a).total_cmp(&miss(b))) {
        Some((1.0, 2.0)) => "about half the time".to_owned(),
        Some((times, whole)) if (0.025..0.975).contains(&chance) => {
            format!("about {times} time{} in {whole}", if times > 1.0 { "s" } else { "" })
        }
        _ => if chance < 0.5 { "almost never" } else { "almost always" }.to_owned(),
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
