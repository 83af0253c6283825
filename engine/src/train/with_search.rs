//! What the search adds to a model: its results as `champion:model=PATH`, beside those alone.
//!
//! A search is thousands of times slower than its network, so it gets far fewer games.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Config, checkpoint::Checkpoint, scores::Scores};
use crate::arena::{Gauntlet, Standing, text::merit};
use crate::base::error::Result;
use crate::game::Aim;
use crate::report::TextTable;
use crate::report::sheet::Sheet;

/// It takes this share of a timed run's seconds, within these bounds.
const TIMED: (f64, f64, f64) = (0.22, 4.0, 120.0);
/// A run that goes by iterations should repeat, so it earns a game by so many samples. The clock
/// then cuts only a very slow search short.
const SAMPLES_A_GAME: u64 = 75_000;
const UNTIMED: (f64, f64, f64) = (0.5, 8.0, 600.0);
/// It plays at most one game for this many of the model's.
const FEWER: u64 = 10;
/// Fewer games against each opponent would say nothing.
const LEAST_GAMES: u64 = 6;

pub(super) const TITLE: &str = "With search";
pub(super) const EXPLANATION: &str =
    "The same model guides the champion's search, which is slower, and so plays fewer games.";

#[derive(Clone, Debug)]
pub(crate) enum WithSearch {
    /// The game has no search that this model can guide, or none was asked for.
    Absent,
    /// There was no time for enough games, or one was forfeited.
    Unmeasured,
    Measured(Box<Gauntlet>),
}

impl WithSearch {
    /// `play` is given the most games against each opponent, and a time by which to end.
    pub(super) fn measure(
        config: &Config,
        run: &Checkpoint,
        play: impl FnOnce(u64, Instant) -> Result<Gauntlet>,
    ) -> Result<Self> {
        let most = config.evaluation.closing_games / FEWER;
        let ((share, shortest, longest), most) = match config.minutes {
            Some(_) => (TIMED, most),
            None => (UNTIMED, most.min(LEAST_GAMES.max(run.samples / SAMPLES_A_GAME))),
        };
        let time = (share * run.seconds).clamp(shortest, longest);
        if most < LEAST_GAMES {
            return Ok(Self::Unmeasured);
        }
        let played = play(most, Instant::now() + Duration::from_secs_f64(time))?;
        let is_enough = played.opponents().all(|(_, own)| own.games() >= LEAST_GAMES);
        let is_whole = is_enough && played.forfeits().next().is_none();
        Ok(if is_whole { Self::Measured(played.into()) } else { Self::Unmeasured })
    }

    /// The rows of `with_search.csv`, which are those of a tournament's `matchups.csv`.
    pub(super) fn to_json(&self) -> Value {
        if let Self::Measured(played) = self { played.to_json() } else { Value::Null }
    }

    pub(super) fn sheet(&self) -> Option<Sheet<'static>> {
        let Value::Array(rows) = self.to_json() else { return None };
        let header = rows.first()?.as_object()?.keys().cloned().collect();
        let cells =
            |row: Value| row.as_object().into_iter().flat_map(|it| it.values().cloned()).collect();
        Some(Sheet { name: "with_search", header, rows: Box::new(rows.into_iter().map(cells)) })
    }

    pub(super) fn table(&self, alone: &Scores) -> Option<TextTable> {
        let Self::Measured(played) = self else { return None };
        let header = match alone.aim {
            Aim::Wins => vec!["opponent", "alone, score %", "with search, score %", "its games"],
            Aim::Payoff => vec!["opponent", "alone, payoff", "with search, payoff", "its games"],
        };
        let row = |(label, model, search): (&str, &Standing, &Standing)| {
            let [alone, searching] = [model, search].map(|it| merit(it, alone.aim));
            vec![label.to_owned(), alone, searching, search.games().to_string()]
        };
        let each =
            played.opponents().filter_map(|(name, own)| Some((name, alone.against(name)?, own)));
        let mut rows: Vec<_> = each.map(row).collect();
        // So few games say more together than apart.
        if rows.len() > 1 {
            rows.push(row(("all of them", alone.gauntlet.as_ref()?.overall()?, played.overall()?)));
        }
        Some(TextTable { name_columns: 1, header, rows })
    }
}
