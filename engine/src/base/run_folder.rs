//! The output folder of a run, which only one process may hold.

use std::fs::{self, File, TryLockError};
use std::io::{BufWriter, ErrorKind, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::error::{Error, Result};
use super::{files, job, settings, spec::Spec, sync};

pub(crate) const CONFIG_FILE: &str = "config.toml";
pub(crate) const LOCK_FILE: &str = ".lock";
/// Holds the folders of runs that were given none.
pub(crate) const RUNS: &str = "runs";

/// An output folder, locked until this value is dropped or the process dies.
#[derive(Debug)]
pub(crate) struct RunFolder {
    path: PathBuf,
    lock: File,
    /// The process that took the lock.
    owner: u32,
}

/// The path of a run's folder. A new one in `runs/` is reserved until this value is dropped, and is
/// then removed if nothing was put in it.
#[derive(Debug)]
pub(crate) struct Location {
    path: PathBuf,
    /// The folders that were made for it, innermost first.
    made: Vec<PathBuf>,
}

/// The task that a run is at, as its lock file says. A run that is killed or stopped leaves it there.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Underway {
    pub task: String,
    /// When it should end, in milliseconds since 1970.
    pub ends: Option<u64>,
}

impl Underway {
    /// It is only for show, so a run goes on whether or not this can be written.
    pub fn post(folder: &Path, task: &str, left: Option<Duration>) {
        let ends = left
            .and_then(|left| SystemTime::now().checked_add(left)?.duration_since(UNIX_EPOCH).ok());
        let underway = Self { task: task.to_owned(), ends: ends.map(|it| it.as_millis() as u64) };
        let _ =
            Self::open(folder).map(|file| serde_json::to_writer(BufWriter::new(file), &underway));
    }

    pub fn clear(folder: &Path) {
        let _ = Self::open(folder);
    }

    fn open(folder: &Path) -> std::io::Result<File> {
        let file = files::open_regular(&folder.join(LOCK_FILE), File::options().write(true))?;
        // Parting it from its other names, as for other files, would let go of the lock.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 1 {
            return Err(ErrorKind::TooManyLinks.into());
        }
        file.set_len(0).map(|()| file)
    }

    #[cfg(feature = "serve")]
    pub fn read(folder: &Path) -> Option<Self> {
        let file = files::open_regular(&folder.join(LOCK_FILE), File::options().read(true)).ok()?;
        serde_json::from_reader(file).ok()
    }
}

/// The kinds of run that log games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunKind {
    Training,
    Tournament,
    /// The games of an exploiter that searches.
    Exploit,
    /// It logs only the games that show its findings.
    Playtest,
}

/// The kind and the settings of the run in `folder`, if it holds one of those.
pub(crate) fn stored_run(folder: &Path) -> Result<Option<(RunKind, toml::Table)>> {
    let path = folder.join(CONFIG_FILE);
    if !path.is_file() {
        return Ok(None);
    }
    let config = settings::read(&path)?;
    let marks = [
        ("labels", RunKind::Tournament),
        ("learner", RunKind::Training),
        ("method", RunKind::Exploit),
        ("vary", RunKind::Playtest),
    ];
    let mark = marks.into_iter().find(|(key, _)| config.contains_key(*key));
    Ok(mark.map(|(_, kind)| (kind, config)))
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
        files::open_regular(&path.join(LOCK_FILE), File::options().read(true))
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
    pub fn locate(out: Option<&Path>, stem: &str, resume: bool) -> Location {
        let existing = |path| Location { path, made: Vec::new() };
        if let Some(out) = out {
            return existing(out.to_owned());
        }
        // A game may be named by a file, as in `train-games/skull.py::Skull`.
        let (kind, game) = stem.split_once('-').unwrap_or((stem, ""));
        let prefix = match Spec::plain(game) {
            game if game.is_imported() => format!("{kind}-{}-", game.short_name()),
            _ => format!("{stem}-"),
        };
        let latest = (fs::read_dir(RUNS).into_iter().flatten().flatten())
            .filter_map(|entry| entry.file_name().to_str()?.strip_prefix(&prefix)?.parse().ok())
            .max()
            .unwrap_or(0u64);
        let numbered = |number| Path::new(RUNS).join(format!("{prefix}{number}"));
        if resume { existing(numbered(latest.max(1))) } else { Location::reserve(numbered, latest) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    fn lock(path: &Path) -> Result<Self> {
        let lock =
            files::open_regular(&path.join(LOCK_FILE), File::options().create(true).write(true))
                .map_err(|cause| unwritable(path, &cause))?;
        // Someone who only looks whether the folder is in use holds its lock for an instant.
        let outcome = lock.try_lock().or_else(|_| {
            std::thread::sleep(Duration::from_millis(50));
            lock.try_lock()
        });
        match outcome {
            Ok(()) => Ok(()),
            Err(TryLockError::Error(cause)) if files::is_unsupported(&cause) => {
                job::warn(format!("{} cannot be locked: start no other run in it", path.display()));
                Ok(())
            }
            Err(TryLockError::WouldBlock) => Err(Error::usage(format!(
                "another run is using {}: wait for it, or choose another --out",
                path.display()
            ))),
            Err(TryLockError::Error(cause)) => Err(unwritable(path, &cause)),
        }?;
        sync::lock(&job::Job::current().folders).push(path.to_owned());
        Ok(Self { path: path.to_owned(), lock, owner: std::process::id() })
    }
}

impl Drop for RunFolder {
    /// Closing the file is not enough: a forked child has it open too.
    fn drop(&mut self) {
        sync::lock(&job::Job::current().folders).retain(|held| *held != self.path);
        if self.owner == std::process::id() {
            let _ = self.lock.unlock();
        }
    }
}

impl Location {
    /// Takes the first free number after `latest`. Making the folder is what settles a race.
    fn reserve(numbered: impl Fn(u64) -> PathBuf, latest: u64) -> Self {
        let (mut number, mut made) = (latest.wrapping_add(1), Vec::new());
        loop {
            if fs::create_dir(RUNS).is_ok() {
                made = vec![RUNS.into()];
            }
            let path = numbered(number);
            match fs::create_dir(&path) {
                Ok(()) => made.insert(0, path.clone()),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                    number = number.wrapping_add(1);
                    continue;
                }
                // `RunFolder::create` tries again, and says what is wrong.
                Err(_) => {}
            }
            return Self { path, made };
        }
    }
}

impl Deref for Location {
    type Target = PathBuf;

    fn deref(&self) -> &PathBuf {
        &self.path
    }
}

impl Drop for Location {
    fn drop(&mut self) {
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}

/// The path of a folder within a run's, which need not exist yet. A link on the way is refused.
pub(crate) fn subfolder(folder: &Path, name: &str) -> Result<PathBuf> {
    let mut path = folder.to_owned();
    for part in Path::new(name) {
        path.push(part);
        if path.is_symlink() {
            return Err(Error::usage(format!(
                "{} is a link, and a run writes through none: remove it, or put a folder there",
                path.display()
            )));
        }
    }
    Ok(path)
}

/// Replaces a file that the run can work out again, and so does not wait for the disk.
pub(crate) fn write_derived(path: &Path, text: &str) -> Result<()> {
    files::replace(path, |mut file| file.write_all(text.as_bytes()))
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
    fn a_copy_of_the_lock_in_a_forked_child_does_not_keep_the_folder() {
        let dir = tempfile::tempdir().unwrap();
        let held = RunFolder::create(dir.path()).unwrap();
        let _as_a_fork_has_it = held.lock.try_clone().unwrap();
        drop(held);
        RunFolder::create(dir.path()).unwrap();
    }

    #[test]
    fn a_folder_with_other_files_is_left_untouched() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("notes.txt"), "").unwrap();
        assert!(RunFolder::create(dir.path()).unwrap_err().to_string().contains("not empty"));
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }
}
