//! Hints: an agent that sees exactly what the person sees.

use crate::game::Seat;
use crate::ops::advise::Counsel;
use crate::registry::{AnyAgent, AnyGame, Player, Position};

pub(super) struct Adviser {
    label: String,
    player: Player,
    /// The person's decisions that the agent has not seen. Some agents learn from every turn, but
    /// none should think until a hint is wanted.
    backlog: Vec<Position>,
    hint: String,
}

impl Adviser {
    pub fn new(agent: &AnyAgent, seat: Seat, seed: u64) -> Self {
        let mut player = agent.player();
        // An agent that cannot start cannot act either, and so gives no hint.
        let _ = player.start(seat, seed);
        Self { label: agent.label().to_owned(), player, backlog: Vec::new(), hint: String::new() }
    }

    /// It is the person's turn.
    pub fn observe(&mut self, position: Position) {
        self.backlog.push(position);
    }

    /// A suggestion for the latest decision, with its reasons if the agent can give them.
    pub fn hint(&mut self, game: &AnyGame) -> String {
        if let Some(latest) = self.backlog.pop() {
            self.backlog.drain(..).for_each(|position| drop(self.player.act(&position)));
            self.hint = self.think(game, &latest);
        }
        self.hint.clone()
    }

    fn think(&mut self, game: &AnyGame, position: &Position) -> String {
        let label = &self.label;
        let counsel =
            self.player.advise(position, &[]).map(|advice| Counsel::new(game, label, advice));
        let moves = counsel.iter().flat_map(|counsel| counsel.moves.iter().rev());
        match (moves.max_by(|a, b| a.probability.total_cmp(&b.probability)), &counsel) {
            (Some(favourite), Some(counsel)) => {
                format!("Hint: {label} would play {}\n{counsel}", favourite.action)
            }
            _ => match self.player.act(position) {
                Ok(action) => format!("Hint: {label} would play {}", game.action_name(action)),
                Err(_) => format!("{label} has no hint here."),
            },
        }
    }
}
