//! The rule of a tip, which a programmer can put at the top of a bot: "when ..., play ...".

use std::fmt;

use serde_json::Value;

use crate::game::Action;
use crate::registry::{AnyGame, Position};

/// Among more moves than this, no single one is worth a rule.
const MOST_NAMED_MOVES: usize = 8;
/// A longer list in a view gives only its length and its last item.
const SHORT_LIST: usize = 6;
const SHORT_TEXT: usize = 40;

/// What a rule may test in a view, by name.
pub(super) type Facts = Vec<(String, Value)>;

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub conditions: Vec<Condition>,
    /// The name of one of the [`orders`].
    pub order: String,
}

#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub fact: String,
    pub test: Test,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    AtLeast(f64),
    AtMost(f64),
    Is(Value),
}

impl Test {
    pub fn passes(&self, value: &Value) -> bool {
        match self {
            Self::AtLeast(least) => value.as_f64().is_some_and(|number| number >= *least),
            Self::AtMost(most) => value.as_f64().is_some_and(|number| number <= *most),
            Self::Is(wanted) => value == wanted,
        }
    }
}

impl Rule {
    pub fn holds(&self, facts: &Facts) -> bool {
        self.conditions.iter().all(|Condition { fact, test }| {
            facts.iter().any(|(name, value)| name == fact && test.passes(value))
        })
    }

    /// The move that it orders in `position`, if it holds there and that move is legal.
    pub fn apply(&self, game: &AnyGame, position: &Position) -> Option<Action> {
        let (_, action) = orders(game, position).into_iter().find(|it| it.0 == self.order)?;
        self.holds(&facts(game, position)).then_some(action)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let clause = |Condition { fact, test }: &Condition| match test {
            Test::AtLeast(least) => format!("{fact} is {least} or more"),
            Test::AtMost(most) => format!("{fact} is {most} or less"),
            Test::Is(value) => format!("{fact} is {value}"),
        };
        match &self.conditions.iter().map(clause).collect::<Vec<_>>()[..] {
            [] => write!(formatter, "Whenever you can, {}.", self.order),
            clauses => write!(formatter, "When {}, {}.", clauses.join(" and "), self.order),
        }
    }
}

/// The legal moves that a rule may order, each in words.
pub(super) fn orders(game: &AnyGame, position: &Position) -> Vec<(String, Action)> {
    let (own, legal) = (game.inner.tip_moves(position), position.legal());
    if own.is_empty() && legal.len() <= MOST_NAMED_MOVES {
        return legal
            .iter()
            .map(|&it| (format!("play \"{}\"", game.action_name(it)), it))
            .collect();
    }
    let open = own.into_iter().filter(|(_, action)| legal.contains(action));
    open.map(|(name, action)| (name.to_owned(), action)).collect()
}

/// The game's own quantities, or else the parts of the view that a bot is sent.
pub(super) fn facts(game: &AnyGame, position: &Position) -> Facts {
    let own = game.inner.quantities(position);
    let mut facts = Facts::from_iter(own.into_iter().map(|(name, number)| (name, number.into())));
    if facts.is_empty() {
        add_parts("view", &game.inner.view_json(position), &mut facts);
    }
    facts
}

/// Adds `value` and its parts, named as in Python.
fn add_parts(path: &str, value: &Value, facts: &mut Facts) {
    let is_flat = |items: &[Value]| items.iter().all(|it| !it.is_array() && !it.is_object());
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| add_parts(&format!("{path}[{key:?}]"), it, facts));
            return;
        }
        Value::Array(items) => {
            facts.push((format!("len({path})"), items.len().into()));
            items.last().inspect(|last| add_parts(&format!("{path}[-1]"), last, facts));
            if items.len() > SHORT_LIST || !is_flat(items) {
                return;
            }
            for (index, item) in items.iter().enumerate() {
                add_parts(&format!("{path}[{index}]"), item, facts);
            }
        }
        // A game without a protocol sends its view as `Debug` prints it.
        Value::String(text) => facts.extend(text.split([',', '{', '}']).filter_map(|field| {
            let (name, number) = field.trim().split_once(": ")?;
            Some((name.to_owned(), number.parse::<f64>().ok()?.into()))
        })),
        _ => {}
    }
    if value.to_string().len() <= SHORT_TEXT {
        facts.push((path.to_owned(), value.clone()));
    }
}
