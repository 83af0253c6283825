//! Consent to run the commands that a stored run holds, which may be somebody else's.
//!
//! The commands that the user typed or agreed to are recorded outside any run. The same words are
//! another program in another working folder, or with other files, so the record covers those too.

use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::files::Fingerprint;
use super::{fingerprints::Fingerprints, job, spec::Spec, user_state};

/// What the user has said in this call.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Consent<'a> {
    /// The agents that they named themselves.
    pub typed: &'a [String],
    /// They agree to every command.
    pub trust: bool,
    /// They know that the files of their commands have changed.
    pub accept_changes: bool,
}

impl Consent<'_> {
    /// Makes sure that the user agrees to every command among the `agents`, and records that.
    /// Call it before any of them is built, since that starts a bot.
    pub fn admit(&self, agents: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let agents: Vec<_> = agents.into_iter().collect();
        let (typed, mut unknown, mut agreed) = (commands(self.typed), Vec::new(), Vec::new());
        for command in commands(&agents) {
            let earlier = recorded(command).filter(|_| !typed.contains(&command));
            // A file that has appeared since the bot was first run is its output.
            let files = match &earlier {
                Some(files) => files.renewed()?,
                None => Fingerprints::of([command])?,
            };
            let shown = format!("`{}`", escaped(Spec::plain(command).argument));
            match earlier {
                None if !typed.contains(&command) => unknown.push(shown),
                Some(earlier) if earlier != files && !self.accept_changes => {
                    unknown.push(format!("{shown}, whose files have changed"));
                }
                _ => {}
            }
            agreed.push((command, files));
        }
        if !unknown.is_empty() && !self.trust {
            ask(&unknown)?;
        }
        if let Err(cause) = agreed.iter().try_for_each(|(command, files)| record(command, files)) {
            job::warn(format!("a resume will ask before it runs the bots: {cause}"));
        }
        Ok(())
    }
}

/// Whether a config file lies in a run's folder. Any other is the user's own, like a script.
pub(crate) fn is_of_a_run(config: &Path) -> bool {
    let marks = [".lock", "games.csv", "training.csv", "report.html"];
    marks.iter().any(|mark| config.with_file_name(mark).exists())
}

/// The distinct `exec:` and `py:` agents, without their labels.
fn commands(agents: &[impl AsRef<str>]) -> Vec<&str> {
    let specs = agents.iter().filter_map(|agent| Spec::labelled(agent.as_ref()).ok());
    let mut commands: Vec<_> = specs.filter(Spec::is_code).map(|spec| spec.unlabelled).collect();
    commands.sort_unstable();
    commands.dedup();
    commands
}

fn ask(unknown: &[String]) -> Result<()> {
    let question = format!(
        "These stored commands would run with your rights:\n  {}\nRun them?",
        unknown.join("\n  ")
    );
    match job::confirm(&question) {
        Some(true) => Ok(()),
        Some(false) => job::check().and(Err(Error::usage("no stored command was run"))),
        None => Err(Error::usage(format!(
            "this would run a stored command that you have not agreed to in this folder: {}; \
             if you trust that, add --trust",
            unknown.join(" and ")
        ))),
    }
}

/// `text` with nothing that a terminal would hide or act on.
fn escaped(text: &str) -> String {
    let show = |c: char| match c {
        '\'' | '"' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(show).collect()
}

/// Named by a hash, since a command may hold a key.
fn record_path(command: &str) -> Result<PathBuf> {
    let here = std::env::current_dir().map_err(|cause| Error::io("find", ".".as_ref(), &cause))?;
    let key = [here.as_os_str().as_encoded_bytes(), command.as_bytes()].join(&0);
    Ok(user_state::folder()?.join(format!("trusted-{}.json", Fingerprint::of(&key))))
}

fn recorded(command: &str) -> Option<Fingerprints> {
    serde_json::from_slice(&std::fs::read(record_path(command).ok()?).ok()?).ok()
}

fn record(command: &str, files: &Fingerprints) -> Result<()> {
    if recorded(command).as_ref() == Some(files) {
        return Ok(());
    }
    // In place, since runs that start together write the same bytes. Half a record counts as none.
    let (path, text) = (record_path(command)?, serde_json::to_vec(files).map_err(Error::failure)?);
    std::fs::write(&path, text).map_err(|cause| Error::io("write", &path, &cause))
}
