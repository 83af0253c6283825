//! Reading the log back. Nothing in a row is believed that its moves do not bear out.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take};
use std::path::{Path, PathBuf};

use csv::ByteRecord;

use super::header::{self, LEADING_COLUMNS, SEAT_COLUMNS};
use super::reopened::Reopened;
use super::rows::leading_numbers;
use crate::arena::referee::{Referee, Referees};
use crate::arena::{block::Block, plan::Plan, record::Record, verdict::Flaw};
use crate::base::error::{Error, Result};
use crate::base::job;
use crate::base::text::{from_inert, one_line};
use crate::game::Outcome;

pub(crate) struct LogReader {
    reader: csv::Reader<Take<Box<dyn Read + Send>>>,
    row: ByteRecord,
    columns: Vec<String>,
    referee: Box<dyn Referee>,
    path: PathBuf,
    /// Where reading began, and how many bytes there were from there.
    start: u64,
    length: u64,
    ends_in_mid_line: bool,
    has_rounding: bool,
}

impl LogReader {
    /// Reads from `start`, which is 0 or the beginning of a row.
    pub fn open(path: &Path, start: u64, seats: usize, referees: &Referees) -> Result<Self> {
        Self::through(&|file| Box::new(file), path, start, seats, referees)
    }

    /// Reads a whole log that no run is writing, and keeps no file open meanwhile.
    pub fn open_one_of_many(path: &Path, seats: usize, referees: &Referees) -> Result<Self> {
        let reopened = |_| Box::new(Reopened { path: path.to_owned(), offset: 0 }) as _;
        Self::through(&reopened, path, 0, seats, referees)
    }

    fn through(
        source: &dyn Fn(File) -> Box<dyn Read + Send>,
        path: &Path,
        start: u64,
        seats: usize,
        referees: &Referees,
    ) -> Result<Self> {
        let open = || -> io::Result<_> {
            let (mut file, mut last) = (File::open(path)?, [b'\n']);
            let end = file.metadata()?.len();
            if end > 0 {
                file.seek(SeekFrom::Start(end - 1))?;
                file.read_exact(&mut last)?;
            }
            file.seek(SeekFrom::Start(start))?;
            Ok((source(file).take(end.saturating_sub(start)), last[0]))
        };
        let (file, last_byte) = open()
            .map_err(|cause| Error::usage(format!("cannot read {}: {cause}", path.display())))?;
        let mut log = Self {
            length: file.limit(),
            reader: csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(file),
            row: ByteRecord::new(),
            columns: header::columns(seats),
            referee: referees()?,
            path: path.to_owned(),
            start,
            ends_in_mid_line: !matches!(last_byte, b'\n' | b'\r'),
            has_rounding: false,
        };
        if start == 0 && log.next_line()? {
            let written = log.row.as_slice().split(|&byte| byte == 0).next().unwrap_or_default();
            let is_torn = log.is_cut_off() && log.columns.concat().as_bytes().starts_with(written);
            if let Some(fault) = header::fault(&log.row, &log.columns).filter(|_| !is_torn) {
                return Err(Error::usage(format!("cannot read {}: {fault}", path.display())));
            }
        }
        Ok(log)
    }

    /// Moves to the next row, if there is one. The part of a row that a crash left is none.
    pub fn advance(&mut self) -> Result<bool> {
        if !self.next_line()? || self.is_cut_off() && self.is_torn_row() {
            return Ok(false);
        }
        if self.row.len() < self.columns.len() {
            let (found, wanted) = (self.row.len(), self.columns.len());
            return Err(self.refusal(format!("it has {found} of a game's {wanted} columns")));
        }
        if self.row.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return Err(self.refusal("it has an extra column"));
        }
        Ok(true)
    }

    fn next_line(&mut self) -> Result<bool> {
        loop {
            let more = (self.reader.read_byte_record(&mut self.row))
                .map_err(|cause| Error::io("read", &self.path, &cause.into()))?;
            if !more || !self.row.as_slice().trim_ascii().is_empty() {
                return Ok(more);
            }
        }
    }

    fn is_cut_off(&self) -> bool {
        self.ends_in_mid_line && self.reader.position().byte() >= self.length
    }

    fn is_torn_row(&mut self) -> bool {
        // A power cut can leave zeros in place of the last bytes.
        if self.row.as_slice().contains(&0) {
            return true;
        }
        let Some(moves) = self.row.get(self.columns.len() - 1) else {
            return self.number().is_ok();
        };
        let mut record = Record { moves: moves.to_vec(), ..Record::default() };
        match self.referee.rescore(&mut record, None) {
            // Cut off just after a forfeit, the moves read as a walkover.
            Ok(()) => record.has_forfeit() && self.read(None, &mut record).is_err(),
            Err(flaw) => flaw == Flaw::Unfinished,
        }
    }

    /// The offset in the file just after the current row.
    pub fn offset(&self) -> u64 {
        self.start + self.reader.position().byte()
    }

    /// The current row's game number.
    pub fn number(&self) -> Result<u64> {
        let number = self.figure(0).filter(|number| number.fract() == 0.0 && *number >= 1.0);
        number.map(|number| number as u64).ok_or_else(|| self.wrong_cell(0, "a game's number"))
    }

    /// The current row's agents, by seat.
    pub fn agents(&self) -> Result<Vec<String>> {
        let agent = |seat| self.text(Self::column(seat, 0)).map(from_inert);
        (0..self.columns.len() / SEAT_COLUMNS.len()).map(agent).collect()
    }

    /// Reads the current row, which must be the game of `block` with this rotation.
    pub fn read_scheduled(
        &mut self,
        plan: &Plan,
        block: &Block,
        rotation: usize,
        record: &mut Record,
    ) -> Result<()> {
        for (column, number) in leading_numbers(block, rotation).into_iter().enumerate() {
            if self.figure(column) != Some(number as f64) {
                return Err(self.wrong_cell(column, format!("{number}, by config.toml")));
            }
        }
        for seat in 0..plan.schedule.seats {
            let label = &plan.labels[usize::from(block.agent(rotation, seat))];
            self.expect_text(Self::column(seat, 0), label, "config.toml")?;
        }
        self.read(Some(block.chance_seed(rotation)), record)
    }

    /// Reads the current row. `deal` is the seed of its chance events, if that is known.
    pub fn read(&mut self, deal: Option<u64>, record: &mut Record) -> Result<()> {
        record.moves.clear();
        record.moves.extend_from_slice(self.row[self.columns.len() - 1].trim_ascii());
        self.referee.rescore(record, deal).map_err(|flaw| {
            self.refusal(match flaw {
                Flaw::Illegal => "its moves are not a game of the rules in config.toml",
                Flaw::Unfinished => "its moves stop before the end of the game",
                Flaw::OtherDeal => "its deal is not the one that config.toml gives",
            })
        })?;
        for seat in 0..record.seats.len() {
            let [_, role, payoff, _, forfeit, _] =
                std::array::from_fn(|index| Self::column(seat, index));
            self.expect_text(role, &record.seats[seat].role, "its moves")?;
            self.expect_finish(seat, record)?;
            let result = &mut record.seats[seat];
            self.expect_payoff(payoff, result.payoff)?;
            match (&mut result.forfeit, self.text(forfeit)?.trim()) {
                (None, "") => {}
                (None, _) => return Err(self.wrong_cell(forfeit, "empty, by its moves")),
                (Some(_), "") => return Err(self.wrong_cell(forfeit, "a reason, by its moves")),
                (Some(reason), _) => *reason = from_inert(self.text(forfeit)?),
            }
        }
        Ok(())
    }

    fn column(seat: usize, index: usize) -> usize {
        LEADING_COLUMNS.len() + seat * SEAT_COLUMNS.len() + index
    }

    fn text(&self, column: usize) -> Result<&str> {
        std::str::from_utf8(&self.row[column]).map_err(|_| {
            Error::usage(format!("{} is not UTF-8 text: save it as CSV UTF-8", self.place()))
        })
    }

    fn figure(&self, column: usize) -> Option<f64> {
        std::str::from_utf8(self.row[column].trim_ascii()).ok()?.parse().ok()
    }

    fn expect_text(&self, column: usize, wanted: &str, source: &str) -> Result<()> {
        let plain = |text: &str| from_inert(one_line(text).trim());
        if &self.row[column] == wanted.as_bytes() || plain(self.text(column)?) == plain(wanted) {
            return Ok(());
        }
        Err(self.wrong_cell(column, format!("'{wanted}', by {source}")))
    }

    /// Allows the outcome and place that the payoffs alone give, as a log from before the game named
    /// its winners has them. The game's own word counts.
    fn expect_finish(&self, seat: usize, record: &Record) -> Result<()> {
        let (result, [place, outcome]) =
            (&record.seats[seat], [3, 5].map(|x| Self::column(seat, x)));
        let by_sign = Outcome::by_sign(result.payoff).name();
        if result.forfeit.is_some() || &self.row[outcome] != by_sign.as_bytes() {
            self.expect_text(outcome, result.outcome_name(), "its moves")?;
        }
        let by_payoff = 1 + record.seats.iter().filter(|x| x.payoff > result.payoff).count();
        match self.figure(place) {
            Some(found) if found == f64::from(result.place) || found == by_payoff as f64 => Ok(()),
            _ => Err(self.wrong_cell(place, format!("{}, by its moves", result.place))),
        }
    }

    /// Allows a payoff that was rounded to some decimal places.
    fn expect_payoff(&mut self, column: usize, exact: f64) -> Result<()> {
        let error = self.figure(column).map_or(f64::INFINITY, |found| (found - exact).abs());
        // Spreadsheets keep 15 digits.
        if error <= exact.abs() * 1e-14 {
            return Ok(());
        }
        let places = self.text(column)?.trim().split_once('.').map_or(0, |(_, rest)| rest.len());
        if error.is_nan() || error > 0.500_001 * 0.1f64.powi(places as i32) {
            return Err(self.wrong_cell(column, format!("{exact}, by its moves")));
        }
        if !std::mem::replace(&mut self.has_rounding, true) {
            let path = self.path.display();
            job::warn(format!("the payoffs in {path} were rounded: the moves give the exact ones"));
        }
        Ok(())
    }

    fn wrong_cell(&self, column: usize, wanted: impl Display) -> Error {
        let found = one_line(&String::from_utf8_lossy(&self.row[column]));
        let found = console::truncate_str(&found, 60, "...");
        self.refusal(format!("{} is '{found}' and should be {wanted}", self.columns[column]))
    }

    /// The error for a current row that this tournament cannot have written.
    pub fn refusal(&self, cause: impl Display) -> Error {
        Error::usage(format!(
            "{} was changed: {cause}; correct it, restore the files, or play the run again with --config",
            self.place()
        ))
    }

    fn place(&self) -> String {
        // Lines are counted by their rows, which holds whatever they end in.
        let line = self.row.position().map_or(0, csv::Position::record) + 1;
        format!("line {line} of {}", self.path.display())
    }
}
