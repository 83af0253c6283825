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
        let (first, rest) = text.split_once(':').unwrap_or((text, ""));
        // These colons are part of the name: `skull.py::Skull` and `openspiel:hex(board_size=5)`.
        let from = match first {
            "openspiel" => text.rfind(')').unwrap_or(text.len() - rest.len()),
            _ if first.ends_with(".py") && rest.starts_with(':') => first.len() + 2,
            _ => 0,
        };
        let (name, argument) = match text[from..].find(':') {
            Some(colon) => (&text[..from + colon], &text[from + colon + 1..]),
            None => (text, ""),
        };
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

    /// Whether the agent is code that would run with the user's rights.
    pub fn is_code(&self) -> bool {
        self.is_command() || self.name == "py"
    }

    /// Whether only the Python package can open the game.
    pub fn is_imported(&self) -> bool {
        self.name.starts_with("openspiel:") || self.name != "py" && self.python_file().is_some()
    }

    /// The file of the game `FILE.py[::Class]`, or of the agent `py:FILE.py:NAME`.
    pub fn python_file(&self) -> Option<&'a str> {
        let text = if self.name == "py" { self.argument } else { self.name };
        text.split(':').next().filter(|file| file.ends_with(".py"))
    }

    /// A game's file, named as an agent's would be, so that it gets the same consent and hash.
    pub fn code(&self) -> Option<String> {
        self.python_file().map(|file| format!("py:{file}"))
    }

    /// An imported game's name as a folder has it: without a path, and with no special character.
    pub fn short_name(&self) -> String {
        let name = self.name.strip_prefix("openspiel:").unwrap_or(self.name);
        let last = name.rsplit(['/', '\\', ':']).next().unwrap_or(name).trim_end_matches(".py");
        let words = last.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase()
    }

    /// The name, with `changes` (`key=value,...`) in place of some of its options.
    pub fn with_changes(&self, changes: &str) -> String {
        let key = |pair: &str| pair.split('=').next().unwrap_or(pair).trim().to_owned();
        let changed: Vec<_> = changes.split(',').map(key).collect();
        let kept = self.argument.split(',').filter(|pair| !changed.contains(&key(pair)));
        let pairs: Vec<_> = kept.chain([changes]).filter(|pair| !pair.is_empty()).collect();
        format!("{}:{}", self.name, pairs.join(","))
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
    fn a_class_and_a_game_of_open_spiel_are_part_of_the_name() {
        for (text, name, argument, file) in [
            ("a/skull.py:goal=3", "a/skull.py", "goal=3", Some("a/skull.py")),
            ("skull.py::Skull", "skull.py::Skull", "", Some("skull.py")),
            ("skull.py::Skull:goal=3", "skull.py::Skull", "goal=3", Some("skull.py")),
            ("py:skull.py:steady", "py", "skull.py:steady", Some("skull.py")),
            ("openspiel:hex", "openspiel:hex", "", None),
            ("openspiel:efg(file=a:b.py):x=1", "openspiel:efg(file=a:b.py)", "x=1", None),
            ("exec:python3 bot.py", "exec", "python3 bot.py", None),
        ] {
            let spec = Spec::plain(text);
            assert_eq!((spec.name, spec.argument, spec.python_file()), (name, argument, file));
        }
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
