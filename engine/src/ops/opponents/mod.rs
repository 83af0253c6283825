//! Studying an opponent: how it plays, and how far it can be beaten.

pub mod exploit;
#[cfg(feature = "train")]
pub mod scout;

use std::fs;

use crate::base::error::{Error, Result};
use crate::base::run_folder::RunFolder;

/// Does `work`, which cannot be resumed, in a `folder` that was empty. If it is interrupted, the
/// folder is emptied, so that the same command can be given again.
fn all_or_nothing<T>(folder: &RunFolder, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome = work();
    if let Err(Error::Interrupted(_)) = outcome {
        let entries = fs::read_dir(folder.path()).into_iter().flatten().flatten();
        for path in entries.map(|entry| entry.path()) {
            let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
        return Err(Error::Interrupted("nothing was saved".to_owned()));
    }
    outcome
}
