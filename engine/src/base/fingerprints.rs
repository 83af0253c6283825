//! The files that names point to, so that a run never pools two programs, models or sets of rules.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::{Error, Result};
use super::files::{Fingerprint, read_text};
use super::{job, spec::Spec, text::one_line};

/// Hashed between two looks at whether the job was cancelled.
const CHUNK_BYTES: u64 = 16 << 20;

/// The SHA-256 of each file, by its path as the user wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Fingerprints(pub BTreeMap<String, String>);

impl Fingerprints {
    /// Of every file that the `agents` name. Take them before a bot starts: a file that it creates
    /// is its output, and no part of it.
    pub fn of(agents: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut files = BTreeMap::new();
        for agent in agents {
            for name in named_files(&Spec::labelled(agent.as_ref())?) {
                if !files.contains_key(&name)
                    && let Some(hash) = hash(&name)?
                {
                    files.insert(name, hash);
                }
            }
        }
        Ok(Self(files))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Of the same files, as they are now.
    pub fn renewed(&self) -> Result<Self> {
        let mut files = BTreeMap::new();
        for name in self.0.keys() {
            files.extend(hash(name)?.map(|hash| (name.clone(), hash)));
        }
        Ok(Self(files))
    }

    /// Refuses a file that has changed, unless the user has said that it does not matter.
    pub fn check_unchanged(&self, accept_changes: bool) -> Result<()> {
        if accept_changes {
            return Ok(());
        }
        let now = self.renewed()?.0;
        match self.0.iter().find(|&(name, then)| now.get(name) != Some(then)) {
            None => Ok(()),
            Some((name, _)) => Err(Error::usage(format!(
                "{} has changed or gone since the run began, and its games so far would count \
                 for the new one: restore it or start a new run, or add --accept-changes if it plays as before",
                one_line(name)
            ))),
        }
    }

    /// Adds the files of `other`, and returns one that the two disagree on.
    pub fn join(&mut self, other: Self) -> Option<String> {
        let mut disputed = None;
        for (name, hash) in other.0 {
            if *self.0.entry(name.clone()).or_insert_with(|| hash.clone()) != hash {
                disputed.get_or_insert(name);
            }
        }
        disputed
    }
}

/// The parts of an agent's name that are files: a path, an option's value, or a word of a command.
fn named_files(agent: &Spec) -> Vec<String> {
    if let Some(file) = agent.python_file() {
        return with_imports(file);
    }
    let command = agent.command();
    let words: Vec<&str> = match &command {
        Some(words) => words.iter().map(String::as_str).collect(),
        None => agent.argument.split(',').chain([agent.argument]).collect(),
    };
    let mut parts = Vec::new();
    for word in words {
        parts.push(word);
        parts.extend(word.split_once('=').map(|(_, value)| value.trim()));
        // As in `sh -c 'python3 bot.py'`, or `parlor bot coyote model:PATH`.
        if command.is_some() {
            parts.extend(word.split(|c: char| c.is_whitespace() || "=:,;|&<>'\"".contains(c)));
        }
    }
    parts.retain(|part| Path::new(part).is_file());
    // A program on the PATH is the bot itself, unless it is an interpreter that is given a file.
    if parts.is_empty() {
        parts.extend(command.iter().flatten().next().map(String::as_str));
    }
    parts.into_iter().map(str::to_owned).collect()
}

/// A Python file, and the files beside it that its `import` lines name, and theirs in turn.
fn with_imports(file: &str) -> Vec<String> {
    let mut files = vec![file.to_owned()];
    for index in 0.. {
        let Some(name) = files.get(index) else { break };
        let code = read_text(name.as_ref(), "code").unwrap_or_default();
        let lines = code.lines().map(str::trim_start);
        let imports = lines.filter(|line| line.starts_with("import ") || line.starts_with("from "));
        for module in imports.flat_map(|line| line.split([' ', ','])) {
            let path = Path::new(file).with_file_name(format!("{}.py", module.replace('.', "/")));
            let name = path.to_string_lossy().into_owned();
            if !module.starts_with('.') && path.is_file() && !files.contains(&name) {
                files.push(name);
            }
        }
    }
    files
}

/// The regular file with this path, or else the program of this name.
fn find(name: &str) -> Option<PathBuf> {
    let search_path = env::var_os("PATH").filter(|_| !name.contains('/')).unwrap_or_default();
    let programs = env::split_paths(&search_path).map(|folder| folder.join(name));
    std::iter::once(name.into()).chain(programs).find(|path: &PathBuf| path.is_file())
}

/// Nothing, if the file cannot be opened.
fn hash(name: &str) -> Result<Option<String>> {
    let Some(file) = find(name).and_then(|path| File::open(path).ok()) else { return Ok(None) };
    let mut hasher = Fingerprint::default();
    loop {
        job::check()?;
        let copied = io::copy(&mut (&file).take(CHUNK_BYTES), &mut hasher);
        if copied.map_err(|cause| Error::io("read", Path::new(name), &cause))? == 0 {
            return Ok(Some(hasher.finish()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_found_wherever_a_name_holds_it() {
        for agent in [
            "model:Cargo.toml",
            "mine=learned:nodes=5, model = Cargo.toml",
            "exec:sh Cargo.toml",
            "exec:sh --weights=Cargo.toml src no-such-file",
            "exec:sh -c 'cat <Cargo.toml | true'",
            "exec:parlor bot coyote champion:scouted=Cargo.toml,effort=2",
        ] {
            let found = Fingerprints::of([agent]).unwrap().0;
            let hash = Fingerprint::of(&std::fs::read("Cargo.toml").unwrap());
            assert_eq!(found, [("Cargo.toml".to_owned(), hash)].into(), "{agent}");
        }
        assert!(Fingerprints::of(["exec:sh -c true"]).unwrap().0.contains_key("sh"));
        assert!(Fingerprints::of(["minimax:eval=sh"]).unwrap().is_empty());
    }
}
