//! A run's folder: its files, and taking it up at the start or after a stop.

use std::path::Path;

use super::checkpoint::Checkpoint;
use super::identity::Identity;
use super::journal::Journal;
use super::log::Log;
use super::student::Student;
use crate::base::error::{Error, Result};
use crate::base::{files::write_atomically, run_folder::RunFolder};

pub(crate) const CONFIG_FILE: &str = "config.toml";
pub(crate) const MODEL_FILE: &str = "model.safetensors";
pub(super) const CHECKPOINT_FILE: &str = "checkpoint.safetensors";
pub(crate) const LOG_FILE: &str = "training.csv";
/// Written last, so it marks a finished run.
pub(crate) const SUMMARY_FILE: &str = "summary.json";

/// Reads what `folder` holds into `student`, and readies the log for rows of these `columns`.
/// A refusal leaves every file as it was.
pub(super) fn take_up(
    folder: &RunFolder,
    identity: &Identity,
    student: &mut dyn Student,
    columns: &[String],
) -> Result<(Checkpoint, Journal)> {
    let (checkpoint, log) = (folder.file(CHECKPOINT_FILE), Log::read(&folder.file(LOG_FILE))?);
    let state = if checkpoint.exists() {
        Checkpoint::load(&checkpoint, identity, student)
            .map_err(|error| error.within(checkpoint.display()))?
    } else {
        check_untrained(folder.path(), &log)?;
        Checkpoint::default()
    };
    let summary = folder.file(SUMMARY_FILE);
    if summary.exists() {
        std::fs::remove_file(&summary).map_err(|cause| Error::io("remove", &summary, &cause))?;
    }
    // The config comes first: with it alone, a run that is killed can be resumed.
    write_atomically(&folder.file(CONFIG_FILE), identity.config.to_toml().as_bytes())?;
    let journal = Journal::open(folder.file(LOG_FILE), log, columns, state.mark())?;
    Ok((state, journal))
}

/// Without a checkpoint a run starts from nothing, which must overwrite nothing.
fn check_untrained(folder: &Path, log: &Log) -> Result<()> {
    let model = folder.join(MODEL_FILE);
    let way_on = if model.exists() {
        format!("train on from the model with --init model:{}", model.display())
    } else if !log.rows.is_empty() {
        "start anew".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::usage(format!(
        "{} is missing, so the run cannot be resumed: put it back, or {way_on} in another --out",
        folder.join(CHECKPOINT_FILE).display()
    )))
}
