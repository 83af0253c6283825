//! Judging one seat's decisions in one game, by what that seat could see.

use std::fmt;

use crate::agent::{Advice, MoveValue};
use crate::base::error::{Error, Result};
use crate::game::{Action, Seat, Turn};
use crate::ops::advise::{self, Analysis};
use crate::ops::record::{GameRecord, Step};
use crate::registry::{AnyAgent, AnyGame, AnyMatch, Player, Position};

/// A smaller loss than this is no mistake, however exact the values are.
const LEAST_LOSS: f64 = 0.005;
/// A move that the adviser would all but never play owes a high value to a gap in its model.
const LEAST_PROBABILITY: f64 = 0.01;

/// One decision, and what it cost.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// The move's number among those of all seats, from 1.
    pub number: usize,
    pub played: String,
    pub best: String,
    /// What the best move is worth beyond the one played. Noise can make it negative, and it is
    /// kept so, because a mean of many is then unbiased.
    pub loss: f64,
    pub loss_error: f64,
    /// What kind of mistake it was, if the best move is another.
    pub kind: Option<String>,
    /// The table as the seat saw it, if the best move is another.
    pub position: String,
    pub analysis: Analysis,
}

impl Judgement {
    /// Whether the loss is clear of the noise.
    pub fn is_mistake(&self) -> bool {
        self.loss > self.loss_error.max(LEAST_LOSS)
    }

    pub(super) fn headline(&self) -> String {
        let Self { number, played, best, loss, .. } = self;
        let kind = self.kind.as_deref().unwrap_or("a good move");
        format!("Move {number}, {kind}: played {played}, and {best} is worth {loss:.2} more.")
    }

    /// What the seat saw, and what it could have made of that.
    pub(super) fn evidence(&self) -> String {
        let belief = self.analysis.likeliest().map(|line| format!("\n{line}"));
        self.position.trim_end().to_owned() + &belief.unwrap_or_default()
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}\n    {}", self.headline(), self.evidence().replace('\n', "\n    "))
    }
}

/// Judges each decision at which `seat` had a choice, until it forfeits or the steps end.
pub(crate) fn of_game(
    game: &AnyGame,
    played: &GameRecord,
    seat: Seat,
    adviser: &AnyAgent,
    seed: u64,
) -> Result<Vec<Judgement>> {
    let mut judge = Judge { game, adviser, player: adviser.player(), names: &played.names() };
    judge.player.start(seat, seed).map_err(Error::failure)?;
    let (mut number, mut judgements) = (0, Vec::new());
    played.replay(game, |current, step, chooser| {
        let Step::Action { action, .. } = *step else { return Ok(()) };
        number += usize::from(matches!(current.turn(), Turn::Seat(_)));
        let legal = current.legal();
        let is_choice = chooser == Some(seat) && legal.len() > 1 && legal.contains(&action);
        if is_choice && let Some(position) = current.position() {
            judgements.push(Judgement { number, ..judge.decision(current, &position, action)? });
        }
        Ok(())
    })?;
    Ok(judgements)
}

struct Judge<'a> {
    game: &'a AnyGame,
    adviser: &'a AnyAgent,
    player: Player,
    names: &'a [String],
}

impl Judge<'_> {
    /// One search picks the best move, and an independent one measures its lead. With only one,
    /// the luckiest of several noisy values would make every move look like a mistake.
    fn decision(
        &mut self,
        current: &AnyMatch,
        position: &Position,
        played: Action,
    ) -> Result<Judgement> {
        let mut advice = advise::ask(self.adviser, &mut self.player, position, &[played])?;
        let own = self.value_of(&advice, played)?;
        let playable = advice.moves.iter().filter(|other| other.probability >= LEAST_PROBABILITY);
        let best = playable
            .fold(own, |best, &other| if other.value > best.value { other } else { best })
            .action;
        let (mut loss, mut loss_error, mut kind, mut shown) = (0.0, 0.0, None, String::new());
        if best != played {
            advice = advise::ask(self.adviser, &mut self.player, position, &[played, best])?;
            let (own, better) = (self.value_of(&advice, played)?, self.value_of(&advice, best)?);
            (loss, loss_error) =
                (better.value - own.value, better.value_error.hypot(own.value_error));
            kind = current.mistake_kind(played, best);
            shown = console::strip_ansi_codes(&current.render(position.seat(), self.names))
                .into_owned();
        }
        Ok(Judgement {
            number: 0,
            played: self.game.action_name(played),
            best: self.game.action_name(best),
            loss,
            loss_error,
            kind,
            position: shown,
            analysis: Analysis::new(self.game, self.adviser.label(), advice),
        })
    }

    fn value_of(&self, advice: &Advice, action: Action) -> Result<MoveValue> {
        advice.moves.iter().find(|valued| valued.action == action).copied().ok_or_else(|| {
            Error::failure(format!(
                "{} gave no value for the move {}: Agent::advise must value every move in `also`",
                self.adviser.label(),
                self.game.action_name(action)
            ))
        })
    }
}
