//! Reading many files side by side, where a process may have few open.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

/// A file that is open only during each read.
pub(super) struct Reopened {
    pub path: PathBuf,
    pub offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}
