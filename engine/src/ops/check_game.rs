//! Checking a game's rules against their contract.

use std::fmt;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::job::{self, Job};
use crate::base::rng::{Rng, derive_seed};
use crate::registry::{AnyGame, Registry};

/// The games that are timed stop after this many moves, or this long.
const TIMED_MOVES: u64 = 5000;
const TIMED_FOR: Duration = Duration::from_secs(2);

/// What to check.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// The seed of the random games.
    pub seed: u64,
}

impl Settings {
    /// The default settings for `game`.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), seed: 0 }
    }
}

/// A game in which no fault was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The game, with every option spelled out.
    pub game: String,
    /// How many random games were checked.
    pub games: u64,
    /// The seats' moves in a random game.
    pub moves_per_game: f64,
    /// The time of a random move, with the chance outcomes that follow it.
    pub microseconds_per_move: f64,
    /// Whether `champion` plays it `solved` or `searched`, or else what it lacks.
    pub champion: String,
}

/// Checks a game. A fault in its rules is an [`Error::Failure`].
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    job.run(|| {
        let game = games.open(&settings.game)?;
        let games = game.check(settings.seed)?;
        let (moves_per_game, microseconds_per_move) = pace(&game, settings.seed)?;
        let champion = match game.inner.champion_plan() {
            Ok(plan) => plan.to_owned(),
            Err(Error::Usage(lack)) => lack,
            Err(fault) => return Err(fault),
        };
        Ok(Summary { game: game.spec(), games, moves_per_game, microseconds_per_move, champion })
    })
}

fn pace(game: &AnyGame, seed: u64) -> Result<(f64, f64)> {
    let (began, mut rng, mut games, mut moves) = (Instant::now(), Rng::new(seed), 0, 0);
    while games == 0 || moves.max(games) < TIMED_MOVES && began.elapsed() < TIMED_FOR {
        let mut current = game.start(derive_seed(seed, &[games]))?;
        while current.advance()?.is_some() {
            job::check()?;
            current.play(rng.choose(current.legal()))?;
            moves += 1;
        }
        games += 1;
    }
    Ok((moves as f64 / games as f64, began.elapsed().as_secs_f64() * 1e6 / moves.max(1) as f64))
}

impl Summary {
    /// What `--json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!(self);
        json["passed"] = true.into();
        json
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, games, moves_per_game, microseconds_per_move: time, champion } = self;
        let digits = if *time < 10.0 { 2 } else { 0 };
        writeln!(formatter, "No fault was found in {games} random games of {game}.\n")?;
        writeln!(formatter, "length    {moves_per_game:.1} moves in a random game")?;
        writeln!(formatter, "speed     {time:.digits$} microseconds a move")?;
        let gloss = match &**champion {
            "solved" => ": the game is small enough for an equilibrium",
            "searched" => ": it looks ahead by the rules at each move",
            _ => "",
        };
        writeln!(formatter, "champion  {champion}{gloss}")
    }
}
