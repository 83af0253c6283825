//! Training every combination of some settings with several seeds, and comparing them.
//!
//! ```
//! use parlor::{Job, Registry, ops::training::sweep};
//!
//! let folder = tempfile::tempdir()?;
//! let mut settings = sweep::Settings::new("kuhn");
//! settings.vary.insert("network.hidden".into(), vec![8, 16].into());
//! settings.seeds = Some(2);
//! settings.training.iterations = Some(2);
//! settings.training.out = Some(folder.path().into());
//! let summary = sweep::run(&Registry::built_in(), &settings, &Job::new())?;
//! assert_eq!(summary.to_json()["summary"][0]["seeds"], 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod figures;
mod grid;
mod plan;
mod report;
mod sheets;
mod statistics;
mod stored;
mod summary;
mod tables;

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::base::error::{Error, Result};
use crate::base::job::{self, Job};
use crate::base::{
    run_folder::{Location, RunFolder, Underway, subfolder},
    spec::Spec,
};
use crate::registry::Registry;
use crate::train::{self, CONFIG_FILE, Request};
use figures::Figures;
use plan::{SweepPlan, SweepRun};
use stored::StoredPlan;
pub use summary::Summary;

/// What to vary, and what every run shares.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// What the runs share. Its `seed` is the first seed, and its `out` and `resume` are the sweep's.
    pub training: super::Settings,
    /// For each key to vary, such as `reward.shaping`, the list of its values. `preset` and `config`
    /// can be varied too.
    pub vary: Map<String, Value>,
    /// How many seeds each combination is trained with. By default 3.
    pub seeds: Option<u64>,
}

impl Settings {
    /// A sweep of `game` that varies only the seed.
    pub fn new(game: &str) -> Self {
        Self { training: super::Settings::new(game), ..Self::default() }
    }

    fn out(&self) -> Location {
        let super::Settings { game, out, resume, .. } = &self.training;
        RunFolder::locate(out.as_deref(), &format!("sweep-{}", Spec::plain(game).name), *resume)
    }
}

/// Trains the runs in turn, and writes `runs.csv`, `summary.csv`, `differences.csv`, `effects.csv`
/// and a report.
///
/// A run that fails, as when its loss diverges, is listed in [`Summary::failures`], and the others
/// go on. A cancelled job keeps the finished runs, and a checkpoint of the one in progress.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    job.run(|| {
        let (plan, folder) = begin(games, settings)?;
        let failures = train_the_rest(&plan, &folder).map_err(|error| match error {
            Error::Interrupted(_) => Error::Interrupted(format!(
                "the runs so far are saved in {}; add --resume to continue",
                folder.path().display()
            )),
            other => other,
        })?;
        let summary = Summary::new(plan, folder.path(), failures)?;
        sheets::all(&summary).into_iter().try_for_each(|sheet| sheet.write(folder.path()))?;
        report::write(&summary)?;
        Underway::clear(folder.path());
        Ok(summary)
    })
}

/// Writes `sweep.json` and trains nothing. Returns each run's folder, game, seed and config, so
/// that other machines can do the runs.
#[cfg(feature = "cli")]
pub(crate) fn jobs(games: &Registry, settings: &Settings, job: &Job) -> Result<Value> {
    let (plan, _) = job.run(|| begin(games, settings))?;
    let describe = |run: SweepRun| {
        let config = plan.variants[run.variant].config();
        serde_json::json!({
            "folder": run.folder(), "game": config.game, "seed": run.seed, "config": config.to_toml(),
        })
    };
    Ok(plan.runs().map(describe).collect())
}

fn begin(games: &Registry, settings: &Settings) -> Result<(SweepPlan, RunFolder)> {
    let out = settings.out();
    let resume = super::is_resumed(&settings.training, &out);
    let stored = resume.then(|| StoredPlan::read(&out)).transpose()?;
    let plan = SweepPlan::new(games, settings, stored.as_ref())?;
    for last in plan.runs().filter(|run| run.repeat + 1 == plan.seeds) {
        plan.check_init(last, &out)?;
    }
    let folder = if resume { RunFolder::reopen(&out) } else { RunFolder::create(&out) }?;
    StoredPlan::of(&plan).write(&folder)?;
    Ok((plan, folder))
}

/// Trains every run that is not finished. Returns a line for each that failed.
fn train_the_rest(plan: &SweepPlan, folder: &RunFolder) -> Result<Vec<String>> {
    let mut waiting = Vec::new();
    for run in plan.runs() {
        if Figures::read(plan, run, folder.path())?.is_none() {
            waiting.push(run);
        }
    }
    let (total, start, mut failures) = (plan.runs().count(), Instant::now(), Vec::new());
    let stored = StoredPlan::of(plan);
    for (done, &run) in waiting.iter().enumerate() {
        plan.check_init(run, folder.path())?;
        let (config, left) = (plan.config(run), waiting.len() - done);
        let pace = (done > 0).then(|| start.elapsed().as_secs_f64() / 60.0 / done as f64);
        let minutes = pace.or(config.minutes).map(|minutes| minutes * left as f64);
        let time_left =
            minutes.and_then(|minutes| Duration::try_from_secs_f64(60.0 * minutes).ok());
        Underway::post(folder.path(), "sweeping", time_left);
        let estimate = minutes.filter(|&minutes| minutes >= 1.5);
        job::note(format!(
            "Run {} of {total}: {}{}",
            total - left + 1,
            plan.describe(run),
            estimate.map_or(String::new(), |minutes| format!(" (about {minutes:.0} minutes left)")),
        ));
        let out = subfolder(folder.path(), &run.folder())?;
        let resume = out.join(CONFIG_FILE).exists();
        // The sweep checks the opponents' files itself, against its own record.
        let request =
            Request { config, out: &out, resume, accept_changes: true, tries_search: false };
        let outcome = train::train(plan.variants[run.variant].game.trainable()?, request);
        stored.check_still_in(folder)?;
        if let Err(changed @ Error::Usage(_)) = plan.files.check_unchanged(false) {
            // A bot is started anew for each match, so this run's may have been the changed one.
            train::remove_results(&out).map_err(|cause| Error::io("clear", &out, &cause))?;
            return Err(changed);
        }
        match outcome {
            Ok(_) => {}
            Err(Error::Failure(cause)) if !job::cancelled() => {
                let failure = format!("{} failed: {cause}", plan.describe(run));
                job::warn(&failure);
                failures.push(failure);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(failures)
}
