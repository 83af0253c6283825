//! A table's file, from which it comes back after a restart.
//!
//! It holds JSON lines: a [`Header`], and then a list of steps for the deal and for each move.
//! Lines are only ever added, so a crash can cut only the last one, which was never acknowledged.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::keys::Secret;
use super::order::Occupant;
use crate::base::error::{Error, Result};
use crate::base::run_folder::RUNS;
use crate::ops::record::Step;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub version: u32,
    pub game: String,
    pub seed: u64,
    pub seats: Vec<SeatEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SeatEntry {
    pub name: String,
    pub occupant: Occupant,
    /// Only a person's seat has one.
    pub secret: Option<Secret>,
}

/// The open file, locked against a second server in the same folder.
pub(super) struct TableFile {
    path: PathBuf,
    file: File,
    /// The bytes that hold whole lines.
    length: u64,
}

impl TableFile {
    pub fn exists(table: u64) -> bool {
        path_of(table).is_file()
    }

    pub fn create(table: u64, header: &Header) -> Result<Self> {
        let path = path_of(table);
        fs::create_dir_all(folder()).map_err(|cause| Error::io("create", &folder(), &cause))?;
        let mut options = OpenOptions::new();
        // It holds the seed and the seats' secrets.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut table_file = Self::lock(path, options.create_new(true))?;
        table_file.add(header)?;
        Ok(table_file)
    }

    pub fn open(table: u64) -> Result<(Self, Header, Vec<Step>)> {
        let mut table_file = Self::lock(path_of(table), &mut OpenOptions::new())?;
        let mut bytes = Vec::new();
        let path = &table_file.path;
        table_file.file.read_to_end(&mut bytes).map_err(|cause| Error::io("read", path, &cause))?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let (header, steps) =
            parse(&bytes[..whole]).map_err(|error| error.within(path.display()))?;
        table_file.length = whole as u64;
        Ok((table_file, header, steps))
    }

    /// Adds a line, in place of any that was cut short.
    pub fn add(&mut self, entry: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(entry).map_err(Error::failure)?;
        line.push(b'\n');
        self.write(&line).map_err(|cause| Error::io("write", &self.path, &cause))?;
        self.length += line.len() as u64;
        Ok(())
    }

    fn write(&mut self, line: &[u8]) -> io::Result<()> {
        io::Seek::seek(&mut self.file, io::SeekFrom::Start(self.length))?;
        self.file.set_len(self.length)?;
        self.file.write_all(line)
    }

    fn lock(path: PathBuf, options: &mut OpenOptions) -> Result<Self> {
        let opened = options.read(true).write(true).open(&path);
        let file = opened.map_err(|cause| Error::io("open", &path, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { path, file, length: 0 }),
            Err(TryLockError::WouldBlock) => {
                Err(Error::usage("this table is open in another `parlor serve`: play it there"))
            }
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", &path, &cause)),
        }
    }
}

fn parse(bytes: &[u8]) -> Result<(Header, Vec<Step>)> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    // The parser's own message could quote the seed or a secret.
    let damaged = |_| Error::failure("the file is damaged: start a new game");
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    if serde_json::from_slice::<Versioned>(first).map_err(damaged)?.version > VERSION {
        return Err(Error::failure("a later release wrote this table: upgrade Parlor"));
    }
    let mut steps = Vec::new();
    for line in lines {
        steps.extend(serde_json::from_slice::<Vec<Step>>(line).map_err(damaged)?);
    }
    Ok((serde_json::from_slice(first).map_err(damaged)?, steps))
}

fn folder() -> PathBuf {
    Path::new(RUNS).join(".tables")
}

fn path_of(table: u64) -> PathBuf {
    folder().join(format!("{table:016x}.jsonl"))
}
