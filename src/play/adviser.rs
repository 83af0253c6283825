//! Hints: an agent that sees exactly what the person sees.

use crate::game::{Action, Seat};
use crate::registry::{AnyAgent, AnyGame, Player, Position};

pub(super) struct Adviser {
    label: String,
    player: Player,
    /// The person's decisions that the agent has not seen. Some agents learn from every turn, but
    /// none should think until a hint is wanted.
    backlog: Vec<Position>,
    suggestion: Option<Action>,
}

impl Adviser {
    pub fn new(agent: &AnyAgent, seat: Seat, seed: u64) -> Self {
        let mut player = agent.player();
        // An agent that cannot start cannot act either, and so gives no hint.
        let _ = player.start(seat, seed);
        Self { label: agent.label().to_owned(), player, backlog: Vec::new(), suggestion: None }
    }

    /// It is the person's turn.
    pub fn observe(&mut self, position: Position) {
        self.backlog.push(position);
    }

    /// A suggestion for the latest decision.
    pub fn hint(&mut self, game: &AnyGame) -> String {
        for position in self.backlog.drain(..) {
            self.suggestion = self.player.act(&position).ok();
        }
        match self.suggestion {
            Some(action) => format!("Hint: {} would play {}", self.label, game.action_name(action)),
            None => format!("{} has no hint here.", self.label),
        }
    }
}
