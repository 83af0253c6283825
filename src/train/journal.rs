//! `training.csv`, which grows by a row an iteration.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom};
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::base::job;

pub(super) struct Journal {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl Journal {
    /// Opens the log, and drops whatever was written after the checkpoint that `length` is from.
    pub fn open(path: PathBuf, columns: &[String], length: u64) -> Result<Self> {
        let open = || -> io::Result<csv::Writer<File>> {
            let mut file =
                OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
            let whole = file.metadata()?.len() >= length;
            if !whole {
                job::warn(format!("{} is cut short, so it starts anew", path.display()));
            }
            file.set_len(if whole { length } else { 0 })?;
            let empty = file.seek(SeekFrom::End(0))? == 0;
            let mut writer = csv::Writer::from_writer(file);
            if empty {
                writer.write_record(columns)?;
            }
            Ok(writer)
        };
        let writer = open().map_err(|cause| Error::io("write", &path, &cause))?;
        Ok(Self { path, writer })
    }

    pub fn append<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let written = self.writer.write_record(cells).map_err(io::Error::from);
        written
            .and_then(|()| self.writer.flush())
            .map_err(|cause| Error::io("write", &self.path, &cause))
    }

    /// Makes the rows so far durable, and returns the file's length.
    pub fn sync(&mut self) -> Result<u64> {
        let mut sync = || {
            self.writer.flush()?;
            self.writer.get_ref().sync_data()?;
            Ok(self.writer.get_ref().metadata()?.len())
        };
        sync().map_err(|cause| Error::io("write", &self.path, &cause))
    }
}
