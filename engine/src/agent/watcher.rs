//! Shows an agent what its seat saw between its turns.

use super::Agent;
use crate::game::{Action, Game, Seat, Turn};

/// Plays a game again behind its match, for one seat. It costs nothing until it is used.
pub(crate) struct Watcher<G: Game> {
    seat: Seat,
    state: G::State,
    followed: Vec<Action>,
    /// The view that was last shown at another seat's turn.
    shown: Option<G::View>,
}

impl<G: Game> Watcher<G> {
    pub fn new(game: &G, seat: Seat) -> Self {
        Self { seat, state: game.start(), followed: Vec::new(), shown: None }
    }

    /// Whether `history` goes on from what it has followed for `seat`.
    pub fn leads_to(&self, seat: Seat, history: &[Action]) -> bool {
        seat == self.seat && history.starts_with(&self.followed)
    }

    /// `history` has every move and chance outcome of the game so far.
    pub fn catch_up(&mut self, game: &G, history: &[Action], agent: &mut dyn Agent<G>) {
        for &action in &history[self.followed.len()..] {
            if let Turn::Seat(mover) = game.turn(&self.state) {
                let (view, is_own) = (game.view(&self.state, self.seat), mover == self.seat);
                // An unchanged view is left out: even the number of the others' turns may be secret.
                if is_own || self.shown.as_ref() != Some(&view) {
                    agent.observe(&view, is_own.then_some(action));
                }
                self.shown = (!is_own).then_some(view);
            }
            game.apply(&mut self.state, action);
            self.followed.push(action);
        }
    }
}
