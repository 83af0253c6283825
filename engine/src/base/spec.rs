//! How users name games and agents: `[LABEL=]NAME[:ARGUMENT]`.

use std::path::Path;

use super::error::{Error, Result};

/// The endings of files that an interpreter runs.
const SCRIPTS: &[&str] =
    &["py", "js", "mjs", "ts", "sh", "rb", "pl", "lua", "php", "jl", "R", "jar"];

/// A name as typed, split into its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spec<'a> {
    /// The label, or else the whole text.
    pub label: &'a str,
    /// The text without its label.
    pub unlabelled: &'a str,
    pub name: &'a str,
    /// What follows the first `:`: options, a path or a command.
    pub argument: &'a str,
}

impl<'a> Spec<'a> {
    /// Splits a game's name, which takes no label.
    pub fn plain(text: &'a str) -> Self {
        let text = text.trim();
        let (name, argument) = text.split_once(':').unwrap_or((text, ""));
        Self { label: text, unlabelled: text, name: name.trim(), argument: argument.trim() }
    }

    /// Splits an agent's name.
    pub fn labelled(text: &'a str) -> Result<Self> {
        match text.split_once('=') {
            Some((label, agent)) if !label.contains(':') => {
                if label.trim().is_empty() {
                    return Err(Error::usage(format!(
                        "'{text}' has an empty label: write LABEL=AGENT, with no ':' or '=' in the label"
                    )));
                }
                Ok(Self { label, ..Self::plain(agent) })
            }
            _ => Ok(Self::plain(text)),
        }
    }

    pub fn is_command(&self) -> bool {
        self.name == "exec"
    }

    /// The words of an `exec:` agent's command, if it can be split.
    pub fn command(&self) -> Option<Vec<String>> {
        shell_words::split(self.argument).ok().filter(|_| self.is_command())
    }

    /// The agent's name in all output. A command may hold a key, so a bot without a label goes by
    /// the name of its script or program.
    pub fn shown(&self) -> String {
        if self.label != self.unlabelled || !self.is_command() {
            return self.label.to_owned();
        }
        let words = self.command().unwrap_or_default();
        let is_script = |word: &&String| {
            !word.contains(['=', ' '])
                && word.rsplit_once('.').is_some_and(|(_, ending)| SCRIPTS.contains(&ending))
        };
        let program = words.iter().find(is_script).or(words.first());
        let name = program.and_then(|program| Path::new(program).file_name()?.to_str());
        name.unwrap_or(self.name).to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_ends_at_an_equals_sign_before_any_colon() {
        let parts = |text| {
            let spec = Spec::labelled(text).unwrap();
            (spec.label, spec.name, spec.argument)
        };
        assert_eq!(parts("minimax:depth=3"), ("minimax:depth=3", "minimax", "depth=3"));
        assert_eq!(parts("a, b=exec:bot --x=1"), ("a, b", "exec", "bot --x=1"));
        assert_eq!(parts(r"model:C:\m.safetensors").2, r"C:\m.safetensors");
        assert!(Spec::labelled("=random").is_err());
    }

    #[test]
    fn a_bot_is_shown_without_its_arguments() {
        for (text, shown) in [
            ("exec:python3 -u bots/mine.py --key=a.py", "mine.py"),
            ("exec:./target/bot --key secret", "bot"),
            ("exec:sh -c 'KEY=secret python3 mine.py'", "sh"),
            ("exec:bot 'secret", "exec"),
            ("mine=exec:bot", "mine"),
            ("minimax:depth=3", "minimax:depth=3"),
        ] {
            assert_eq!(Spec::labelled(text).unwrap().shown(), shown);
        }
    }
}
