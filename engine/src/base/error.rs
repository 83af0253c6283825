//! The crate's one error type.

use std::{fmt::Display, io, path::Path};

/// Why something could not be done. The message is one line that names the cause and the fix.
#[derive(Clone, Debug, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Error {
    /// The request or its configuration is wrong, and no work was started.
    #[error("{0}")]
    Usage(String),
    /// The work failed part-way.
    #[error("{0}")]
    Failure(String),
    /// The [`crate::Job`] was cancelled, as by Ctrl-C. The message says what was saved.
    #[error("{0}")]
    Interrupted(String),
}

/// A result whose error is Parlor's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error in what was asked for.
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// An error in doing the work.
    pub fn failure(message: impl Display) -> Self {
        Self::Failure(message.to_string())
    }

    /// An error for the `name` of some `kind` of thing, which suggests the nearest `known` one.
    pub fn unknown<S: AsRef<str>>(
        kind: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        super::suggest::among(
            kind,
            name,
            &Vec::from_iter(known.into_iter().map(|it| it.as_ref().to_owned())),
        )
    }

    /// For a game or an agent that only the Python package can import.
    pub(crate) fn needs_python(name: &str) -> Self {
        Self::usage(format!(
            "{name} needs Python: use the `parlor` command of the Python package, which `pip install .` in Parlor's folder installs"
        ))
    }

    /// A failure to `verb` (read, write, ...) a file once work has begun.
    pub(crate) fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        Self::Failure(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// The same kind of error, with `context: ` before its message.
    #[must_use]
    pub fn within(mut self, context: impl Display) -> Self {
        let (Self::Usage(message) | Self::Failure(message) | Self::Interrupted(message)) =
            &mut self;
        *message = format!("{context}: {message}");
        self
    }

    #[cfg(feature = "cli")]
    pub(crate) fn exit_status(&self) -> u8 {
        match self {
            Self::Usage(_) => 2,
            Self::Failure(_) => 1,
            Self::Interrupted(_) => 130,
        }
    }
}
