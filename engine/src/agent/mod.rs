//! What an agent is.

mod advice;
mod kind;
mod probe;
mod random;
mod rule;
mod watcher;

use std::{any::Any, sync::Arc};

pub(crate) use advice::likeliest_moves;
pub use advice::{Advice, MoveValue, Unit, how_often};
pub use kind::AgentKind;
pub(crate) use probe::{Decision, Probe, Restriction};
pub use random::RandomAgent;
pub use rule::RuleAgent;
pub(crate) use watcher::Watcher;

use crate::base::{error::Error, rng::Rng};
use crate::game::{Action, Game, Seat};

/// Why an agent could not go on. It loses the game, and the log keeps this reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Forfeit {
    reason: String,
}

impl Forfeit {
    /// A forfeit for `reason`, in a line or less.
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into() }
    }

    /// Not by name: a game need not have one for a number that is no move.
    pub(crate) fn illegal(action: Action) -> Self {
        Self::new(format!("illegal move: action {action}"))
    }
}

/// A player. It gets a view, never the state.
///
/// One value plays one seat at a time, for many games. Results repeat only if its play in a game
/// depends on nothing but that game's views and `rng`.
pub trait Agent<G: Game>: Send {
    /// Chooses one of the `legal` moves.
    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit>;

    /// A game begins: forget the last one. `seed` is the seed of the `rng` that `act` will get.
    fn start(&mut self, _seat: Seat, _seed: u64) -> Result<(), Forfeit> {
        Ok(())
    }

    /// Whether it wants [`Agent::observe`] to be called.
    fn observes(&self) -> bool {
        false
    }

    /// Before each move, it is shown its view at every turn since the last one shown, unless that is
    /// unchanged. `played` is the move that was made, if the turn was its own. Self-play and other
    /// referees than Parlor's do not call it.
    fn observe(&mut self, _view: &G::View, _played: Option<Action>) {}

    /// The game has ended with these payoffs, by seat.
    fn end(&mut self, _payoffs: &[f64]) {}

    /// How it comes by its moves, for the standings. A rule, unless it says otherwise.
    fn kind(&self) -> AgentKind {
        AgentKind::Rule
    }

    /// What the agent believed when it chose its last move, for transcripts.
    fn explain(&self) -> Option<String> {
        None
    }

    /// The agent's move probabilities, if it can give them.
    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        None
    }

    /// The content of its model file, if it is a network. `train --init` starts from that.
    #[doc(hidden)]
    fn model_file(&self) -> Option<Vec<u8>> {
        None
    }

    /// What the moves are worth in `view`, if the agent can say. It takes the place of
    /// [`Agent::act`] for that view. The answer covers the moves that the agent would weigh, and
    /// also the legal moves in `also`. If only those matter, `legal` lists no others.
    ///
    /// Another `rng` gives independent estimates. Hints skip turns, so the answer should not depend
    /// on what was asked before.
    fn advise(
        &mut self,
        _game: &G,
        _view: &G::View,
        _legal: &[Action],
        _also: &[Action],
        _rng: &mut Rng,
    ) -> Option<Advice> {
        None
    }
}

impl<G: Game, A: Agent<G> + ?Sized> Agent<G> for Box<A> {
    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        (**self).act(game, view, legal, rng)
    }

    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        (**self).start(seat, seed)
    }

    fn observes(&self) -> bool {
        (**self).observes()
    }

    fn observe(&mut self, view: &G::View, played: Option<Action>) {
        (**self).observe(view, played);
    }

    fn end(&mut self, payoffs: &[f64]) {
        (**self).end(payoffs);
    }

    fn kind(&self) -> AgentKind {
        (**self).kind()
    }

    fn explain(&self) -> Option<String> {
        (**self).explain()
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        (**self).policy()
    }

    fn model_file(&self) -> Option<Vec<u8>> {
        (**self).model_file()
    }

    fn advise(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        also: &[Action],
        rng: &mut Rng,
    ) -> Option<Advice> {
        (**self).advise(game, view, legal, also, rng)
    }
}

/// An agent's exact move probabilities, which an exact best response needs.
pub trait Policy<G: Game> {
    /// Sets `probabilities[i]` to the chance of playing `legal[i]`. The slice arrives zeroed, and
    /// views may come in any order.
    fn probabilities(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        probabilities: &mut [f64],
    );
}

/// Makes as many copies of an agent as there are seats and threads to fill.
pub type Factory<G> = Arc<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>;

/// A [`Factory`] whose game's type is hidden.
#[derive(Clone)]
pub(crate) struct AnyFactory(Arc<dyn Any + Send + Sync>);

impl AnyFactory {
    pub fn new<G: Game>(factory: Factory<G>) -> Self {
        Self(Arc::new(factory))
    }

    pub fn typed<G: Game>(&self) -> Result<Factory<G>, Error> {
        self.0.downcast_ref().cloned().ok_or_else(|| Error::usage("this agent plays another game"))
    }
}

/// A factory of copies of `agent`.
pub(crate) fn copies<G: Game, A: Agent<G> + Clone + Sync + 'static>(agent: A) -> Factory<G> {
    Arc::new(move || Box::new(agent.clone()))
}
