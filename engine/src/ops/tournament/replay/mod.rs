//! Showing one logged game move by move, with nothing hidden.

mod beliefs;

use std::{fmt, path::PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::logged::LoggedGames;
use crate::arena::record::SeatResult;
use crate::base::error::Result;
use crate::base::job::{self, Job};
use crate::ops::record::{GameRecord, Step};
use crate::registry::{AnyGame, Registry};
use crate::report::TextTable;
use beliefs::Beliefs;

/// Which game to show.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The folder of a tournament, or of a training run for its closing gauntlet.
    pub folder: PathBuf,
    /// The game's number in `games.csv`, from 1.
    pub number: u64,
    /// Also tell what Parlor's own agents believed before each of their moves.
    pub explain: bool,
    /// The Python file of the run's game. No other is ever run.
    pub rules: Option<String>,
}

impl Settings {
    /// The game with this `number` in `folder`.
    pub fn new(folder: impl Into<PathBuf>, number: u64) -> Self {
        Self { folder: folder.into(), number, ..Self::default() }
    }
}

/// One game, told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game, with every option spelled out.
    pub game: String,
    /// What happened, in order. It may hold a terminal's colours.
    pub story: Vec<String>,
    logged: GameRecord,
}

/// Plays a logged game through its rules. No outside code is run, but for `rules`.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Replay> {
    let Settings { folder, number, rules, .. } = settings;
    let games = &games.reading(rules.as_deref(), &[&"replay", folder, &number.to_string()]);
    job.enter(|| {
        let mut log = LoggedGames::open(games, &settings.folder)?;
        let logged = log.numbered(settings.number)?;
        let beliefs = match settings.explain {
            true => Beliefs::of(games, &log.game, &settings.folder, &logged)?,
            false => Beliefs::default(),
        };
        Ok(Replay { game: log.game.spec(), story: narrate(&log.game, &logged, beliefs)?, logged })
    })
}

fn narrate(game: &AnyGame, logged: &GameRecord, mut beliefs: Beliefs) -> Result<Vec<String>> {
    let (names, mut lines) = (logged.names(), std::mem::take(&mut beliefs.remarks));
    if logged.opening_moves > 0 {
        lines.push(format!("The opening is random, up to move {}.", logged.opening_moves));
    }
    logged.replay(game, |current, step, chooser| {
        match *step {
            Step::Action { action, .. } => {
                if let Some(seat) = chooser
                    && let Some(belief) = beliefs.behind(current, seat, action)
                {
                    let aside = format!("  ({}: {belief})", names[seat]);
                    lines.push(console::style(aside).dim().to_string());
                }
                lines.extend(current.narrate(action, None, &names));
            }
            Step::Forfeit { seat, ref reason } => {
                lines.push(format!("{} forfeits: {reason}", names[seat]));
                let goes_on = logged.steps.last() != Some(step);
                lines.extend(goes_on.then(|| "random plays that seat from here.".into()));
            }
        }
        job::check()
    })?;
    Ok(lines)
}

impl Replay {
    /// What `--json` prints.
    pub fn to_json(&self) -> Value {
        let seat = |(result, label): (&SeatResult, &String)| {
            json!({
                "agent": label,
                "role": result.role,
                "payoff": result.payoff,
                "place": result.place,
                "forfeit": result.forfeit,
                "outcome": result.outcome_name(),
            })
        };
        let seats: Value =
            self.logged.results.iter().zip(self.logged.players()).map(seat).collect();
        let story: Vec<_> = self.story.iter().map(|line| console::strip_ansi_codes(line)).collect();
        json!({"game": self.game, "number": self.logged.number, "seats": seats, "story": story})
    }

    fn outcome(&self) -> TextTable {
        let (seats, labels) = (&self.logged.results, self.logged.players());
        let has_roles = seats.iter().any(|seat| !seat.role.is_empty());
        let mut header = vec!["seat", "agent"];
        header.extend(has_roles.then_some("role"));
        header.extend(["result", "place", "payoff"]);
        let rows = seats.iter().zip(labels).enumerate().map(|(seat, (result, label))| {
            let outcome = if result.forfeit.is_some() { "forfeit" } else { result.outcome_name() };
            let payoff = (result.payoff * 1e4).round() / 1e4;
            let mut row = vec![seat.to_string(), label.clone()];
            row.extend(has_roles.then(|| result.role.to_string()));
            row.extend([outcome.to_owned(), result.place.to_string(), payoff.to_string()]);
            row
        });
        TextTable { name_columns: header.len() - 2, header, rows: rows.collect() }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (number, story) = (self.logged.number, self.story.join("\n"));
        write!(formatter, "Game {number} of {}\n\n{story}\n\n{}", self.game, self.outcome())
    }
}
