//! A run's folder: its files, and taking it up at the start or after a stop.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::checkpoint::Checkpoint;
use super::log::Log;
use crate::base::error::{Error, Result};
use crate::base::files;
pub(crate) use crate::base::run_folder::CONFIG_FILE;
use crate::base::run_folder::{RunFolder, subfolder};

pub(crate) const MODEL_FILE: &str = "model.safetensors";
pub(crate) const CHECKPOINT_FILE: &str = "checkpoint.safetensors";
pub(crate) const LOG_FILE: &str = "training.csv";
/// Written last, so it marks a finished run.
pub(crate) const SUMMARY_FILE: &str = "summary.json";
pub(super) const PLOTS: &str = "plots";
/// The files, beside the plots, that say how good the model is.
const RESULTS: &[&str] = &[
    SUMMARY_FILE,
    "report.html",
    "gauntlet.csv",
    "with_search.csv",
    "games.csv",
    "standings.csv",
    "matchups.csv",
    "crosstable.csv",
    "ranking.csv",
    "seats.csv",
    "roles.csv",
    "balance.csv",
    "role_balance.csv",
    "figures.csv",
];

/// The state of a run that has no checkpoint. It starts from nothing, which must overwrite nothing.
pub(super) fn untrained(folder: &Path, log: &Log) -> Result<Checkpoint> {
    let model = folder.join(MODEL_FILE);
    let way_on = if model.exists() {
        format!("train on from the model with --init model:{}", model.display())
    } else if !log.rows.is_empty() {
        "start anew".to_owned()
    } else {
        return Ok(Checkpoint::default());
    };
    Err(Error::usage(format!(
        "{} is missing, so the run cannot be resumed: put it back, or {way_on} in another --out",
        folder.join(CHECKPOINT_FILE).display()
    )))
}

/// Replaces the model, and with it goes all that was said of the old one. That is removed only
/// once the new model is written, so a full disk loses nothing.
pub(super) fn replace_model(folder: &RunFolder, model: &[u8]) -> Result<()> {
    files::replace_with(&folder.file(MODEL_FILE), |file| {
        file.write_all(model)?;
        file.flush()?;
        remove_results(folder.path())
    })
}

/// Leaves the folder of a run that has yet to play its closing gauntlet.
pub(crate) fn remove_results(folder: &Path) -> io::Result<()> {
    let mut results: Vec<_> = RESULTS.iter().map(|name| folder.join(name)).collect();
    let plots = folder.join(PLOTS);
    if plots.is_dir() && !plots.is_symlink() {
        let all = fs::read_dir(&plots)?.flatten().map(|entry| entry.path());
        results.extend(all.filter(|path| path.extension().is_some_and(|ending| ending == "svg")));
    }
    for path in results {
        match fs::remove_file(path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
    }
    // It stays if the user keeps something else there.
    let _ = fs::remove_dir(plots);
    Ok(())
}

/// A folder within the run's, in which the closing gauntlet's files wait until it has ended well.
pub(super) struct Scratch(pub RunFolder);

impl Scratch {
    pub fn new(run: &RunFolder) -> Result<Self> {
        let path = subfolder(run.path(), "gauntlet.partial")?;
        // A killed run may have left one.
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path).map_err(|cause| Error::io("create", &path, &cause))?;
        RunFolder::create(&path).map(Self)
    }

    /// Moves its files, but for its lock, into the run's folder.
    pub fn publish(self, run: &RunFolder) -> Result<()> {
        let publish = || {
            for entry in fs::read_dir(self.0.path())? {
                let entry = entry?;
                if !entry.file_name().to_string_lossy().starts_with('.') {
                    fs::rename(entry.path(), run.path().join(entry.file_name()))?;
                }
            }
            Ok(())
        };
        publish().map_err(|cause| Error::io("write", run.path(), &cause))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.0.path());
    }
}
