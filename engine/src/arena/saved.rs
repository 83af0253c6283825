//! Reading saved games back: to resume a run, to show it so far, or to join shards.

use std::io::{self, Write};
use std::path::Path;

use super::log::{GAMES_FILE, Layout, LogReader, RowWriter, header};
use super::plan::Plan;
use super::record::Record;
use super::referee::Referees;
use super::results::{Extent, Results};
use super::tally::Tally;
use crate::base::error::{Error, Result};
use crate::base::{files, job};
use crate::stats::Sprt;

/// What a log holds.
pub(crate) struct Saved {
    /// The whole blocks.
    pub(super) tally: Tally,
    pub(super) legs: Vec<SavedLeg>,
    pub(super) sprt: Option<Sprt>,
    /// As Parlor writes the rows.
    pub(super) layout: Layout,
    /// Whether the rows are written in another way, as by a spreadsheet.
    was_resaved: bool,
}

#[derive(Clone, Default)]
pub(super) struct SavedLeg {
    pub blocks: u64,
    /// The games after them.
    pub begun: Vec<Record>,
}

/// Takes rows from logs, one at a time.
struct RowImporter<'a> {
    plan: &'a Plan,
    writer: RowWriter,
    /// The latest row, as Parlor writes it.
    text: Vec<u8>,
    spare: Vec<Record>,
}

impl Saved {
    pub fn nothing(plan: &Plan) -> Self {
        Self {
            tally: Tally::new(plan),
            legs: vec![SavedLeg::default(); plan.schedule.legs()],
            sprt: plan.sprt.clone(),
            layout: Layout::new(plan.schedule.seats),
            was_resaved: false,
        }
    }

    /// Reads the log in `folder`, and changes nothing.
    pub fn read(folder: &Path, plan: &Plan, referees: &Referees) -> Result<Self> {
        let (mut saved, path) = (Self::nothing(plan), folder.join(GAMES_FILE));
        if path.exists() {
            let mut log = LogReader::open(&path, 0, plan.schedule.seats, referees)?;
            saved.read_on(&mut log, plan, &job::cancelled)?;
        }
        if job::cancelled() {
            Err(Error::Interrupted("nothing was changed".into()))
        } else {
            Ok(saved)
        }
    }

    /// Reads the rest of `log`, or as much as there is time for.
    pub(super) fn read_on(
        &mut self,
        log: &mut LogReader,
        plan: &Plan,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<()> {
        let mut importer = RowImporter::new(plan);
        while !must_stop() && log.advance()? {
            importer.take(log, self)?;
            self.was_resaved |= log.offset() != self.layout.length();
        }
        Ok(())
    }

    /// Writes a log that was saved again in Parlor's own form, so that more rows can follow.
    pub(super) fn tidy(&self, path: &Path, plan: &Plan, referees: &Referees) -> Result<()> {
        if !self.was_resaved {
            return Ok(());
        }
        let mut log = LogReader::open(path, 0, plan.schedule.seats, referees)?;
        let (mut again, mut importer) = (Self::nothing(plan), RowImporter::new(plan));
        write_log(path, plan, |text| {
            let more = log.advance()?;
            if more {
                text.extend_from_slice(importer.take(&mut log, &mut again)?);
            }
            Ok(more)
        })
    }

    /// Joins the logs of all `shards`, given in order, into one in `folder`, or leaves none there.
    pub fn join(shards: &[&Path], plan: &Plan, referees: &Referees, folder: &Path) -> Result<Self> {
        let seats = plan.schedule.seats;
        let open =
            |folder: &&Path| LogReader::open_one_of_many(&folder.join(GAMES_FILE), seats, referees);
        let mut logs = shards.iter().map(open).collect::<Result<Vec<_>>>()?;
        let (mut saved, mut importer) = (Self::nothing(plan), RowImporter::new(plan));
        let mut numbers = 1..=plan.schedule.games();
        write_log(&folder.join(GAMES_FILE), plan, |text| {
            job::check()?;
            let Some(number) = numbers.next() else {
                for log in &mut logs {
                    if log.advance()? {
                        return Err(log.refusal("it follows the shard's last game"));
                    }
                }
                return Ok(false);
            };
            let shard = ((number - 1) / seats as u64 % shards.len() as u64) as usize;
            let log = &mut logs[shard];
            if !log.advance()? || log.number()? != number {
                return Err(Error::usage(format!(
                    "the shard in {0} is unfinished or out of order at game {number}: run `parlor tournament --resume --out {0}`",
                    shards[shard].display()
                )));
            }
            text.extend_from_slice(importer.take(log, &mut saved)?);
            Ok(true)
        })?;
        Ok(saved)
    }

    pub fn games(&self) -> u64 {
        self.tally.games + self.legs.iter().map(|leg| leg.begun.len() as u64).sum::<u64>()
    }

    pub fn is_finished(&self, plan: &Plan) -> bool {
        let is_decided = self.sprt.as_ref().is_some_and(|sprt| sprt.verdict().is_some());
        is_decided || self.tally.games == plan.schedule.games()
    }

    /// Whether every table has come equally far. A shard's may differ by a block.
    pub(super) fn is_level(&self, plan: &Plan) -> bool {
        let mut blocks = vec![0; plan.schedule.tables()];
        for (leg, saved) in self.legs.iter().enumerate() {
            blocks[plan.schedule.table_of(leg)] += saved.blocks;
        }
        blocks.sort_unstable();
        blocks[blocks.len() - 1] - blocks[0] <= u64::from(plan.schedule.shard.count > 1)
    }

    /// The results of the whole blocks.
    pub fn results(&self, plan: &Plan) -> Results {
        let extent = match self.is_finished(plan) {
            true => Extent::Finished,
            false if self.is_level(plan) => Extent::Level,
            false => Extent::Ragged,
        };
        Results::new(plan, &self.tally, self.sprt.clone(), extent)
    }
}

impl<'a> RowImporter<'a> {
    fn new(plan: &'a Plan) -> Self {
        Self { plan, writer: RowWriter::new(plan), text: Vec::new(), spare: Vec::new() }
    }

    /// Adds the log's current row to `saved`, and returns it as Parlor writes it.
    fn take(&mut self, log: &mut LogReader, saved: &mut Saved) -> Result<&[u8]> {
        let (plan, number) = (self.plan, log.number()?);
        let place = (plan.schedule.place(number))
            .ok_or_else(|| log.refusal(format!("config.toml has no game {number}")))?;
        let leg = &mut saved.legs[place.leg];
        let block = plan.schedule.block(place.leg, leg.blocks);
        let due = block.game_number(leg.begun.len());
        if number != due {
            return Err(log.refusal(format!(
                "it holds game {number} where game {due} is due, so rows were sorted, repeated or removed"
            )));
        }
        let mut record = self.spare.pop().unwrap_or_default();
        log.read_scheduled(plan, &block, place.rotation, &mut record)?;
        self.text.clear();
        self.writer.write(&mut self.text, &block, place.rotation, &record);
        saved.layout.add(place.leg, self.text.len());
        leg.begun.push(record);
        if leg.begun.len() == plan.schedule.seats {
            saved.tally.add_block(&block, &leg.begun);
            if let Some(sprt) = &mut saved.sprt {
                sprt.add_block(plan.block_score(&block, &leg.begun));
            }
            leg.blocks += 1;
            self.spare.append(&mut leg.begun);
        }
        Ok(&self.text)
    }
}

/// Replaces the log with the rows that `next` gives until it returns false, or else not at all.
fn write_log(
    path: &Path,
    plan: &Plan,
    mut next: impl FnMut(&mut Vec<u8>) -> Result<bool>,
) -> Result<()> {
    write_rows(path, &header(plan.schedule.seats), &mut next)
}

/// Replaces a CSV with the rows that `next` gives until it returns false, or else not at all.
pub(crate) fn write_rows(
    path: &Path,
    header: &str,
    next: &mut dyn FnMut(&mut Vec<u8>) -> Result<bool>,
) -> Result<()> {
    let mut refusal = None;
    let written = files::replace_with(path, |file: &mut dyn Write| {
        let mut text = header.as_bytes().to_vec();
        loop {
            let more = next(&mut text).map_err(|error| {
                refusal = Some(error);
                io::Error::from(io::ErrorKind::InvalidData)
            })?;
            if !more {
                return file.write_all(&text);
            }
            if text.len() > 1 << 16 {
                file.write_all(&text)?;
                text.clear();
            }
        }
    });
    refusal.map_or(written, Err)
}
