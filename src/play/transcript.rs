//! The record of a game, hidden parts included, as plain text.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};

/// Lines go to the file as they come, so that even a killed game leaves its record.
pub(super) struct Transcript {
    path: PathBuf,
    /// A failed write, which does not stop the game, takes the file's place.
    file: io::Result<File>,
}

impl Transcript {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create_new(path).map_err(|cause| Error::io("write", path, &cause))?;
        Ok(Self { path: path.to_owned(), file: Ok(file) })
    }

    pub fn record(&mut self, text: &str) {
        let line = format!("{}\n", console::strip_ansi_codes(text).trim_end_matches(' '));
        if let Ok(file) = &mut self.file
            && let Err(cause) = file.write_all(line.as_bytes())
        {
            self.file = Err(cause);
        }
    }

    /// The transcript's path, if all of it was written.
    pub fn close(self) -> Result<PathBuf> {
        self.file.map_err(|cause| Error::io("write", &self.path, &cause))?;
        Ok(self.path)
    }
}
