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
    /// The seed of all random choices. By default 0.
    pub seed: Option<u64>,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
    /// Continue the run in `out`, or else the latest in `runs/`.
    pub resume: bool,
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
        train::train(game.learnable()?, Request { config, out: &out, resume })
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
    train::train(game.learnable()?, Request { config, out, resume: false })
}
