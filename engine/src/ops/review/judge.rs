//! Judging one seat's decisions in one game, by what that seat could see.

use std::fmt;

use super::rule;
use super::tips::Example;
use crate::agent::MoveValue;
use crate::base::error::{Error, Result};
use crate::game::{Action, Seat, Turn};
use crate::ops::analysis::{Analysis, is_clear};
use crate::ops::hints::Adviser;
use crate::ops::record::{GameRecord, Step};
use crate::registry::{AnyAgent, AnyGame, AnyMatch, Position};

/// One decision, and what it cost. Its figures are on the scale of its `analysis`.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// The move's number among those of all seats, from 1.
    pub number: usize,
    pub played: String,
    pub played_words: String,
    pub best: String,
    /// What the position is worth with the best move.
    pub worth: f64,
    /// What the best move is worth beyond the one played. Noise can make it negative, and it is
    /// kept so, because a mean of many is then unbiased.
    pub loss: f64,
    pub loss_error: f64,
    /// What kind of mistake it would be, if the best move is another.
    pub kind: Option<String>,
    /// The table as the seat saw it, if the move was a mistake.
    pub position: String,
    /// What a hint would have said.
    pub analysis: Analysis,
    pub(super) example: Example,
}

impl Judgement {
    /// Whether the move is clearly worse than the best, both in the hint and by a second search.
    pub fn is_mistake(&self) -> bool {
        let was_good = self.analysis.moves.iter().any(|it| it.action == self.played && it.is_good);
        !was_good && is_clear((self.loss, self.loss_error))
    }

    pub(super) fn headline(&self) -> String {
        let Self { number, played_words, analysis, .. } = self;
        let (kind, loss) = (self.kind.as_deref().unwrap_or(""), analysis.scale.amount(self.loss));
        format!("Move {number}, {kind}: {played_words} lost {loss}.\n    {}", analysis.verdict())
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
    let adviser = Adviser::new(adviser, seat, seed);
    let mut judge = Judge { game, adviser, names: &played.names() };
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
    adviser: Adviser,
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
        let game = self.game;
        let analysis = self.adviser.analyse(game, position)?;
        let first: Vec<_> = analysis.moves.iter().map(|valued| valued.advised).collect();
        let (best, scale) = (first[0].action, analysis.scale);
        let lead_in = |values: &[MoveValue], action: Action| {
            let find = |action| values.iter().find(|valued| valued.action == action);
            Some(scale.lead(find(action)?, find(played)?))
        };
        let is_right = best == played || analysis.is_in_equilibrium(played);

        let orders = rule::orders(game, position);
        let mut wanted: Vec<_> = orders.iter().map(|order| order.1).collect();
        wanted.retain(|&action| action != played && lead_in(&first, action).is_none());
        wanted.extend((!is_right).then_some(best));
        let mut second = Vec::new();
        if !wanted.is_empty() {
            wanted.push(played);
            second = self.adviser.compare(game, position, &wanted)?.moves;
        }
        let (loss, loss_error) = match is_right {
            true => (0.0, 0.0),
            false => lead_in(&second, best).ok_or_else(|| self.omission(best, played))?,
        };
        let gain = |(name, action): (String, Action)| {
            let (gain, _) = lead_in(&second, action).or_else(|| lead_in(&first, action))?;
            Some((name, if is_right { gain.min(0.0) } else { gain }))
        };
        let gains = orders.into_iter().filter_map(gain).collect();
        let mut judgement = Judgement {
            number: 0,
            played: game.action_name(played),
            played_words: game.inner.move_words(position, played),
            best: game.action_name(best),
            worth: scale.worth(first[0].value),
            loss,
            loss_error,
            kind: current.mistake_kind(played, best).filter(|_| !is_right),
            position: String::new(),
            analysis,
            example: Example { facts: rule::facts(game, position), gains },
        };
        if judgement.is_mistake() {
            let table = current.render(position.seat(), self.names);
            judgement.position = console::strip_ansi_codes(&table).into_owned();
        }
        Ok(judgement)
    }

    fn omission(&self, best: Action, played: Action) -> Error {
        let [best, played] = [best, played].map(|action| self.game.action_name(action));
        Error::failure(format!(
            "{} did not value both {best} and {played}: Agent::advise must value every move in `also`",
            self.adviser.label
        ))
    }
}
