//! Reading `training.csv`, which a spreadsheet may have saved again.

use std::path::Path;

use csv::StringRecord;

use super::evaluation::WIN_RATE_PREFIX;
use super::trainable::Opponent;
use crate::base::error::{Error, Result};
use crate::base::text::csv_field;
use crate::base::{files, spec::Spec};

pub(super) const ITERATION: &str = "iteration";

/// The file's columns and rows. Columns are found by name, so a user may add or move them.
#[derive(Default)]
pub(crate) struct Log {
    /// The header as it stands in the file, with any title above it.
    pub(super) head: String,
    /// The length of that title.
    title_bytes: usize,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    /// As it stands in the file, with its line end.
    pub text: String,
    /// `None` in a row that a user added, such as a total.
    pub iteration: Option<u64>,
    cells: StringRecord,
}

impl Log {
    /// A file that is missing or empty has no columns.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&files::read_text(path, "log")?).map_err(|error| error.within(path.display()))
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = without_torn_row(text);
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut log, mut cells, mut start) = (Self::default(), StringRecord::new(), 0);
        while reader.read_record(&mut cells).map_err(Error::usage)? {
            let end = reader.position().byte() as usize;
            let line = format!("{}\n", text[start..end].trim_matches('\n'));
            start = end;
            cells.trim();
            match log.column(ITERATION) {
                Some(column) => {
                    let iteration = iteration_in(cells.get(column).unwrap_or(""))?;
                    log.rows.push(Row { text: line, iteration, cells: cells.clone() });
                }
                None => {
                    log.title_bytes = log.head.len();
                    log.head += &line;
                    log.columns = cells.iter().map(str::to_owned).collect();
                }
            }
        }
        if log.head.is_empty() || log.column(ITERATION).is_some() {
            return Ok(log);
        }
        let header = text.lines().find(|line| line.contains(ITERATION)).unwrap_or("");
        let cause = match header.chars().find(|character| ";\t".contains(*character)) {
            Some(';') => "its columns are separated by semicolons: save it with commas",
            Some(_) => "its columns are separated by tabs: save it with commas",
            None => "it has no column called 'iteration': restore its header",
        };
        Err(Error::usage(format!("{cause}, or move it elsewhere to begin a new log")))
    }

    /// Names each opponent's column by its label. The first release took a bot's whole command
    /// for that, and let two opponents share a label.
    pub fn relabel(&mut self, opponents: &[Opponent]) {
        let (mut columns, mut taken) = (self.columns.clone(), Vec::new());
        for Opponent { name, label, .. } in opponents {
            let [new, old] =
                [label.as_str(), Spec::labelled(name).map_or(label.as_str(), |spec| spec.label)]
                    .map(|label| format!("{WIN_RATE_PREFIX}{label}"));
            let free = || (0..columns.len()).filter(|at| !taken.contains(at));
            let find = |name: &String| free().find(|&at| columns[at] == *name);
            if let Some(at) = find(&new).or_else(|| find(&old)) {
                columns[at] = new;
                taken.push(at);
            }
        }
        if columns != self.columns {
            let header: Vec<_> = columns.iter().map(|name| csv_field(name)).collect();
            self.head.replace_range(self.title_bytes.., &(header.join(",") + "\n"));
            self.columns = columns;
        }
    }

    /// The columns, in the file's order.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Each iteration that has a figure in the column called `name`, with that figure, in order.
    pub fn curve(&self, name: &str) -> Vec<(f64, f64)> {
        let Some(column) = self.column(name) else { return Vec::new() };
        let point = |row: &Row| Some((row.iteration? as f64, row.figure(column)?));
        let mut points: Vec<_> = self.rows.iter().filter_map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points
    }

    /// The last figure in the column called `name`.
    pub fn latest(&self, name: &str) -> Option<f64> {
        self.curve(name).last().map(|&(_, figure)| figure)
    }

    fn column(&self, name: &str) -> Option<usize> {
        let exact = self.columns.iter().position(|column| column == name);
        exact.or_else(|| self.columns.iter().position(|column| column.eq_ignore_ascii_case(name)))
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }

    pub fn figure(&self, column: usize) -> Option<f64> {
        self.cell(column).parse().ok().filter(|figure: &f64| figure.is_finite())
    }
}

/// A crash may cut the last row off inside its first number, and a power cut may leave zero bytes.
fn without_torn_row(text: &str) -> &str {
    let text = text.trim_end_matches('\0');
    let before = text.trim_end_matches(|character: char| character.is_ascii_digit());
    if before.ends_with('\n') { before } else { text }
}

fn iteration_in(cell: &str) -> Result<Option<u64>> {
    match cell.parse::<f64>() {
        Ok(number) if number >= 1.0 && number.fract() == 0.0 => Ok(Some(number as u64)),
        Err(_) if cell.starts_with(|first: char| first.is_ascii_digit()) => Err(Error::usage(
            format!("'{cell}' is not an iteration: save that column as plain whole numbers"),
        )),
        _ => Ok(None),
    }
}
