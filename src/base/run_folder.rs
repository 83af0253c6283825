//! The output folder of a run, which only one process may hold.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::{Error, Result};
use super::files;

const LOCK_FILE: &str = ".lock";

/// An output folder, locked until this value is dropped or the process dies.
#[derive(Debug)]
pub(crate) struct RunFolder {
    path: PathBuf,
    _lock: File,
}

impl RunFolder {
    /// Claims `path`, which must be new or empty.
    pub fn create(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).map_err(|cause| unwritable(path, &cause))?;
        if is_taken(path) && !path.join(LOCK_FILE).exists() {
            return Err(taken(path));
        }
        let folder = Self::lock(path)?;
        if is_taken(path) {
            return Err(taken(path));
        }
        files::sync_name(path);
        Ok(folder)
    }

    /// Whether a run claimed `path`, and was killed before it had stored anything. A command that
    /// is asked to resume such a run begins it, with [`RunFolder::create`].
    pub fn is_unstarted(path: &Path) -> bool {
        path.is_dir() && !is_taken(path)
    }

    /// Whether a run holds `path` now.
    #[cfg(feature = "serve")]
    pub fn is_in_use(path: &Path) -> bool {
        File::open(path.join(LOCK_FILE))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Claims the folder of an earlier run.
    pub fn reopen(path: &Path) -> Result<Self> {
        if !is_taken(path) {
            return Err(Error::usage(format!(
                "there is no run in {}: name an earlier run's folder with --out",
                path.display()
            )));
        }
        Self::lock(path)
    }

    /// The folder that a command uses: `--out`, or else `runs/STEM-N`, where N is the next free
    /// number for a new run and the latest for a resumed one.
    pub fn locate(out: Option<&Path>, stem: &str, resume: bool) -> PathBuf {
        out.map(Path::to_owned).unwrap_or_else(|| {
            let prefix = format!("{stem}-");
            let latest = (fs::read_dir("runs").into_iter().flatten().flatten())
                .filter_map(|entry| entry.file_name().to_str()?.strip_prefix(&prefix)?.parse().ok())
                .max()
                .unwrap_or(0u64);
            let number = if resume { latest.max(1) } else { latest.saturating_add(1) };
            Path::new("runs").join(format!("{prefix}{number}"))
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    fn lock(path: &Path) -> Result<Self> {
        let lock = File::create(path.join(LOCK_FILE)).map_err(|cause| unwritable(path, &cause))?;
        // Someone who only looks whether the folder is in use holds its lock for an instant.
        let outcome = lock.try_lock().or_else(|_| {
            std::thread::sleep(Duration::from_millis(50));
            lock.try_lock()
        });
        match outcome {
            Ok(()) => Ok(Self { path: path.to_owned(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(Error::usage(format!(
                "another run is using {}: wait for it, or choose another --out",
                path.display()
            ))),
            Err(TryLockError::Error(cause)) => Err(unwritable(path, &cause)),
        }
    }
}

/// Replaces a file that the run can work out again, and so does not wait for the disk.
pub(crate) fn write_derived(path: &Path, text: &str) -> Result<()> {
    let partial = path.with_added_extension("partial");
    fs::write(&partial, text).and_then(|()| fs::rename(&partial, path)).map_err(|cause| {
        let _ = fs::remove_file(&partial);
        Error::io("write", path, &cause)
    })
}

/// Whether `path` holds more than a lock, and the half-written files of the run that made the lock.
fn is_taken(path: &Path) -> bool {
    let was_claimed = path.join(LOCK_FILE).exists();
    let is_leftover = |name: &str| name == LOCK_FILE || was_claimed && name.ends_with(".partial");
    let mut entries = fs::read_dir(path).into_iter().flatten().flatten();
    entries.any(|entry| !is_leftover(&entry.file_name().to_string_lossy()))
}

fn taken(path: &Path) -> Error {
    Error::usage(format!(
        "the output folder {} is not empty: choose another --out (train and tournament can also --resume)",
        path.display()
    ))
}

fn unwritable(path: &Path, cause: &std::io::Error) -> Error {
    Error::usage(format!(
        "cannot write to the output folder {}: {cause}; choose another --out",
        path.display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_serves_one_run() {
        let dir = tempfile::tempdir().unwrap();
        let refusal = |result: Result<RunFolder>| result.unwrap_err().to_string();
        assert!(refusal(RunFolder::reopen(dir.path())).contains("no run"));
        let held = RunFolder::create(dir.path()).unwrap();
        fs::write(held.file("games.csv"), "").unwrap();
        assert!(refusal(RunFolder::create(dir.path())).contains("another run"));
        assert!(refusal(RunFolder::reopen(dir.path())).contains("another run"));
    }

    #[test]
    fn a_folder_with_other_files_is_left_untouched() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("notes.txt"), "").unwrap();
        assert!(RunFolder::create(dir.path()).unwrap_err().to_string().contains("not empty"));
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }
}
