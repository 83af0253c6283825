//! How a game is shown to a person: by its own [`Presentable`], or else plainly.

use super::{Action, Game, Presentable, Seat, Turn};

/// A longer list of moves is shortened in a prompt.
const LISTED_MOVES: usize = 12;

type Narrator<G> = fn(&G, &<G as Game>::State, Action, Option<Seat>, &[String]) -> Option<String>;
type MoveParser<G> = fn(&G, &<G as Game>::View, &str) -> Result<Action, String>;
type Reasoner<G> = fn(&G, &<G as Game>::View, Action, &[(String, f64)]) -> Option<String>;
type Lister<G, T> = fn(&G, &<G as Game>::View) -> Vec<(&'static str, T)>;

/// The methods of [`Presentable`], for a game that may not implement it.
#[derive(Clone)]
pub(crate) struct Screen<G: Game> {
    pub rules: fn(&G) -> String,
    pub render: fn(&G, &G::View, &[String]) -> String,
    pub prompt: fn(&G, &G::View) -> String,
    pub parse_move: MoveParser<G>,
    pub narrate: Narrator<G>,
    pub mistake_kind: fn(&G, &G::View, Action, Action) -> String,
    pub move_words: fn(&G, &G::View, Action) -> String,
    pub payoff_unit: fn(&G) -> &'static str,
    pub reason: Reasoner<G>,
    pub quantities: Lister<G, f64>,
    pub tip_moves: Lister<G, Action>,
    pub usual_seat: fn(&G) -> Seat,
    pub scene: fn(&G, &G::View) -> serde_json::Value,
}

impl<G: Game> Screen<G> {
    pub fn own() -> Self
    where
        G: Presentable,
    {
        Self {
            rules: G::rules,
            render: G::render,
            prompt: G::prompt,
            parse_move: G::parse_move,
            narrate: G::narrate,
            mistake_kind: G::mistake_kind,
            move_words: G::move_words,
            payoff_unit: G::payoff_unit,
            reason: G::reason,
            quantities: G::quantities,
            tip_moves: G::tip_moves,
            usual_seat: G::usual_seat,
            scene: G::scene,
        }
    }

    /// Shows a view as `Debug` does, and takes moves by their names.
    pub fn plain() -> Self {
        Self {
            rules: |game| format!("{} has no written rules. Type a move by its name.", game.name()),
            render: |_, view, _| format!("{view:?}"),
            prompt: list_moves,
            parse_move: parse_name,
            narrate: narrate_plainly,
            mistake_kind: |game, _, played, best| mistake_by_names(game, played, best),
            move_words: |game, _, action| game.action_name(action),
            payoff_unit: |_| "payoff",
            reason: |_, _, _, _| None,
            quantities: |_, _| Vec::new(),
            tip_moves: |_, _| Vec::new(),
            usual_seat: |_| 0,
            scene: |_, _| serde_json::Value::Null,
        }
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

/// The rules do not say which moves and outcomes are public, so a seat is told only its own.
fn narrate_plainly<G: Game>(
    game: &G,
    before: &G::State,
    action: Action,
    viewer: Option<Seat>,
    names: &[String],
) -> Option<String> {
    match game.turn(before) {
        Turn::Seat(mover) if viewer.is_none_or(|viewer| viewer == mover) => {
            Some(format!("{} plays {}", names[mover], game.action_name(action)))
        }
        Turn::Chance if viewer.is_none() => Some(format!("Chance gives {action}")),
        _ => None,
    }
}
