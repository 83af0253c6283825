//! Hints: an agent that sees exactly what the person sees.

use super::Opponent;
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat};

pub(super) struct Adviser<G: Game> {
    source: Opponent<G>,
    rng: Rng,
    /// The person's views that the agent has not seen. Some agents learn from every turn, but
    /// none should think until a hint is wanted.
    backlog: Vec<G::View>,
    suggestion: Option<Action>,
}

impl<G: Game> Adviser<G> {
    pub fn new(mut source: Opponent<G>, seat: Seat, seed: u64) -> Self {
        // An agent that cannot start cannot act either, and so gives no hint.
        let _ = source.agent.start(seat, seed);
        Self { source, rng: Rng::new(seed), backlog: Vec::new(), suggestion: None }
    }

    /// It is the person's turn, with this view.
    pub fn observe(&mut self, view: &G::View) {
        self.backlog.push(view.clone());
    }

    /// A suggestion for the latest view.
    pub fn hint(&mut self, game: &G) -> String {
        let Opponent { label, agent, .. } = &mut self.source;
        for view in self.backlog.drain(..) {
            let mut legal = Vec::new();
            game.legal_actions(&view, &mut legal);
            self.suggestion = agent.act(game, &view, &legal, &mut self.rng).ok();
        }
        match self.suggestion {
            Some(action) => format!("Hint: {label} would play {}", game.action_name(action)),
            None => format!("{label} has no hint here."),
        }
    }
}
