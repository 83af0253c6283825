//! Finding the mistakes in played games.
//!
//! An adviser takes a player's seat and sees only what that player saw. At each decision it values
//! the move that was played and the one that it prefers. The difference is that decision's *loss*.
//! `tips` fits short rules to the losses, and `trial` tests those by play.

mod files;
mod judge;
mod luck;
mod rule;
mod source;
mod summary;
mod tally;
mod tips;
mod trial;

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Deserialize;

pub(crate) use judge::{Judgement, of_game};
pub(crate) use luck::Luck;
pub use summary::Review;

use crate::base::error::{Error, Result};
use crate::base::job::{Job, Meter};
use crate::base::{run_folder::RunFolder, settings::check_range};
use crate::ops::{analysis::Scale, hints::Adviser};
use crate::registry::Registry;
use source::{Case, Source};
use summary::Mistake;
use tally::{AgentReview, Judged};
use trial::Trial;

const DEFAULT_GAMES: u64 = 200;
const MAX_GAMES: u64 = 20_000;
/// About as many decisions are kept for fitting tips, of all agents together.
const EXAMPLES: usize = 20_000;

/// What to review, and who judges it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The folder of a tournament, of a training run for its closing gauntlet, or of a played game.
    pub folder: PathBuf,
    /// The label of the player to review. By default every agent, or in a played game the person.
    pub agent: Option<String>,
    /// How many of each agent's games to review, spread over its opponents. By default 200.
    pub games: Option<u64>,
    /// Who values the moves. By default `champion`.
    pub adviser: Option<String>,
    /// The Python file of the run's game. No other is ever run.
    pub rules: Option<String>,
    /// Whether to test each tip by play. This seats the run's agents again, and so runs its bots.
    #[serde(rename = "try")]
    pub try_: bool,
    /// The deals on which each tip is tried. By default 3,000, or 240 if a search plays.
    pub try_games: Option<u64>,
    /// Agrees to run the commands that the run holds, for `try_`.
    pub trust: bool,
    /// The seed of the adviser's searches, and of the deals for `try_`.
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
    if let Some(deals) = settings.try_games {
        check_range("try_games", deals, 10..=1_000_000)?;
        if !settings.try_ {
            return Err(Error::usage("--try-games has no effect without --try: add that"));
        }
    }
    job.run(|| {
        let Source { game, cases } =
            Source::read(games, &settings.folder, settings.agent.as_deref(), most)?;
        let adviser = game.agent(settings.adviser.as_deref().unwrap_or(Adviser::USUAL))?;
        let trial = settings.try_.then(|| Trial::admit(&game, settings, &cases)).transpose()?;
        let judge = |Case { record, seat, .. }: &Case| {
            let judgements = of_game(&game, record, *seat, &adviser, settings.seed)?;
            let luck = Luck::of(&game, record, *seat, &judgements)?;
            Ok(Judged::new(judgements, luck, EXAMPLES.div_ceil(cases.len())))
        };
        // One game first, so that an adviser that cannot judge is refused before a folder is made.
        let mut judged = vec![judge(&cases[0])?];
        let out =
            RunFolder::locate(settings.out.as_deref(), &format!("review-{}", game.name()), false);
        let folder = RunFolder::create(&out)?;
        let trial = trial.map(|trial| trial.seat(folder.path())).transpose()?;
        let meter = Meter::resumed("reviewing", 1, cases.len() as u64);
        let others = cases[1..].par_iter().with_max_len(1).map(judge).inspect(|_| meter.advance(1));
        judged.extend(others.collect::<Result<Vec<_>>>()?);
        drop(meter);
        files::write_decisions(&cases, &judged, &folder)?;

        let (mut agents, mut rest) = (Vec::new(), &judged[..]);
        for own in cases.chunk_by(|a, b| a.agent == b.agent) {
            let mut agent = AgentReview::new(own, &rest[..own.len()]);
            trial.iter().try_for_each(|trial| agent.try_tips(trial, own))?;
            rest = &rest[own.len()..];
            agents.push(agent);
        }
        agents.sort_by(|a, b| a.loss_per_game.total_cmp(&b.loss_per_game));
        let scale = judged.iter().find_map(|game| game.scale);
        let review = Review {
            game: game.spec(),
            adviser: adviser.label().to_owned(),
            agents,
            mistakes: worst_first(&cases, judged),
            aim: game.aim(),
            scale: scale.unwrap_or_else(|| Scale::new(&game, Default::default())),
            out: out.clone(),
        };
        files::write(&review, &folder)?;
        Ok(review)
    })
}

fn worst_first(cases: &[Case], judged: Vec<Judged>) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for (&Case { number: game, ref agent, seat, .. }, judged) in cases.iter().zip(judged) {
        let mistake = |judgement| Mistake { game, agent: agent.clone(), seat, judgement };
        mistakes.extend(judged.mistakes.into_iter().map(mistake));
    }
    mistakes.sort_by(|a, b| b.judgement.loss.total_cmp(&a.judgement.loss));
    mistakes
}
