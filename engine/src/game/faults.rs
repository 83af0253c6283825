//! The errors for a game whose rules break the contract of [`Game`].

use std::fmt::Debug;

use super::{Action, Game, Seat};
use crate::base::error::Error;

/// What [`Game::sample_chance`] gives when there is nothing to draw.
pub(crate) const NO_OUTCOME: Action = Action::MAX;

#[cold]
pub(crate) fn no_legal_move<G: Game>(game: &G, view: &G::View) -> Error {
    let fault = format!("there is no legal move in {}", brief(view));
    broken(game, fault, "list one in legal_actions, such as a pass, or end the game in turn")
}

#[cold]
pub(crate) fn no_chance<G: Game>(game: &G, state: &G::State) -> Error {
    let fault = format!("the chance weights are all zero, or none is listed, in {}", brief(state));
    broken(game, fault, "give each outcome a positive weight in chance_outcomes")
}

#[cold]
pub(crate) fn no_such_seat<G: Game>(game: &G, seat: Seat) -> Error {
    let fault = format!("it is the turn of seat {seat}, but there are {} seats", game.seats());
    broken(game, fault, "number them from 0 in turn")
}

#[cold]
pub(crate) fn never_ends<G: Game>(game: &G, limit: u64) -> Error {
    let fault = format!("a game never ends: it passed the limit of {limit} moves");
    broken(game, fault, "end it in turn, or raise max_moves if it really is that long")
}

/// The error for any `fault` of the rules, with its `fix`.
#[cold]
pub(crate) fn broken<G: Game>(game: &G, fault: impl AsRef<str>, fix: &str) -> Error {
    Error::failure(format!("the rules of {} are broken: {}; {fix}", game.name(), fault.as_ref()))
}

/// A state or a view, short enough for a message.
pub(crate) fn brief(value: &impl Debug) -> String {
    console::truncate_str(&format!("{value:?}"), 200, "...").into_owned()
}
