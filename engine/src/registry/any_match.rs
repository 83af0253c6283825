//! A game in progress whose type is hidden.

use std::sync::{Arc, OnceLock};
use std::{any::Any, fmt};

use serde_json::Value;

use crate::base::error::{Error, Result};
use crate::game::{Action, Disclosure, Game, Match, Outcome, Seat, Turn};
use crate::lobby::{Definition, Lobby};

/// A [`Match`] of an [`crate::AnyGame`]. A clone plays on by itself, with the same deals to come.
///
/// `names` holds a name for each seat. Methods that take a seat panic if there is no such seat.
pub struct AnyMatch(Box<dyn DynMatch>);

/// A decision to make: what the seat to move knows, and its legal moves.
#[derive(Clone)]
pub struct Position {
    seat: Seat,
    view: Arc<dyn Any + Send + Sync>,
    legal: Vec<Action>,
    /// Every step so far, hidden ones too, if Parlor is the referee. No agent gets it.
    pub(super) history: Option<Arc<Vec<Action>>>,
}

/// How a finished game went for one seat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// What the seat gets.
    pub payoff: f64,
    /// Whether it won.
    pub outcome: Outcome,
    /// Its place, from 1.
    pub place: usize,
}

impl Position {
    /// The seat to move.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Its legal moves.
    pub fn legal(&self) -> &[Action] {
        &self.legal
    }

    pub(super) fn new<G: Game>(seat: Seat, view: G::View, legal: Vec<Action>) -> Self {
        Self { seat, view: Arc::new(view), legal, history: None }
    }

    /// The same decision, with only those of its moves that are among `moves`.
    pub(crate) fn limited_to(&self, moves: &[Action]) -> Self {
        let legal = self.legal.iter().copied().filter(|action| moves.contains(action)).collect();
        Self { legal, ..self.clone() }
    }

    /// The view, for a player or an encoder, which knows its type.
    pub(crate) fn any_view(&self) -> &dyn Any {
        &*self.view
    }

    pub(super) fn view<G: Game>(&self) -> Option<&G::View> {
        self.view.downcast_ref()
    }
}

impl AnyMatch {
    pub(super) fn new<G: Game>(lobby: &Lobby<G>, seed: u64) -> Result<Self> {
        let (inner, definition) = (Match::new(lobby.game(), seed)?, lobby.definition.clone());
        let disclosure = lobby.disclosure.clone();
        Ok(Self(Box::new(Typed { inner, definition, disclosure, history: Arc::default() })))
    }

    /// As [`Match::restart`].
    pub(crate) fn restart(&mut self, seed: u64) -> Result<()> {
        self.0.restart(seed)
    }

    /// The view of the seat to move, for a player or an encoder.
    pub(crate) fn any_view(&self) -> Option<&dyn Any> {
        self.0.any_view()
    }

    /// The true state, for an encoder to take a seat's view of.
    pub(crate) fn any_state(&self) -> &dyn Any {
        self.0.any_state()
    }

    /// As [`Match::payoff`].
    pub(crate) fn payoff(&self, seat: Seat) -> f64 {
        self.0.payoff(seat)
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.0.turn()
    }

    /// The moves open to the seat to move, or none if no seat is to move.
    pub fn legal(&self) -> &[Action] {
        self.0.legal()
    }

    /// The seat to move, if any, and then those of [`Game::simultaneous`].
    pub(crate) fn choosers(&self) -> Vec<Seat> {
        let Turn::Seat(mover) = self.turn() else { return Vec::new() };
        [vec![mover], self.0.simultaneous()].concat()
    }

    /// A copy in which it is the turn of `seat`, if that is among the choosers, and the moves that
    /// lead there. The seat cannot see them, so any will do.
    pub(crate) fn at_turn_of(&self, seat: Seat) -> Option<(Self, Vec<Action>)> {
        let choosers = Some(self.choosers()).filter(|seats| seats.contains(&seat))?;
        let (mut later, mut moves) = (self.clone(), Vec::new());
        while later.turn() != Turn::Seat(seat) {
            let action = *later.legal().first().filter(|_| moves.len() < choosers.len())?;
            later.play(action).ok()?;
            moves.push(action);
        }
        Some((later, moves))
    }

    /// The moves open to `seat`, or none if it is not among the choosers.
    pub(crate) fn choices_of(&self, seat: Seat) -> Vec<Action> {
        self.at_turn_of(seat).map_or_else(Vec::new, |(later, _)| later.legal().to_vec())
    }

    /// As [`Game::possible_movers`], when a seat is to move.
    pub(crate) fn possible_movers(&self) -> Option<Vec<Seat>> {
        matches!(self.turn(), Turn::Seat(_)).then(|| self.0.possible_movers())?
    }

    /// The decision of the seat to move, for a [`crate::Player`]. Drop it before the move is
    /// played: in a long game, it may hold on to a history that the move would have to copy.
    pub fn position(&self) -> Option<Position> {
        self.0.position()
    }

    /// As [`Match::play`].
    pub fn play(&mut self, action: Action) -> Result<()> {
        self.0.play(action)
    }

    /// As [`Match::draw`].
    pub fn draw(&mut self) -> Result<Action> {
        self.0.draw()
    }

    /// As [`Match::advance`].
    pub fn advance(&mut self) -> Result<Option<Seat>> {
        self.0.advance()
    }

    /// What `seat` knows, as the bot protocol sends it.
    pub fn view(&self, seat: Seat) -> Value {
        self.0.view(seat)
    }

    /// What the game's page in the browser draws for `seat`, beyond its view.
    pub(crate) fn scene(&self, seat: Seat) -> Value {
        self.0.scene(seat)
    }

    /// The board or table as `seat` sees it. It may hold a terminal's colours.
    pub fn render(&self, seat: Seat, names: &[String]) -> String {
        self.0.render(seat, names)
    }

    /// What the seat to move should type, in a few words.
    pub fn prompt(&self) -> Option<String> {
        self.0.prompt()
    }

    /// Reads a typed move (trimmed, lower case, single spaces), or says why it is not a legal one.
    pub fn parse_move(&self, typed: &str) -> Result<Action> {
        self.0.parse_move(typed)
    }

    /// What `viewer` will learn when `action`, which is legal or drawn, is played. A viewer of
    /// `None` sees everything. It may hold a terminal's colours.
    pub fn narrate(
        &self,
        action: Action,
        viewer: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        self.0.narrate(action, viewer, names)
    }

    /// The kind of mistake that the seat to move makes by `played`, where `best` is better.
    pub(crate) fn mistake_kind(&self, played: Action, best: Action) -> Option<String> {
        self.0.mistake_kind(played, best)
    }

    /// The role of `seat`, which the others may not know. Empty in a game without roles.
    pub fn role(&self, seat: Seat) -> &'static str {
        self.0.role(seat)
    }

    /// How the game went for each seat, once it is over.
    pub fn finishes(&self) -> Option<Vec<Finish>> {
        (self.turn() == Turn::Over).then(|| self.0.finishes())
    }
}

impl Clone for AnyMatch {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl fmt::Debug for AnyMatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("AnyMatch").field("turn", &self.turn()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Position").field("seat", &self.seat).finish_non_exhaustive()
    }
}

trait DynMatch: Send + Sync {
    fn duplicate(&self) -> Box<dyn DynMatch>;
    fn restart(&mut self, seed: u64) -> Result<()>;
    fn any_view(&self) -> Option<&dyn Any>;
    fn any_state(&self) -> &dyn Any;
    fn payoff(&self, seat: Seat) -> f64;
    fn turn(&self) -> Turn;
    fn legal(&self) -> &[Action];
    fn simultaneous(&self) -> Vec<Seat>;
    fn possible_movers(&self) -> Option<Vec<Seat>>;
    fn position(&self) -> Option<Position>;
    fn play(&mut self, action: Action) -> Result<()>;
    fn draw(&mut self) -> Result<Action>;
    fn advance(&mut self) -> Result<Option<Seat>>;
    fn view(&self, seat: Seat) -> Value;
    fn scene(&self, seat: Seat) -> Value;
    fn render(&self, seat: Seat, names: &[String]) -> String;
    fn prompt(&self) -> Option<String>;
    fn parse_move(&self, typed: &str) -> Result<Action>;
    fn narrate(&self, action: Action, viewer: Option<Seat>, names: &[String]) -> Option<String>;
    fn mistake_kind(&self, played: Action, best: Action) -> Option<String>;
    fn role(&self, seat: Seat) -> &'static str;
    fn finishes(&self) -> Vec<Finish>;
}

#[derive(Clone)]
struct Typed<G: Game> {
    inner: Match<G>,
    definition: Arc<Definition<G>>,
    disclosure: Arc<OnceLock<Disclosure>>,
    history: Arc<Vec<Action>>,
}

impl<G: Game> Typed<G> {
    fn view_of(&self, seat: Seat) -> G::View {
        self.inner.game().view(self.inner.state(), seat)
    }
}

impl<G: Game> DynMatch for Typed<G> {
    fn duplicate(&self) -> Box<dyn DynMatch> {
        Box::new(self.clone())
    }

    fn restart(&mut self, seed: u64) -> Result<()> {
        Arc::make_mut(&mut self.history).clear();
        self.inner.restart(seed)
    }

    fn any_view(&self) -> Option<&dyn Any> {
        Some(self.inner.view()?)
    }

    fn any_state(&self) -> &dyn Any {
        self.inner.state()
    }

    fn payoff(&self, seat: Seat) -> f64 {
        self.inner.payoff(seat)
    }

    fn turn(&self) -> Turn {
        self.inner.turn()
    }

    fn legal(&self) -> &[Action] {
        self.inner.legal()
    }

    fn simultaneous(&self) -> Vec<Seat> {
        self.inner.game().simultaneous(self.inner.state())
    }

    fn possible_movers(&self) -> Option<Vec<Seat>> {
        self.inner.game().possible_movers(self.inner.state())
    }

    fn position(&self) -> Option<Position> {
        let Turn::Seat(seat) = self.turn() else { return None };
        let position = Position::new::<G>(seat, self.inner.view()?.clone(), self.legal().to_vec());
        Some(Position { history: Some(self.history.clone()), ..position })
    }

    fn play(&mut self, action: Action) -> Result<()> {
        self.inner.play(action).map(|()| Arc::make_mut(&mut self.history).push(action))
    }

    fn draw(&mut self) -> Result<Action> {
        self.inner.draw()
    }

    fn advance(&mut self) -> Result<Option<Seat>> {
        while self.inner.turn() == Turn::Chance {
            Arc::make_mut(&mut self.history).push(self.inner.deal()?);
        }
        self.inner.advance()
    }

    fn view(&self, seat: Seat) -> Value {
        (self.definition.wire.to_json)(self.inner.game(), &self.view_of(seat))
    }

    fn scene(&self, seat: Seat) -> Value {
        (self.definition.screen.scene)(self.inner.game(), &self.view_of(seat))
    }

    fn render(&self, seat: Seat, names: &[String]) -> String {
        self.definition.screen.render(self.inner.game(), self.inner.state(), seat, names)
    }

    fn prompt(&self) -> Option<String> {
        Some((self.definition.screen.prompt)(self.inner.game(), self.inner.view()?))
    }

    fn parse_move(&self, typed: &str) -> Result<Action> {
        let view = self.inner.view().ok_or_else(|| Error::usage("no seat is to move"))?;
        (self.definition.screen.parse_move)(self.inner.game(), view, typed).map_err(Error::Usage)
    }

    fn narrate(&self, action: Action, viewer: Option<Seat>, names: &[String]) -> Option<String> {
        let (game, before) = (self.inner.game(), self.inner.state());
        let disclosure = self.inner.has_begun().then_some(&*self.disclosure);
        self.definition.screen.narrate(game, before, action, viewer, names, disclosure)
    }

    fn mistake_kind(&self, played: Action, best: Action) -> Option<String> {
        Some((self.definition.screen.mistake_kind)(
            self.inner.game(),
            self.inner.view()?,
            played,
            best,
        ))
    }

    fn role(&self, seat: Seat) -> &'static str {
        self.inner.game().role(self.inner.state(), seat)
    }

    fn finishes(&self) -> Vec<Finish> {
        let (game, end) = (self.inner.game(), self.inner.state());
        let finish = |seat| Finish {
            payoff: game.payoff(end, seat),
            outcome: game.outcome(end, seat),
            place: game.place(end, seat),
        };
        (0..game.seats()).map(finish).collect()
    }
}
