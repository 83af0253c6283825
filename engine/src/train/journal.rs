//! Writing `training.csv`, which grows by a row an iteration.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::log::{Log, Row};
use crate::base::error::{Error, Result};
use crate::base::text::csv_field;
use crate::base::{files, job};

pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// For each of the file's columns, its place among the run's, unless a user added it.
    sources: Vec<Option<usize>>,
    checksum: u64,
}

/// What a checkpoint knows of the log.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// The iterations that were logged.
    pub rows: u64,
    /// As [`Journal::sync`] gave it. Checkpoints of version 1 have none.
    pub checksum: Option<u64>,
}

impl Journal {
    /// Takes up `log`, which was read from `path`. It keeps its own columns and all its rows,
    /// except those of iterations after `mark`, which the run is about to repeat.
    pub fn open(path: PathBuf, mut log: Log, columns: &[String], mark: Mark) -> Result<Self> {
        let header: Vec<String> = columns.iter().map(|name| csv_field(name)).collect();
        let fresh = Log::parse(&header.join(","))?;
        let written = fresh.columns.clone();
        if log.columns.is_empty() {
            log = fresh;
        }
        // Two labels may differ only in case, so each column is taken only once.
        let mut missing: Vec<usize> = (0..columns.len()).collect();
        let mut take = |name: &String| {
            let is_named = |&own: &usize| {
                [&columns[own], &written[own]].iter().any(|own| own.eq_ignore_ascii_case(name))
            };
            Some(missing.remove(missing.iter().position(is_named)?))
        };
        let sources: Vec<_> = log.columns.iter().map(&mut take).collect();
        let added: Vec<usize> = (0..sources.len()).filter(|&at| sources[at].is_none()).collect();
        let warn = |finding: String| job::warn(format!("{} {finding}", path.display()));
        for name in added.iter().map(|&at| &log.columns[at]).filter(|name| !name.is_empty()) {
            warn(format!("has an extra column, which is kept: '{name}'"));
        }
        if !missing.is_empty() {
            let names: Vec<_> = missing.iter().map(|&own| columns[own].as_str()).collect();
            let names = names.join(", ");
            job::note(format!("{} keeps its columns, so it will lack {names}.", path.display()));
        }

        let (repeated, kept): (Vec<Row>, Vec<Row>) =
            log.rows.into_iter().partition(|row| row.iteration > Some(mark.rows));
        if repeated.iter().any(|row| added.iter().any(|&column| !row.cell(column).is_empty())) {
            let copy = keep_copy(&path)?;
            warn(format!("has entries of yours in rows that will be repeated: see {copy}"));
        }
        let logged = || kept.iter().filter(|row| row.iteration.is_some());
        let own = || (0..sources.len()).filter(|&column| sources[column].is_some());
        let cells = logged().flat_map(|row| own().map(|column| row.cell(column)));
        let checksum = cells.fold(0, add_to_checksum);
        if logged().count() as u64 != mark.rows {
            let (found, expected) = (logged().count(), mark.rows);
            warn(format!("has {found} rows for {expected} iterations, and goes on from there"));
        } else if mark.checksum.is_some_and(|stored| stored != checksum) {
            warn("has figures that were rounded or changed, and they are kept so".to_owned());
        }

        files::replace_with(&path, |file| {
            file.write_all(log.head.as_bytes())?;
            kept.iter().try_for_each(|row| file.write_all(row.text.as_bytes()))
        })?;
        let file = files::open_own(&path, OpenOptions::new().append(true));
        let file = file.map_err(|cause| Error::io("write", &path, &cause))?;
        Ok(Self { path, file, sources, checksum })
    }

    /// Adds a row. `cells` holds a number or nothing for each of the run's columns.
    pub fn append(&mut self, cells: &[String]) -> Result<()> {
        let cell = |source: &Option<usize>| source.map_or("", |source| &cells[source]);
        let row: Vec<&str> = self.sources.iter().map(cell).collect();
        let written = self.file.write_all((row.join(",") + "\n").as_bytes());
        written.map_err(|cause| Error::io("write", &self.path, &cause))?;
        self.checksum = row.into_iter().fold(self.checksum, add_to_checksum);
        Ok(())
    }

    /// Makes the rows so far durable, and returns a checksum of their figures.
    pub fn sync(&self) -> Result<u64> {
        files::sync(&self.file).map_err(|cause| Error::io("write", &self.path, &cause))?;
        Ok(self.checksum)
    }
}

/// The sum depends on neither the order of the figures nor their spelling.
fn add_to_checksum(checksum: u64, cell: &str) -> u64 {
    // Adding 0 turns -0 into 0.
    checksum.wrapping_add(cell.parse().map_or(0, |figure: f64| (figure + 0.0).to_bits()))
}

/// Copies the log to a name that is free, and returns that.
fn keep_copy(path: &Path) -> Result<String> {
    let mut numbered = (1u64..).map(|number| path.with_extension(format!("{number}.csv")));
    let copy = numbered.find(|copy| !copy.exists()).unwrap_or_default();
    let bytes = fs::read(path).map_err(|cause| Error::io("read", path, &cause))?;
    files::write_atomically(&copy, &bytes)?;
    Ok(copy.display().to_string())
}
