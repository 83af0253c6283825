//! Finding the mistakes in played games.
//!
//! An adviser takes a player's seat and sees only what that player saw. At each decision it values
//! the move that was played and the one that it prefers. The difference is that decision's *loss*.

mod files;
mod judge;
mod source;
mod summary;

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Deserialize;

pub(crate) use judge::{Judgement, of_game};
pub use summary::Review;

use crate::base::error::Result;
use crate::base::job::{Job, Meter};
use crate::base::{rng::derive_seed, run_folder::RunFolder, settings::check_range};
use crate::registry::Registry;
use source::{Case, Source};
use summary::Judged;

const DEFAULT_GAMES: u64 = 200;
const MAX_GAMES: u64 = 20_000;

/// What to review, and who judges it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The folder of a tournament, of a training run for its closing gauntlet, or of a played game.
    pub folder: PathBuf,
    /// The label of the player to review. By default every agent, or in a played game the person.
    pub agent: Option<String>,
    /// How many of each agent's games to review, from its first. By default 200.
    pub games: Option<u64>,
    /// Who values the moves. By default `champion`.
    pub adviser: Option<String>,
    /// The Python file of the run's game. No other is ever run.
    pub rules: Option<String>,
    /// The seed of the adviser's searches.
    pub seed: u64,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
}

impl Settings {
    /// The default settings for the games in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..Self::default() }
    }
}

/// Reviews the games in a folder, and writes `mistakes.csv` and `report.html`.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Review> {
    let most = settings.games.unwrap_or(DEFAULT_GAMES);
    check_range("games", most, 1..=MAX_GAMES)?;
    let games = &games.reading(settings.rules.as_deref(), &[&"review", &settings.folder]);
    job.run(|| {
        let Source { game, cases } =
            Source::read(games, &settings.folder, settings.agent.as_deref(), most)?;
        let adviser = game.agent(settings.adviser.as_deref().unwrap_or("champion"))?;
        let judge = |case: &Case| {
            let seed = derive_seed(settings.seed, &[case.number, case.seat as u64]);
            let judgements = of_game(&game, &case.record, case.seat, &adviser, seed)?;
            Ok(Judged::new(case, judgements))
        };
        // One game first, so that an adviser that cannot judge is refused before a folder is made.
        let mut judged = vec![judge(&cases[0])?];
        let out =
            RunFolder::locate(settings.out.as_deref(), &format!("review-{}", game.name()), false);
        let folder = RunFolder::create(&out)?;
        let meter = Meter::resumed("reviewing", 1, cases.len() as u64);
        let others = cases[1..].par_iter().with_max_len(1).map(judge).inspect(|_| meter.advance(1));
        judged.extend(others.collect::<Result<Vec<_>>>()?);
        let review = Review::new(&game, adviser.label(), judged, out.clone());
        files::write(&review, &folder)?;
        Ok(review)
    })
}
