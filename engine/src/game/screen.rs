//! How a game is shown to a person: by its own [`Presentable`], or else plainly.

use std::sync::OnceLock;

use serde_json::Value;

use super::disclosure::{Disclosure, Fields};
use super::{Action, Game, Presentable, Seat, Turn, layout};

/// A longer list of moves is shortened in a prompt.
const LISTED_MOVES: usize = 12;

type Renderer<G> = fn(&G, &<G as Game>::View, &[String]) -> String;
type Narrator<G> = fn(&G, &<G as Game>::State, Action, Option<Seat>, &[String]) -> Option<String>;
type MoveParser<G> = fn(&G, &<G as Game>::View, &str) -> Result<Action, String>;
type Reasoner<G> = fn(&G, &<G as Game>::View, Action, &[(String, f64)]) -> Option<String>;
type Lister<G, T> = fn(&G, &<G as Game>::View) -> Vec<T>;

/// The methods of [`Presentable`], for a game that may not implement it.
#[derive(Clone)]
pub(crate) struct Screen<G: Game> {
    pub plain: PlainScreen<G>,
    own: Option<(Renderer<G>, Narrator<G>)>,
    rules: Option<fn(&G) -> String>,
    pub prompt: fn(&G, &G::View) -> String,
    pub parse_move: MoveParser<G>,
    pub mistake_kind: fn(&G, &G::View, Action, Action) -> String,
    pub move_words: fn(&G, &G::View, Action) -> String,
    pub payoff_unit: fn(&G) -> &'static str,
    pub tip_moves: Lister<G, (&'static str, Action)>,
    pub usual_seat: fn(&G) -> Seat,
    pub scene: fn(&G, &G::View) -> Value,
}

/// What the screen of a game without [`Presentable`] is made from.
#[doc(hidden)]
#[derive(Clone)]
pub struct PlainScreen<G: Game> {
    /// The written rules, if there are any.
    pub rules: fn(&G) -> Option<String>,
    /// A seat's view in JSON, or null if it has none in this state.
    pub fields: Fields<G>,
    /// A seat's view as text, in place of a row for each field.
    pub render: fn(&G, &G::State, Seat) -> Option<String>,
    /// As [`Presentable::reason`].
    pub reason: Reasoner<G>,
    /// As [`Presentable::quantities`].
    pub quantities: Lister<G, (String, f64)>,
}

impl<G: Game> Screen<G> {
    pub fn own() -> Self
    where
        G: Presentable,
    {
        let quantities = |game: &G, view: &G::View| {
            game.quantities(view).into_iter().map(|(name, it)| (name.to_owned(), it)).collect()
        };
        Self {
            plain: PlainScreen { reason: G::reason, quantities, ..Self::plain().plain },
            own: Some((G::render, G::narrate)),
            rules: Some(G::rules),
            prompt: G::prompt,
            parse_move: G::parse_move,
            mistake_kind: G::mistake_kind,
            move_words: G::move_words,
            payoff_unit: G::payoff_unit,
            tip_moves: G::tip_moves,
            usual_seat: G::usual_seat,
            scene: G::scene,
        }
    }

    /// Shows a view field by field, and takes moves by their names.
    pub fn plain() -> Self {
        Self {
            plain: PlainScreen {
                rules: |_| None,
                fields: |game, state, seat| layout::debug_fields(&game.view(state, seat)),
                render: |_, _, _| None,
                reason: |_, _, _, _| None,
                quantities: |_, _| Vec::new(),
            },
            own: None,
            rules: None,
            prompt: list_moves,
            parse_move: parse_name,
            mistake_kind: |game, _, played, best| mistake_by_names(game, played, best),
            move_words: |game, _, action| game.action_name(action),
            payoff_unit: |_| "payoff",
            tip_moves: |_, _| Vec::new(),
            usual_seat: |_| 0,
            scene: |_, _| Value::Null,
        }
    }

    pub fn rules(&self, game: &G) -> String {
        self.rules.map(|rules| rules(game)).or_else(|| (self.plain.rules)(game)).unwrap_or_else(
            || format!("{} has no written rules. Type a move by its name.", game.name()),
        )
    }

    pub fn render(&self, game: &G, state: &G::State, seat: Seat, names: &[String]) -> String {
        if let Some((render, _)) = self.own {
            return render(game, &game.view(state, seat), names);
        }
        let table = (self.plain.render)(game, state, seat)
            .unwrap_or_else(|| layout::table(&(self.plain.fields)(game, state, seat)));
        // A view knows the seats only by their numbers.
        let named =
            |(other, name)| format!("{other} {name}{}", if other == seat { " (you)" } else { "" });
        let seats = Vec::from_iter(names.iter().enumerate().map(named)).join(", ");
        format!("{}\n\nSeats: {seats}", table.trim_end())
    }

    /// As [`Presentable::narrate`]. `disclosure` is `None` in the opening deal, which has no views.
    pub fn narrate(
        &self,
        game: &G,
        before: &G::State,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
        disclosure: Option<&OnceLock<Disclosure>>,
    ) -> Option<String> {
        if let Some((_, narrate)) = self.own {
            return narrate(game, before, action, viewer, names);
        }
        let (turn, name) = (game.turn(before), || game.action_name(action));
        let Some(viewer) = viewer else {
            return Some(match turn {
                Turn::Seat(mover) => format!("{} plays {}", names[mover], name()),
                _ => format!("Chance gives {action}"),
            });
        };
        let (disclosure, changes) = (disclosure?, self.changes(game, before, action, viewer));
        let event = match turn {
            Turn::Seat(mover) if mover == viewer => format!("{} plays {}", names[mover], name()),
            Turn::Seat(mover) => {
                let shown = disclosure.get_or_init(|| Disclosure::find(game, self.plain.fields));
                let is_named = !shown.hides_turns && game.possible_movers(before).is_none();
                let who = if is_named { &names[mover] } else { "Somebody" };
                match shown.shows(action) {
                    true if is_named || !changes.is_empty() => format!("{who} plays {}", name()),
                    // Even that a move was made may be secret.
                    _ if changes.is_empty() => return None,
                    _ => format!("{who} moves"),
                }
            }
            _ if changes.is_empty() => return None,
            _ => "Chance".to_owned(),
        };
        let told = Vec::from_iter(changes.into_iter().flatten()).join("; ");
        let aside = console::style(format!("[{told}]")).dim();
        Some(if told.is_empty() { event } else { format!("{event}  {aside}") })
    }

    /// Each field that `action` changes in the view of `seat`, in words if those are few.
    fn changes(
        &self,
        game: &G,
        before: &G::State,
        action: Action,
        seat: Seat,
    ) -> Vec<Option<String>> {
        let mut after = before.clone();
        game.apply(&mut after, action);
        let [old, new] = [before, &after].map(|state| (self.plain.fields)(game, state, seat));
        if old.is_null() || new.is_null() {
            return Vec::new();
        }
        let changes = layout::differences(&old, &new).into_iter();
        changes.map(|(key, old, new)| layout::change(key, old, new)).collect()
    }
}

/// Compares the first words of two moves' names, so that `vote 3` for `vote 5` is a wrong vote.
pub(super) fn mistake_by_names<G: Game>(game: &G, played: Action, best: Action) -> String {
    let [played, best] = [played, best].map(|action| {
        let name = game.action_name(action);
        let word =
            name.split([' ', ':']).next().filter(|word| word.chars().all(char::is_alphabetic));
        word.unwrap_or("move").to_owned()
    });
    if played == best { format!("wrong {played}") } else { format!("{played} instead of {best}") }
}

fn named_moves<G: Game>(game: &G, view: &G::View) -> Vec<(Action, String)> {
    let mut legal = Vec::new();
    game.legal_actions(view, &mut legal);
    legal.into_iter().map(|action| (action, game.action_name(action))).collect()
}

fn list_moves<G: Game>(game: &G, view: &G::View) -> String {
    let mut names: Vec<String> = named_moves(game, view).into_iter().map(|named| named.1).collect();
    if names.len() > LISTED_MOVES {
        names.splice(LISTED_MOVES - 2..names.len() - 1, ["...".to_owned()]);
    }
    names.join(", ")
}

fn parse_name<G: Game>(game: &G, view: &G::View, typed: &str) -> Result<Action, String> {
    let moves = named_moves(game, view);
    match moves.iter().find(|(_, name)| name.to_lowercase() == typed) {
        Some(&(action, _)) => Ok(action),
        None => {
            let names: Vec<&str> = moves.iter().map(|(_, name)| name.as_str()).collect();
            Err(format!("'{typed}' is not a move here: type one of {}", names.join(", ")))
        }
    }
}
