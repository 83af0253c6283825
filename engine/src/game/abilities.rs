//! Abilities that only some games have, each a trait of its own.

use super::{Action, Game, Seat};
use crate::base::error::Result;

/// A game that external bots can play.
pub trait Protocol: Game {
    /// The `view` field of an `act` message.
    fn view_to_json(&self, view: &Self::View) -> serde_json::Value;

    /// Reads the view of the seat to move from another referee. `previous` is this seat's last view
    /// in this game, for games whose messages hold only the latest events.
    ///
    /// It must refuse a view that the rules cannot produce, so that no agent panics on it.
    fn view_from_json(
        &self,
        json: &serde_json::Value,
        previous: Option<&Self::View>,
    ) -> Result<Self::View>;

    /// As [`Protocol::view_from_json`], for a game whose views need not say whose they are.
    #[doc(hidden)]
    fn view_of_seat(
        &self,
        json: &serde_json::Value,
        previous: Option<&Self::View>,
        _seat: Option<Seat>,
    ) -> Result<Self::View> {
        self.view_from_json(json, previous)
    }

    /// The key of a view in `policy.json`. Different views of a seat to move have different keys.
    fn information_state(&self, view: &Self::View) -> String {
        self.view_to_json(view).to_string()
    }
}

/// A game that a person can play and watch at a terminal.
///
/// `names` holds a name for each seat. Text may hold a terminal's colours.
pub trait Presentable: Game {
    /// The rules and how to type a move, in a screen or less.
    fn rules(&self) -> String;

    /// The board or table, as its viewer sees it.
    fn render(&self, view: &Self::View, names: &[String]) -> String;

    /// What to type now, in a few words.
    fn prompt(&self, view: &Self::View) -> String;

    /// Reads a typed move (trimmed, lower case, single spaces), or says why it is not a legal one.
    /// Every legal move's [`Game::action_name`] is understood.
    fn parse_move(&self, view: &Self::View, typed: &str) -> Result<Action, String>;

    /// What `viewer` learns when `action`, a move or a chance outcome, is played in `before`.
    /// A viewer of `None` sees everything, as in a replay.
    fn narrate(
        &self,
        before: &Self::State,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
    ) -> Option<String>;

    /// In a review: the kind of mistake that it is to play `played` where `best` is better, in a
    /// few words, such as "called too early". By default it goes by the moves' names.
    fn mistake_kind(&self, _view: &Self::View, played: Action, best: Action) -> String {
        super::screen::mistake_by_names(self, played, best)
    }

    /// For the coach: what `action` is called in `view`, as on a button, such as "check" or "bid 12".
    fn move_words(&self, _view: &Self::View, action: Action) -> String {
        self.action_name(action)
    }

    /// For the coach: what a payoff counts, such as "chips".
    fn payoff_unit(&self) -> &'static str {
        "payoff"
    }

    /// For the coach: why `action` is best, in a sentence without its full stop. `belief` is the
    /// adviser's [`crate::Advice::belief`]. With `None`, the coach compares the moves' values.
    fn reason(&self, _: &Self::View, _action: Action, _belief: &[(String, f64)]) -> Option<String> {
        None
    }

    /// For a review's tips: the numbers in `view` that a rule may test, each named so that a
    /// programmer could work it out. With none, rules test the fields of the bot protocol's view.
    fn quantities(&self, _view: &Self::View) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// For a review's tips: the moves that a rule may order, under names that mean the same in every
    /// view, such as "raise by 1". Any that is not legal is skipped. With none, they go by name.
    fn tip_moves(&self, _view: &Self::View) -> Vec<(&'static str, Action)> {
        Vec::new()
    }

    /// The seat that a person gets unless they choose another.
    fn usual_seat(&self) -> Seat {
        0
    }

    /// What the game's [page](crate::Kit::page) in the browser draws, beyond the bot protocol's view.
    fn scene(&self, _view: &Self::View) -> serde_json::Value {
        serde_json::Value::Null
    }
}
