//! `games.csv`: a line for each game, in order.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take, Write};
use std::path::{Path, PathBuf};

use super::labels;
use super::plan::Plan;
use super::record::{Record, SeatResult};
use super::schedule::Block;
use crate::base::error::{Error, Result};
use crate::game::Outcome;

pub(crate) const GAMES_FILE: &str = "games.csv";
const LEADING_COLUMNS: usize = 3;
const SEAT_COLUMNS: [&str; 6] = ["agent", "role", "payoff", "place", "forfeit", "outcome"];

fn header(seats: usize) -> String {
    let columns = (0..seats).flat_map(|seat| SEAT_COLUMNS.map(|name| format!("{name}_{seat},")));
    format!("game,table,block,{}moves\n", columns.collect::<String>())
}

fn leading_numbers(block: &Block, rotation: usize) -> [u64; LEADING_COLUMNS] {
    [block.game_number(rotation), block.table + 1, block.number_at_table + 1]
}

/// Formats rows. It runs for every game, so it avoids `fmt` and allocation where it can.
pub(super) struct RowWriter {
    labels: Vec<String>,
    /// The last payoff that was not a whole number, and its text.
    fraction: (f64, String),
}

impl RowWriter {
    pub fn new(plan: &Plan) -> Self {
        let labels = plan.labels.iter().map(|label| labels::csv_field(label)).collect();
        Self { labels, fraction: (f64::NAN, String::new()) }
    }

    pub fn write(&mut self, text: &mut Vec<u8>, block: &Block, rotation: usize, record: &Record) {
        for number in leading_numbers(block, rotation) {
            push_number(text, number);
        }
        for (seat, result) in record.seats.iter().enumerate() {
            push_field(text, &self.labels[usize::from(block.agent(rotation, seat))]);
            push_text(text, &result.role);
            self.push_payoff(text, result.payoff);
            push_number(text, result.place.into());
            push_text(text, result.forfeit.as_deref().unwrap_or(""));
            push_field(text, result.outcome_name());
        }
        text.extend_from_slice(&record.moves);
        text.push(b'\n');
    }

    fn push_payoff(&mut self, text: &mut Vec<u8>, payoff: f64) {
        let whole = payoff as i32;
        if f64::from(whole) == payoff {
            text.extend((whole < 0).then_some(b'-'));
            return push_number(text, whole.unsigned_abs().into());
        }
        if self.fraction.0 != payoff {
            self.fraction = (payoff, payoff.to_string());
        }
        push_field(text, &self.fraction.1);
    }
}

#[inline]
fn push_field(text: &mut Vec<u8>, field: &str) {
    text.extend_from_slice(field.as_bytes());
    text.push(b',');
}

#[inline]
fn push_text(text: &mut Vec<u8>, field: &str) {
    if field.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        push_field(text, field);
    } else {
        push_field(text, &labels::csv_field(field));
    }
}

#[inline]
fn push_number(text: &mut Vec<u8>, mut number: u64) {
    let start = text.len();
    loop {
        text.push(b'0' + (number % 10) as u8);
        number /= 10;
        if number == 0 {
            break;
        }
    }
    text[start..].reverse();
    text.push(b',');
}

/// The log, open for more rows.
pub(super) struct LogFile {
    file: File,
    path: PathBuf,
}

impl LogFile {
    /// Opens the log, keeping its first `length` bytes.
    pub fn open(path: &Path, length: u64, seats: usize) -> Result<Self> {
        let file = (File::options().create(true).write(true).truncate(false).open(path))
            .and_then(|mut file| {
                file.set_len(length)?;
                file.seek(SeekFrom::End(0))?;
                Ok(file)
            })
            .map_err(|cause| Error::io("write", path, &cause))?;
        let mut log = Self { file, path: path.to_owned() };
        if length == 0 {
            log.append(header(seats).as_bytes())?;
        }
        Ok(log)
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<()> {
        self.file.write_all(rows).map_err(|cause| Error::io("write", &self.path, &cause))
    }
}

/// Reads a log's whole lines.
pub(crate) struct LogReader {
    reader: csv::Reader<Take<File>>,
    row: csv::StringRecord,
    seats: usize,
    path: PathBuf,
    /// The bytes up to the last line's end. A crash may have left part of a line after them.
    pub length: u64,
}

impl LogReader {
    pub fn open(path: &Path, seats: usize) -> Result<Self> {
        let (file, length) = File::open(path)
            .and_then(|mut file| whole_lines(&mut file).map(|length| (file, length)))
            .map_err(|cause| Error::usage(format!("cannot read {}: {cause}", path.display())))?;
        let mut log = Self {
            reader: csv::ReaderBuilder::new().has_headers(false).from_reader(file.take(length)),
            row: csv::StringRecord::new(),
            seats,
            path: path.to_owned(),
            length,
        };
        if log.advance()? && log.row.iter().ne(header(seats).trim_end().split(',')) {
            return Err(log.damaged());
        }
        Ok(log)
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.reader.read_record(&mut self.row).map_err(|_| self.damaged())
    }

    /// The current row's game number.
    pub fn number(&self) -> Option<u64> {
        self.row[0].parse().ok()
    }

    /// The current row's agents, by seat, as the file spells them.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.row.iter().skip(LEADING_COLUMNS).step_by(SEAT_COLUMNS.len()).take(self.seats)
    }

    /// Refuses a current row that is not the game of `block` with this rotation.
    pub fn check(&self, plan: &Plan, block: &Block, rotation: usize) -> Result<()> {
        let numbers = self.row.iter().take(LEADING_COLUMNS).map(|field| field.parse().ok());
        let is_in_place = |(seat, cell): (usize, &str)| {
            let label = &plan.labels[usize::from(block.agent(rotation, seat))];
            cell == label || cell == labels::inert(label)
        };
        let fits = numbers.eq(leading_numbers(block, rotation).map(Some))
            && self.agents().enumerate().all(is_in_place);
        if fits { Ok(()) } else { Err(self.damaged()) }
    }

    /// Reads the current row.
    pub fn parse(&self, record: &mut Record) -> Result<()> {
        self.try_parse(record).ok_or_else(|| self.damaged())
    }

    fn try_parse(&self, record: &mut Record) -> Option<()> {
        let mut fields = self.row.iter().skip(LEADING_COLUMNS);
        record.seats.clear();
        for _ in 0..self.seats {
            let [_, role, payoff, place, forfeit, outcome] = SEAT_COLUMNS.map(|_| fields.next());
            record.seats.push(SeatResult {
                role: labels::from_inert(role?).to_owned().into(),
                payoff: payoff?.parse().ok()?,
                place: place?.parse().ok()?,
                forfeit: forfeit.filter(|x| !x.is_empty()).map(|x| labels::from_inert(x).into()),
                outcome: match outcome? {
                    "win" => Outcome::Win,
                    "draw" => Outcome::Draw,
                    "loss" => Outcome::Loss,
                    _ => return None,
                },
            });
        }
        record.moves.clear();
        record.moves.extend_from_slice(fields.next()?.as_bytes());
        Some(())
    }

    /// The error for a row that this tournament cannot have written.
    pub fn damaged(&self) -> Error {
        let line = self.row.position().map_or(1, csv::Position::line);
        Error::usage(format!(
            "line {line} of {} is damaged, or does not fit config.toml: restore the files, or delete the lines from there on and use --resume",
            self.path.display()
        ))
    }
}

/// The length of `file` up to its last newline. Leaves it at its start.
fn whole_lines(file: &mut File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    let mut buffer = [0; 4096];
    while end > 0 {
        let start = end.saturating_sub(buffer.len() as u64);
        let bytes = &mut buffer[..(end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(bytes)?;
        if let Some(newline) = bytes.iter().rposition(|&byte| byte == b'\n') {
            end = start + newline as u64 + 1;
            break;
        }
        end = start;
    }
    file.rewind().map(|()| end)
}
