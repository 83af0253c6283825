//! An adviser in a player's seat, which sees exactly what that player sees. Hints, `advise` and
//! reviews all ask it, and so they agree.

use super::analysis::Analysis;
use super::record::GameRecord;
use crate::agent::Advice;
use crate::base::error::{Error, Result};
use crate::base::{job, rng::derive_seed};
use crate::game::{Action, Seat};
use crate::registry::{AnyAgent, AnyGame, Player, Position};

pub(crate) struct Adviser {
    pub label: String,
    player: Player,
    seat: Seat,
    seed: u64,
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
    /// The adviser unless the user names another.
    pub const USUAL: &str = "champion";
    /// Its seed unless the user gives another. The seed of a game would give the deal away.
    pub const SEED: u64 = 0;

    pub fn new(agent: &AnyAgent, seat: Seat, seed: u64) -> Self {
        let mut player = agent.player();
        // An agent that cannot start cannot act either, and so gives no hint.
        let _ = player.start(seat, seed);
        Self { label: agent.label().to_owned(), player, seat, seed, latest: None }
    }

    /// A hint for the person's move, which comes next in `played`. Asking twice gives the same.
    pub fn hint(&mut self, game: &AnyGame, played: &GameRecord) -> Result<Hint> {
        let first_unseen = match &self.latest {
            Some((steps, hint)) if *steps == played.steps.len() => return Ok(hint.clone()),
            Some((steps, _)) => steps + 1,
            None => 0,
        };
        let mut missed = Vec::new();
        let mut index = 0;
        let now = played.replay(game, |current, _, chooser| {
            if index >= first_unseen && chooser == Some(self.seat) {
                missed.extend(current.position());
            }
            index += 1;
            Ok(())
        })?;
        let position = now.position().ok_or_else(|| Error::usage("no seat is to move"))?;
        let hint = match self.search(game, &position, &[]) {
            Some(advice) => Hint::Values(Analysis::new(game, &self.label, &position, advice)),
            None => {
                // An agent that only plays may learn from every turn.
                missed.iter().for_each(|earlier| drop(self.player.act(earlier)));
                Hint::Move(game.action_name(self.player.act(&position).map_err(Error::failure)?))
            }
        };
        job::check()?;
        self.latest = Some((played.steps.len(), hint.clone()));
        Ok(hint)
    }

    /// The one recommendation for `position`, with what every weighed move is worth.
    pub fn analyse(&mut self, game: &AnyGame, position: &Position) -> Result<Analysis> {
        let advice = self.compare(game, position, &[])?;
        Ok(Analysis::new(game, &self.label, position, advice))
    }

    /// The values of `moves`, by a search that is independent of [`Adviser::analyse`].
    pub fn compare(
        &mut self,
        game: &AnyGame,
        position: &Position,
        moves: &[Action],
    ) -> Result<Advice> {
        let advice = self.search(game, position, moves);
        job::check()?;
        advice.ok_or_else(|| {
            let fix = self.player.explain().unwrap_or_else(|| "ask champion instead".to_owned());
            Error::usage(format!("{} cannot say what a move is worth: {fix}", self.label))
        })
    }

    /// Its random numbers follow from the seed and the view, whatever was asked before.
    fn search(&mut self, game: &AnyGame, position: &Position, only: &[Action]) -> Option<Advice> {
        let view = game.inner.view_json(position).to_string();
        let path: Vec<u64> = view.bytes().map(u64::from).chain([only.len() as u64]).collect();
        self.player.reseed(derive_seed(self.seed, &path));
        let advice = match only {
            [] => self.player.advise(position, only),
            _ => self.player.advise(&position.limited_to(only), only),
        };
        advice.filter(|advice| !advice.moves.is_empty())
    }
}
