//! A table's file, from which it comes back after a restart.
//!
//! It holds JSON lines: a [`Header`], and then each [`Line`] as it happened. Lines are only ever
//! added, so a crash can cut only the last one, which was never acknowledged.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::keys::{SeatKey, Secret};
use super::order::Occupant;
use crate::base::error::{Error, Result};
use crate::base::run_folder::RUNS;
use crate::game::{Action, Seat};
use crate::ops::record::Step;

pub(super) const VERSION: u32 = 2;
/// Version 2 only adds to version 1, so a table that is played on migrates by its first bytes.
const MIGRATION: [&[u8]; 2] = [b"{\"version\":1,", b"{\"version\":2,"];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub version: u32,
    pub game: String,
    pub seed: u64,
    pub seats: Vec<SeatEntry>,
    /// Version 1 does not say.
    pub host_seat: Option<Seat>,
    /// At the start.
    #[serde(default)]
    pub arrangement: Arrangement,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SeatEntry {
    pub name: String,
    pub occupant: Occupant,
    /// Only a person's seat has one.
    pub secret: Option<Secret>,
}

/// What the host can change during a game.
#[derive(Clone, Default, Hash, Serialize, Deserialize)]
pub(super) struct Arrangement {
    /// The seconds that a person has for a move.
    pub clock: Option<NonZero<u16>>,
    /// The people for whom an agent plays.
    pub handed_over: BTreeSet<Seat>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Line {
    /// The deal, or a move with the chance outcomes after it.
    Steps(Vec<Step>),
    /// An answer that waits for the others'.
    Answer {
        seat: Seat,
        action: Option<Action>,
    },
    Arranged {
        arrangement: Arrangement,
    },
}

impl Header {
    pub fn key(&self, table: u64, seat: Seat) -> Option<SeatKey> {
        Some(SeatKey { table, secret: self.seats.get(seat)?.secret? })
    }
}

/// The open file, locked against a second server in the same folder.
pub(super) struct TableFile {
    path: PathBuf,
    file: File,
    /// The bytes that hold whole lines.
    length: u64,
    is_version_1: bool,
}

impl TableFile {
    /// An empty file is no table: a full disk may have left it.
    pub fn exists(table: u64) -> bool {
        fs::metadata(path_of(table)).is_ok_and(|about| about.is_file() && about.len() > 0)
    }

    /// The stored tables, the latest first.
    pub fn all() -> Vec<u64> {
        let dated = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".jsonl")?.to_owned();
            let id = u64::from_str_radix(&id, 16).ok().filter(|&id| Self::exists(id))?;
            Some((entry.metadata().ok()?.modified().ok()?, id))
        };
        let entries = fs::read_dir(folder()).into_iter().flatten().flatten();
        BTreeSet::from_iter(entries.filter_map(dated)).into_iter().rev().map(|it| it.1).collect()
    }

    pub fn create(table: u64, header: &Header) -> Result<Self> {
        fs::create_dir_all(folder()).map_err(|cause| Error::io("create", &folder(), &cause))?;
        let mut options = OpenOptions::new();
        // It holds the seed and the seats' secrets.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut table_file = Self::lock(path_of(table), options.create(true))?;
        if Self::exists(table) {
            return Err(Error::failure("this table has just been made by another `parlor serve`"));
        }
        table_file.add(header).inspect_err(|_| drop(Self::delete(table)))?;
        Ok(table_file)
    }

    pub fn open(table: u64) -> Result<(Self, Header, Vec<Line>)> {
        let mut table_file = Self::hold(table)?;
        let mut bytes = Vec::new();
        let path = &table_file.path;
        table_file.file.read_to_end(&mut bytes).map_err(|cause| Error::io("read", path, &cause))?;
        let (header, lines) = parse(&bytes).map_err(|error| error.within(path.display()))?;
        table_file.length = whole_lines(&bytes).len() as u64;
        table_file.is_version_1 = bytes.starts_with(MIGRATION[0]);
        Ok((table_file, header, lines))
    }

    /// Looks at a table, which may be open.
    pub fn read(table: u64) -> Result<(Header, Vec<Line>)> {
        let path = path_of(table);
        parse(&fs::read(&path).map_err(|cause| Error::io("read", &path, &cause))?)
    }

    /// Keeps other servers from the table.
    pub fn hold(table: u64) -> Result<Self> {
        Self::lock(path_of(table), &mut OpenOptions::new())
    }

    pub fn delete(table: u64) -> Result<()> {
        let path = path_of(table);
        fs::remove_file(&path).map_err(|cause| Error::io("delete", &path, &cause))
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
        if self.is_version_1 {
            self.file.rewind()?;
            self.file.write_all(MIGRATION[1])?;
            self.is_version_1 = false;
        }
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.set_len(self.length)?;
        self.file.write_all(line)
    }

    fn lock(path: PathBuf, options: &mut OpenOptions) -> Result<Self> {
        let opened = options.read(true).write(true).open(&path);
        let file = opened.map_err(|cause| Error::io("open", &path, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { path, file, length: 0, is_version_1: false }),
            Err(TryLockError::WouldBlock) => {
                Err(Error::usage("this table is open in another `parlor serve`: play it there"))
            }
            Err(TryLockError::Error(cause)) => Err(Error::io("lock", &path, &cause)),
        }
    }
}

fn whole_lines(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)]
}

fn parse(bytes: &[u8]) -> Result<(Header, Vec<Line>)> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    // The parser's own message could quote the seed or a secret.
    let damaged = |_| Error::failure("the file is damaged: start a new game");
    let mut lines = whole_lines(bytes).split_inclusive(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    if serde_json::from_slice::<Versioned>(first).map_err(damaged)?.version > VERSION {
        return Err(Error::failure("a later release wrote this table: upgrade Parlor"));
    }
    let lines = lines.map(serde_json::from_slice).collect::<Result<_, _>>().map_err(damaged)?;
    Ok((serde_json::from_slice(first).map_err(damaged)?, lines))
}

fn folder() -> PathBuf {
    Path::new(RUNS).join(".tables")
}

fn path_of(table: u64) -> PathBuf {
    folder().join(format!("{table:016x}.jsonl"))
}
