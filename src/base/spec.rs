//! How users name games and agents: `[LABEL=]NAME[:ARGUMENT]`.

use super::error::{Error, Result};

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
}
