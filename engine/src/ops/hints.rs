//! Hints, at the terminal and in the browser: an agent that sees exactly what a person sees.

use super::advise::Analysis;
use super::record::GameRecord;
use crate::base::error::{Error, Result};
use crate::game::Seat;
use crate::registry::{AnyAgent, AnyGame, Player};

pub(crate) struct Adviser {
    pub label: String,
    player: Player,
    seat: Seat,
    /// The latest hint, and the number of steps that the game had then.
    latest: Option<(usize, Hint)>,
}

#[derive(Clone)]
pub(crate) enum Hint {
    Values(Analysis),
    /// The name of its move, from an agent that cannot value moves.
    Move(String),
}

impl Adviser {
    pub fn new(agent: &AnyAgent, seat: Seat, seed: u64) -> Self {
        let mut player = agent.player();
        // An agent that cannot start cannot act either, and so gives no hint.
        let _ = player.start(seat, seed);
        Self { label: agent.label().to_owned(), player, seat, latest: None }
    }

    /// A hint for the person's move, which comes next in `played`. Asking twice gives the same.
    pub fn hint(&mut self, game: &AnyGame, played: &GameRecord) -> Result<Hint> {
        let first_unseen = match &self.latest {
            Some((steps, hint)) if *steps == played.steps.len() => return Ok(hint.clone()),
            Some((steps, _)) => steps + 1,
            None => 0,
        };
        // Some agents learn from every turn, but none should think until a hint is wanted.
        let mut index = 0;
        let now = played.replay(game, |current, _, chooser| {
            if index >= first_unseen
                && chooser == Some(self.seat)
                && let Some(position) = current.position()
            {
                let _ = self.player.act(&position);
            }
            index += 1;
            Ok(())
        })?;
        let position = now.position().ok_or_else(|| Error::usage("no seat is to move"))?;
        let hint = match self.player.advise(&position, &[]).filter(|it| !it.moves.is_empty()) {
            Some(advice) => Hint::Values(Analysis::new(game, &self.label, advice)),
            None => {
                Hint::Move(game.action_name(self.player.act(&position).map_err(Error::failure)?))
            }
        };
        self.latest = Some((played.steps.len(), hint.clone()));
        Ok(hint)
    }
}
