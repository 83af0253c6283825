//! The state of a run between iterations, and its file.
//!
//! No random generator is stored: every stream is derived from the seed and the iteration.
//! Version 2 adds checksums of the file and of the log, and of the opponents' models.
//! Version 3 adds those of the files that the opponents' names point to.

use std::collections::BTreeMap;
use std::path::Path;

use super::Config;
use super::identity::Identity;
use super::journal::Mark;
use super::trainer::Trainer;
use crate::base::error::{Error, Result};
use crate::base::fingerprints::Fingerprints;
use crate::base::{files, job, settings};
use crate::nn::Archive;

const FORMAT_VERSION: u32 = 3;
/// No run comes near this, so counting on from it cannot overflow.
const MAX_COUNT: u64 = 1 << 62;

/// How far a run has come.
#[derive(Default)]
pub(super) struct Checkpoint {
    pub iterations: u64,
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
    /// The last iteration's cells, until its evaluation is done and logged.
    pub unlogged: Vec<String>,
    pub log_checksum: Option<u64>,
    /// The opponents' files. Before version 3, and before a run's first save, there is no record.
    pub files: Option<Fingerprints>,
}

impl Checkpoint {
    pub fn save(&self, path: &Path, identity: &Identity, trainer: &mut dyn Trainer) -> Result<()> {
        let mut archive = Archive::new("checkpoint", FORMAT_VERSION);
        archive.set("config", identity.config.to_toml());
        archive.set("models", serde_json::json!(identity.models));
        archive.set("files", serde_json::json!(self.files));
        archive.set("iterations", self.iterations);
        archive.set("games", self.games);
        archive.set("samples", self.samples);
        archive.set("seconds", self.seconds);
        archive.set("unlogged", self.unlogged.join(","));
        archive.set("log_checksum", self.log_checksum.unwrap_or(0));
        trainer.save(&mut archive);
        archive.seal();
        files::replace_with(path, |file| archive.write(file))
    }

    /// Reads a checkpoint of the same run into `trainer`.
    pub fn load(
        path: &Path,
        identity: &Identity,
        trainer: &mut dyn Trainer,
        accept_changes: bool,
    ) -> Result<Self> {
        let mut archive = Archive::open(path, "checkpoint", FORMAT_VERSION)?;
        let (mut models, mut log_checksum) = (BTreeMap::new(), None);
        let (version, mut files) = (archive.get::<u32>("format_version")?, None);
        if version >= 2 {
            archive.check_seal()?;
            models = serde_json::from_value(archive.get("models")?).map_err(Error::usage)?;
            log_checksum = Some(archive.get("log_checksum")?);
        }
        if version >= 3 {
            files = serde_json::from_value(archive.get("files")?).map_err(Error::usage)?;
        }
        let config = Config::layered([settings::parse(&archive.get::<String>("config")?)?])?;
        let stored = Identity { config, models };
        identity.check_continues(&stored, accept_changes)?;
        let unlogged: String = archive.get("unlogged")?;
        let state = Self {
            iterations: archive.get("iterations")?,
            games: archive.get("games")?,
            samples: archive.get("samples")?,
            seconds: archive.get("seconds")?,
            unlogged: match unlogged.as_str() {
                "" => Vec::new(),
                cells => cells.split(',').map(str::to_owned).collect(),
            },
            log_checksum,
            files,
        };
        if !state.is_possible() {
            return Err(Error::usage(
                "the file is damaged (its counters are impossible): copy or train it again",
            ));
        }
        let (old, new) = (stored.length(), identity.length());
        if old != new && state.progress(&identity.config) > 1.0 {
            return Err(Error::usage(format!(
                "the run has done {} iterations in {:.1} seconds, and cannot go back to {new}: \
                 give a greater length or none, or start anew in another --out",
                state.iterations, state.seconds
            )));
        }
        state.files.iter().try_for_each(|files| files.check_unchanged(accept_changes))?;
        trainer.load(&mut archive)?;
        if version == 1 {
            job::note("An earlier release began this run, and would have dealt it other games.");
        }
        if old != new {
            job::note(format!(
                "The run's length changes from {old} to {new}, and its schedules too."
            ));
        }
        for name in identity.models.keys().filter(|&name| !stored.models.contains_key(name)) {
            job::note(format!("The checkpoint is too old to tell if '{name}' has the same model."));
        }
        Ok(state)
    }

    /// The share that is done of a run of this config.
    pub fn progress(&self, config: &Config) -> f64 {
        match config.minutes {
            Some(minutes) => self.seconds / (60.0 * minutes),
            None => self.iterations as f64 / config.iterations.unwrap_or(1) as f64,
        }
    }

    pub fn mark(&self) -> Mark {
        let rows = self.iterations - u64::from(!self.unlogged.is_empty());
        Mark { rows, checksum: self.log_checksum }
    }

    fn is_possible(&self) -> bool {
        let is_cell = |cell: &String| cell.is_empty() || cell.parse::<f64>().is_ok();
        let is_last = |cell: &String| self.iterations > 0 && cell.parse() == Ok(self.iterations);
        [self.iterations, self.games, self.samples].iter().all(|&count| count < MAX_COUNT)
            && (0.0..MAX_COUNT as f64).contains(&self.seconds)
            && self.unlogged.iter().all(is_cell)
            && self.unlogged.first().is_none_or(is_last)
    }
}
