//! The state of a run between iterations, and its file.
//!
//! No random generator is stored: every stream is derived from the seed and the iteration.

use std::path::Path;

use super::Config;
use super::student::Student;
use crate::base::error::{Error, Result};
use crate::base::{files, settings};
use crate::nn::Archive;

const FORMAT_VERSION: u32 = 1;

/// How far a run has come.
#[derive(Default)]
pub(super) struct Checkpoint {
    pub iterations: u64,
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
    /// The length of `training.csv`.
    pub journal_bytes: u64,
    /// The last iteration's cells, joined by commas, until its evaluation is done and logged.
    pub unlogged: String,
}

impl Checkpoint {
    pub fn save(&self, path: &Path, config: &Config, student: &mut dyn Student) -> Result<()> {
        let mut archive = Archive::new("checkpoint", FORMAT_VERSION);
        archive.set("config", config.to_toml());
        archive.set("iterations", self.iterations);
        archive.set("games", self.games);
        archive.set("samples", self.samples);
        archive.set("seconds", self.seconds);
        archive.set("journal_bytes", self.journal_bytes);
        archive.set("unlogged", &self.unlogged);
        student.save(&mut archive);
        files::replace_with(path, |file| archive.write(file))
    }

    /// Reads a checkpoint, which must come from a run with the same settings, into `student`.
    pub fn load(path: &Path, config: &Config, student: &mut dyn Student) -> Result<Self> {
        let mut archive = Archive::open(path, "checkpoint", FORMAT_VERSION)?;
        let stored = Config::layered([settings::parse(&archive.get::<String>("config")?)?])?;
        if let Some(key) = config.first_difference(&stored) {
            return Err(Error::usage(format!(
                "the run began with another value of '{key}': resume with its own settings, or start anew in another --out"
            )));
        }
        student.load(&mut archive)?;
        Ok(Self {
            iterations: archive.get("iterations")?,
            games: archive.get("games")?,
            samples: archive.get("samples")?,
            seconds: archive.get("seconds")?,
            journal_bytes: archive.get("journal_bytes")?,
            unlogged: archive.get("unlogged")?,
        })
    }
}
