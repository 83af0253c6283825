//! Reading saved games back: to resume a run, or to join shards.

use std::path::Path;

use super::log::{GAMES_FILE, LogFile, LogReader, RowWriter};
use super::plan::Plan;
use super::record::Record;
use super::results::Results;
use super::schedule::Block;
use super::tally::Tally;
use crate::base::error::{Error, Result};
use crate::stats::Sprt;

/// What a log holds.
pub(crate) struct Saved {
    /// The whole blocks.
    pub(super) tally: Tally,
    /// The games after them.
    pub(super) begun: Vec<Record>,
    pub(super) sprt: Option<Sprt>,
    /// The bytes that hold all this.
    pub(super) length: u64,
}

impl Saved {
    pub fn nothing(plan: &Plan) -> Self {
        Self { tally: Tally::new(plan), begun: Vec::new(), sprt: plan.sprt.clone(), length: 0 }
    }

    pub fn read(folder: &Path, plan: &Plan) -> Result<Self> {
        let (mut saved, path) = (Self::nothing(plan), folder.join(GAMES_FILE));
        if !path.exists() {
            return Ok(saved);
        }
        let mut log = LogReader::open(&path, plan.schedule.seats)?;
        saved.length = log.length;
        let mut games = vec![Record::default(); plan.schedule.seats];
        for position in 0..plan.schedule.blocks() {
            let block = plan.schedule.block(position);
            let found = read_block(&mut log, plan, &block, &mut games)?;
            if found < games.len() {
                saved.begun = games[..found].to_vec();
                return Ok(saved);
            }
            saved.tally.add_block(&block, &games);
            if let Some(sprt) = &mut saved.sprt {
                sprt.add_block(plan.block_score(&block, &games));
            }
        }
        if log.advance()? { Err(log.damaged()) } else { Ok(saved) }
    }

    pub fn games(&self) -> u64 {
        self.tally.games + self.begun.len() as u64
    }

    pub(super) fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.verdict().is_some())
    }

    /// Writes every CSV but the log.
    pub fn write_results(self, folder: &Path, plan: &Plan) -> Result<Results> {
        let results = Results::new(plan, &self.tally, self.sprt);
        results.write_sheets(folder)?;
        Ok(results)
    }

    /// Joins the logs of all `shards`, given in order, into one in `folder`, or leaves none there.
    pub fn join(shards: &[&Path], plan: &Plan, folder: &Path) -> Result<Self> {
        let path = folder.join(GAMES_FILE);
        Self::join_into(shards, plan, &path).inspect_err(|_| drop(std::fs::remove_file(&path)))
    }

    fn join_into(shards: &[&Path], plan: &Plan, path: &Path) -> Result<Self> {
        let open = |folder: &&Path| LogReader::open(&folder.join(GAMES_FILE), plan.schedule.seats);
        let mut logs = shards.iter().map(open).collect::<Result<Vec<_>>>()?;
        let mut joined = LogFile::open(path, 0, plan.schedule.seats)?;
        let (mut saved, mut rows, mut text) = (Self::nothing(plan), RowWriter::new(plan), vec![]);
        let mut games = vec![Record::default(); plan.schedule.seats];
        for position in 0..plan.schedule.blocks() {
            let (block, shard) = (plan.schedule.block(position), position as usize % logs.len());
            if read_block(&mut logs[shard], plan, &block, &mut games)? < games.len() {
                return Err(Error::usage(format!(
                    "the shard in {0} is unfinished: run `parlor tournament --resume --out {0}`",
                    shards[shard].display()
                )));
            }
            saved.tally.add_block(&block, &games);
            for (rotation, game) in games.iter().enumerate() {
                rows.write(&mut text, &block, rotation, game);
            }
            if text.len() > 1 << 16 {
                joined.append(&text)?;
                text.clear();
            }
        }
        joined.append(&text)?;
        for log in &mut logs {
            if log.advance()? {
                return Err(log.damaged());
            }
        }
        Ok(saved)
    }
}

/// Reads as many of a block's games as the log has, and returns their number.
fn read_block(
    log: &mut LogReader,
    plan: &Plan,
    block: &Block,
    games: &mut [Record],
) -> Result<usize> {
    for (rotation, game) in games.iter_mut().enumerate() {
        if !log.advance()? {
            return Ok(rotation);
        }
        log.check(plan, block, rotation)?;
        log.parse(game)?;
        if !game.seats.iter().all(|seat| plan.allows_payoff(seat.payoff)) {
            return Err(log.damaged());
        }
    }
    Ok(games.len())
}
