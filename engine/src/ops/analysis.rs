//! From an adviser's values to one move, and a reason for it.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::agent::{Advice, MoveValue, Unit, how_often};
use crate::game::Action;
use crate::registry::{AnyGame, Position};
use crate::report::TextTable;

const SHOWN_MOVES: usize = 8;
const SHOWN_POSSIBILITIES: usize = 8;
/// Moves that are closer than this are alike, however exact their values are.
const LEAST_GAP: f64 = 0.005;
/// Of several noisy values one is lucky, so a move that is rarer than this must lead by more.
const RARE: f64 = 0.01;
/// An equilibrium plays a move more seldom than this only because it was not solved to the end.
const RESIDUE: f64 = 1e-3;
/// A smaller part of a mix is not worth a mention.
const LEAST_SHARE: f64 = 0.08;
const WIN_CHANCE: &str = "win chance";

/// An adviser's account of a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The game, with every option spelled out.
    pub game: String,
    /// The adviser's label.
    pub agent: String,
    /// The name of the move to play.
    pub recommended: String,
    /// Why, in a sentence.
    pub reason: String,
    /// What the moves' values count, such as "chips".
    pub unit: String,
    /// The moves that it weighed: the recommended one, and then the others, best first.
    pub moves: Vec<ValuedMove>,
    /// Each hidden possibility with its probability, the likeliest first.
    pub belief: Vec<(String, f64)>,
    pub(crate) scale: Scale,
    is_equilibrium: bool,
}

/// A move, and what it is worth.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ValuedMove {
    /// The move's name.
    pub action: String,
    /// What the move is called at the table, such as "check".
    pub words: String,
    /// The chance that the adviser would play it.
    pub probability: f64,
    /// What the seat can expect after it, in the [`Analysis::unit`].
    pub value: f64,
    /// The standard error of `value` that comes from sampling.
    pub value_error: f64,
    /// The chance of winning the game after it, if the game is played to win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_chance: Option<f64>,
    /// Whether it is the recommended move, or cannot be told from that. Such a move is no mistake.
    pub is_good: bool,
    #[serde(skip)]
    pub(crate) advised: MoveValue,
}

/// How moves are judged: by the chance of winning if the values give it, and else as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The values of a sure loss and of a sure win.
    stakes: Option<(f64, f64)>,
    pub unit: &'static str,
    /// Whether the values look to the end of the game, so that its result is on this scale too.
    pub covers_game: bool,
}

impl Scale {
    pub fn new(game: &AnyGame, unit: Unit) -> Self {
        let (stakes, name) = match unit {
            Unit::Payoff => (game.stakes(), game.inner.payoff_unit()),
            Unit::WinChance => (Some((0.0, 1.0)), WIN_CHANCE),
            Unit::Other(name) => (None, name),
        };
        let covers_game = !matches!(unit, Unit::Other(_));
        Self { stakes, unit: stakes.map_or(name, |_| WIN_CHANCE), covers_game }
    }

    pub fn is_chance(self) -> bool {
        self.stakes.is_some()
    }

    pub fn worth(self, value: f64) -> f64 {
        self.stakes.map_or(value, |(loss, win)| ((value - loss) / (win - loss)).clamp(0.0, 1.0))
    }

    pub fn error(self, advised: &MoveValue) -> f64 {
        advised.value_error / self.stakes.map_or(1.0, |(loss, win)| win - loss)
    }

    /// What `one` is worth beyond `other`, and the standard error of that.
    pub fn lead(self, one: &MoveValue, other: &MoveValue) -> (f64, f64) {
        (self.worth(one.value) - self.worth(other.value), self.error(one).hypot(self.error(other)))
    }

    /// A worth or a difference of two, as a bare figure: in % if it is a chance.
    pub fn figure(self, worth: f64) -> String {
        let (worth, digits) = if self.is_chance() { (100.0 * worth, 1) } else { (worth, 3) };
        let unit = 10f64.powi(digits as i32);
        format!("{:.digits$}", (worth * unit).round() / unit + 0.0)
    }

    /// The same with its unit.
    pub fn amount(self, worth: f64) -> String {
        match self.is_chance() {
            true => format!("{} points of {WIN_CHANCE}", self.figure(worth)),
            false => format!("{} {}", self.figure(worth), self.unit),
        }
    }

    /// What heads a column of figures.
    pub fn heading(self) -> &'static str {
        if self.is_chance() { "win %" } else { self.unit }
    }
}

/// Whether a lead stands clear of its noise.
pub(crate) fn is_clear((lead, error): (f64, f64)) -> bool {
    lead > LEAST_GAP.max(2.0 * error)
}

impl Analysis {
    /// `advice` has at least one move.
    pub(crate) fn new(game: &AnyGame, agent: &str, position: &Position, advice: Advice) -> Self {
        let Advice { mut moves, mut belief, unit, is_equilibrium } = advice;
        let scale = Scale::new(game, unit);
        belief.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves.sort_by(|a, b| {
            b.value.total_cmp(&a.value).then(b.probability.total_cmp(&a.probability))
        });
        let first = recommend(&moves, scale, is_equilibrium);
        moves[..=first].rotate_right(1);
        let valued = |advised: &MoveValue| ValuedMove {
            action: game.action_name(advised.action),
            words: game.inner.move_words(position, advised.action),
            probability: advised.probability,
            value: advised.value,
            value_error: advised.value_error,
            win_chance: scale.is_chance().then(|| scale.worth(advised.value)),
            is_good: (is_equilibrium && advised.probability >= RESIDUE)
                || !is_clear(scale.lead(&moves[0], advised)),
            advised: *advised,
        };
        let moves: Vec<_> = moves.iter().map(valued).collect();
        let why = game.inner.reason(position, moves[0].advised.action, &belief);
        // Where nothing is hidden, nobody gains by being hard to read.
        let mix = mix(&moves).filter(|_| is_equilibrium || !belief.is_empty()).unwrap_or_default();
        Self {
            game: game.spec(),
            agent: agent.to_owned(),
            recommended: moves[0].action.clone(),
            reason: format!("{}{mix}.", why.unwrap_or_else(|| comparison(&moves, scale))),
            unit: if unit == Unit::Payoff { game.inner.payoff_unit() } else { scale.unit }.into(),
            moves,
            belief,
            scale,
            is_equilibrium,
        }
    }

    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let Self { game, agent, recommended, reason, unit, moves, .. } = self;
        let belief: Map<_, _> =
            self.belief.iter().map(|(name, chance)| (name.clone(), json!(chance))).collect();
        json!({
            "game": game, "agent": agent, "recommended": recommended, "reason": reason,
            "unit": unit, "moves": moves, "belief": belief,
        })
    }

    /// The recommended move and its reason.
    pub(crate) fn verdict(&self) -> String {
        format!("Best: {}. {}", self.moves[0].words, self.reason)
    }

    /// Whether the adviser has solved the game, and itself plays `action` here.
    pub(crate) fn is_in_equilibrium(&self, action: Action) -> bool {
        let plays = |it: &ValuedMove| it.advised.action == action && it.probability >= RESIDUE;
        self.is_equilibrium && self.moves.iter().any(plays)
    }

    /// The likeliest possibilities in a line, if the adviser has a belief.
    pub(crate) fn likeliest(&self) -> Option<String> {
        let likely =
            self.belief.iter().take(SHOWN_POSSIBILITIES).filter(|(_, chance)| *chance >= 0.005);
        let listed: Vec<_> =
            likely.map(|(name, chance)| format!("{name} ({:.0}%)", 100.0 * chance)).collect();
        (!listed.is_empty()).then(|| format!("What is hidden may be: {}", listed.join(", ")))
    }
}

/// The place of the move to play, among `moves` that are in order of value.
fn recommend(moves: &[MoveValue], scale: Scale, is_equilibrium: bool) -> usize {
    let by_probability =
        |&a: &usize, &b: &usize| moves[a].probability.total_cmp(&moves[b].probability);
    let usual = (0..moves.len()).rev().max_by(by_probability).unwrap_or(0);
    // What the adviser usually plays rests on more than this search's noisy values.
    let is_sound = |it: &MoveValue| {
        let (lead, error) = scale.lead(it, &moves[usual]);
        // Among many rare moves, one is likely to have been lucky, unless its value is exact.
        lead > if it.probability < RARE && it.value_error > 0.0 { 2.0 * error } else { error }
    };
    // The moves of an equilibrium differ in value only by what the solver left undone.
    moves.iter().position(is_sound).filter(|_| !is_equilibrium).unwrap_or(usual)
}

/// The reason in a game that gives none: how the first move compares with the best that is worse.
fn comparison(moves: &[ValuedMove], scale: Scale) -> String {
    let figure = |it: &ValuedMove| scale.figure(scale.worth(it.value));
    let (own, sign) = match scale.is_chance() {
        true => (format!("It gives you a {}% chance to win", figure(&moves[0])), "%"),
        false => (format!("You can expect {}", scale.amount(moves[0].value)), ""),
    };
    match moves.iter().find(|it| !it.is_good) {
        Some(worse) => format!("{own}, against {}{sign} for {}", figure(worse), worse.words),
        None if moves.len() > 1 => format!("{own}, and the other moves do about as well"),
        None => own,
    }
}

/// A clause on the good moves that the adviser mixes with the first, if it does.
fn mix(moves: &[ValuedMove]) -> Option<String> {
    let whole: f64 = moves.iter().filter(|it| it.is_good).map(|it| it.probability).sum();
    let mut others: Vec<_> =
        moves[1..].iter().filter(|it| it.is_good && it.probability > LEAST_SHARE * whole).collect();
    others.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    if others.first()?.probability > moves[0].probability {
        return None;
    }
    let part = |it: &&ValuedMove| format!("{} {}", it.words, how_often(it.probability / whole));
    let parts: Vec<_> = others.iter().take(2).map(part).collect();
    Some(format!("; a good player mixes in {}", parts.join(" and ")))
}

impl fmt::Display for Analysis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let scale = self.scale;
        let row = |(rank, valued): (usize, &ValuedMove)| {
            let verdict = match (rank, valued.is_good) {
                (0, _) => "best",
                (_, true) => "close",
                (_, false) => "",
            };
            let figures = [scale.worth(valued.value), scale.error(&valued.advised)];
            let [worth, error] = figures.map(|figure| scale.figure(figure));
            vec![valued.words.clone(), verdict.to_owned(), worth, error]
        };
        // Among sampled moves, an exact one ends play, as a call does, and is worth seeing.
        let is_shown = |&(rank, it): &(usize, &ValuedMove)| {
            rank < SHOWN_MOVES
                || (it.value_error == 0.0
                    && rank < 2 * SHOWN_MOVES
                    && self.moves[0].value_error > 0.0)
        };
        let rows = self.moves.iter().enumerate().filter(is_shown).map(row).collect();
        let header = vec!["move", "", scale.heading(), "error"];
        write!(formatter, "{}\n{}", self.verdict(), TextTable { name_columns: 2, header, rows })?;
        self.likeliest().iter().try_for_each(|line| writeln!(formatter, "{line}"))
    }
}
