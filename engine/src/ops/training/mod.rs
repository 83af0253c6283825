//! Training a player by self-play.
//!
//! ```
//! use parlor::{Job, Registry, ops::training};
//!
//! let folder = tempfile::tempdir()?;
//! let mut settings = training::Settings::new("kuhn");
//! settings.iterations = Some(3);
//! settings.set.insert("network.hidden".into(), vec![16].into());
//! settings.out = Some(folder.path().into());
//! let summary = training::run(&Registry::built_in(), &settings, &Job::new())?;
//! println!("Play it as model:{}", summary.model.display());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod consent;
mod layers;
pub mod sweep;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::base::error::Result;
use crate::base::{
    job::{self, Job},
    run_folder::RunFolder,
    spec::Spec,
};
use crate::registry::{AnyGame, Registry};
pub use crate::train::Summary;
use crate::train::{self, Config, Request};
#[cfg(feature = "cli")]
pub(crate) use layers::MAX_DEPTH;

/// What to train, and how. Each setting comes from the first of these that gives it: a field of
/// its own here, `set`, `config`, `preset`, and the game's default preset.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// A file of settings in TOML, such as an earlier run's `config.toml`.
    pub config: Option<PathBuf>,
    /// The name of a built-in config.
    pub preset: Option<String>,
    /// Single settings, by keys such as `reward.shaping`.
    pub set: Map<String, Value>,
    /// The agent whose network the run starts from: `learned`, or `model:PATH`.
    pub init: Option<String>,
    /// Train for this many iterations, which repeats exactly.
    pub iterations: Option<u64>,
    /// Train for this long instead.
    pub minutes: Option<f64>,
    /// The burn backend: `flex`, or `ndarray` in a build with that feature.
    pub backend: Option<String>,
    /// The seed of all random choices. By default 0, or a drawn one if outside code plays.
    pub seed: Option<u64>,
    /// A bot's seconds for each move. By default 5.
    pub move_time: Option<f64>,
    /// Extra seconds for a bot to start and make its first move. By default 10.
    pub start_time: Option<f64>,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
    /// Continue the run in `out`, or else the latest in `runs/`.
    pub resume: bool,
    /// Agree to run the commands that a stored run holds.
    pub trust: bool,
    /// Go on even if an opponent's model or program has changed.
    pub accept_changes: bool,
}

impl Settings {
    /// The default settings for `game`.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), ..Self::default() }
    }
}

/// Trains a model, measures it, and writes a report. A cancelled job saves a checkpoint.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    job.run(|| {
        let stem = format!("train-{}", Spec::plain(&settings.game).name);
        let out = RunFolder::locate(settings.out.as_deref(), &stem, settings.resume);
        let resume = is_resumed(settings, &out);
        let stored = resume.then(|| layers::stored_config(&out)).transpose()?;
        let (game, config) = layers::resolve(games, settings, stored)?;
        consent::admit(settings, &Map::new(), [&config])?;
        let accept_changes = settings.accept_changes;
        train::train(
            game.trainable()?,
            Request { config, out: &out, resume, accept_changes, tries_search: true },
        )
    })
}

/// A run that was killed before it stored anything has nothing to resume, and begins anew.
fn is_resumed(settings: &Settings, out: &Path) -> bool {
    let is_unstarted = settings.resume && RunFolder::is_unstarted(out);
    if is_unstarted {
        job::note(format!("{} holds no run yet, so a new one begins.", out.display()));
    }
    settings.resume && !is_unstarted
}

/// A new run in `out`, for another operation that has made its own config and is inside its job.
pub(crate) fn train(game: &AnyGame, config: Config, out: &Path) -> Result<Summary> {
    train::train(
        game.trainable()?,
        Request { config, out, resume: false, accept_changes: false, tries_search: false },
    )
}
