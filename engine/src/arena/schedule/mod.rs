//! Who sits where in each game, and the games' numbers.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::block::Block;
use super::dealing::Dealing;
use super::format::{Format, LineUp};
use super::shard::Shard;
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::base::settings::check_range;
use crate::game::MAX_SEATS;
use crate::stats::GROUPS;

pub(crate) const MAX_AGENTS: usize = 200;
const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_EXTENSIONS: usize = 500;
const MAX_LEGS: usize = 1_000_000;
/// Bounds the memory for sums by stratum, which grows as strata times seats squared.
const MAX_STRATUM_CELLS: usize = 20_000;

/// The size of a tournament. One that was extended has had several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Size {
    pub agents: usize,
    /// Per table.
    pub games: u64,
}

/// A tournament's blocks. They are numbered table after table, and an extension's come after all
/// the earlier ones, so that no game ever changes its number.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub format: Format,
    pub seats: usize,
    pub seed: u64,
    pub shard: Shard,
    /// Whether other tables get the first table's deals.
    pub tables_share_deals: bool,
    pub opening_moves: u64,
    /// A table has the first of these that covers its agents.
    dealings: Vec<Dealing>,
    tables: Vec<LineUp>,
    blocks_per_table: u64,
    legs: Vec<Leg>,
}

/// Blocks at one table whose numbers follow one another.
#[derive(Clone, Copy, Debug)]
struct Leg {
    table: usize,
    first_number: u64,
    first_index: u64,
    blocks: u64,
}

/// Where a game stands in this shard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub leg: usize,
    /// Among this shard's blocks of the leg, from 0.
    pub position: u64,
    pub rotation: usize,
}

impl Schedule {
    /// `sizes` ends with the present one.
    pub fn new(format: Format, sizes: &[Size], seats: usize, seed: u64) -> Result<Self> {
        check_range("seats", seats, 1..=MAX_SEATS)?;
        check_range("extensions", sizes.len() - 1, 0..=MAX_EXTENSIONS)?;
        let mut schedule = Self {
            format,
            seats,
            seed,
            shard: Shard::WHOLE,
            tables_share_deals: false,
            opening_moves: 0,
            dealings: vec![Dealing {
                agents: MAX_AGENTS,
                seed,
                duplicate_deals: true,
                separate_deals: true,
                one_way_seeds: false,
            }],
            tables: Vec::new(),
            blocks_per_table: 0,
            legs: Vec::new(),
        };
        let mut before = Size { agents: 0, games: 0 };
        for &size in sizes {
            schedule.grow(before, size)?;
            before = size;
        }
        Ok(schedule)
    }

    /// Deals as `present` says, but for the tables that are older than it.
    pub fn deal(&mut self, earlier: &[Dealing], present: Dealing) {
        self.dealings = [earlier, &[Dealing { agents: MAX_AGENTS, ..present }]].concat();
        self.tables_share_deals = self.dealings.iter().any(|dealing| self.shares_deals(dealing));
    }

    fn shares_deals(&self, dealing: &Dealing) -> bool {
        self.format == Format::Gauntlet && !dealing.separate_deals
    }

    fn grow(&mut self, before: Size, Size { agents, games }: Size) -> Result<()> {
        if !(2..=MAX_AGENTS).contains(&agents) {
            return Err(Error::usage(format!(
                "a tournament takes 2 to {MAX_AGENTS} agents, not {agents} (one may be named twice)"
            )));
        }
        if agents < before.agents || games < before.games {
            return Err(Error::usage("a run can only grow: correct or remove `extended_from`"));
        }
        let old_tables = self.tables.len();
        let has_newcomer = |table: &LineUp| table.iter().any(|&x| usize::from(x) >= before.agents);
        let tables = self.format.tables(agents as u16, self.seats)?;
        self.tables.extend(tables.into_iter().filter(has_newcomer));
        check_range("games", games, 1..=MAX_GAMES / self.tables.len() as u64)?;
        let per_table = games.div_ceil(self.seats as u64);
        for table in 0..self.tables.len() {
            let first_number = if table < old_tables { self.blocks_per_table } else { 0 };
            let first_index = self.legs.last().map_or(0, |leg| leg.first_index + leg.blocks);
            let leg = Leg { table, first_number, first_index, blocks: per_table - first_number };
            self.legs.extend((leg.blocks > 0).then_some(leg));
        }
        if self.legs.len() > MAX_LEGS {
            return Err(Error::usage(format!(
                "this run's tables, counted once for each extension, pass the limit of {MAX_LEGS}: start a new run"
            )));
        }
        self.blocks_per_table = per_table;
        Ok(())
    }

    pub fn tables(&self) -> usize {
        self.tables.len()
    }

    /// The agents of a table, with an entry for each copy in a gauntlet.
    pub(super) fn table(&self, table: u64) -> &[u16] {
        &self.tables[table as usize]
    }

    /// Whether all agents meet the same opposition, so that their scores can be compared.
    pub(super) fn is_even(&self) -> bool {
        match self.format {
            Format::Gauntlet => self.tables.len() == 1,
            // An agent that joins a table with spare seats makes a larger one.
            Format::RoundRobin => self.tables.iter().all(|x| x.len() == self.tables[0].len()),
        }
    }

    pub(super) fn legs(&self) -> usize {
        self.legs.len()
    }

    pub(super) fn table_of(&self, leg: usize) -> usize {
        self.legs[leg].table
    }

    pub(super) fn blocks_per_table(&self) -> u64 {
        self.blocks_per_table
    }

    /// The number of games in this shard.
    pub fn games(&self) -> u64 {
        let blocks = (0..self.legs()).map(|leg| self.blocks_below(leg, u64::MAX));
        blocks.sum::<u64>() * self.seats as u64
    }

    /// How many of this shard's blocks of `leg` have a number at their table below `limit`.
    pub(super) fn blocks_below(&self, leg: usize, limit: u64) -> u64 {
        let leg = &self.legs[leg];
        let blocks = leg.blocks.min(limit.saturating_sub(leg.first_number));
        blocks.saturating_sub(self.offset_of_shard(leg)).div_ceil(self.shard.count)
    }

    fn offset_of_shard(&self, leg: &Leg) -> u64 {
        let Shard { number, count } = self.shard;
        (number - 1 + count - leg.first_index % count) % count
    }

    /// Where the game with this number stands, if it is one of this shard's.
    pub fn place(&self, game: u64) -> Option<Place> {
        let (before, seats) = (game.checked_sub(1)?, self.seats as u64);
        let (index, rotation) = (before / seats, (before % seats) as usize);
        let leg = self.legs.partition_point(|leg| leg.first_index + leg.blocks <= index);
        let position = (index - self.legs.get(leg)?.first_index) / self.shard.count;
        let is_ours = index % self.shard.count == self.shard.number - 1;
        is_ours.then_some(Place { leg, position, rotation })
    }

    /// This shard's block at `position` in `leg`.
    pub fn block(&self, leg: usize, position: u64) -> Block {
        let leg = &self.legs[leg];
        let offset = self.offset_of_shard(leg) + position * self.shard.count;
        let (table, number) = (leg.table as u64, leg.first_number + offset);
        let mut line_up = self.tables[leg.table].clone();
        let covers = |dealing: &&Dealing| line_up.iter().all(|&x| usize::from(x) < dealing.agents);
        let dealing = self.dealings.iter().find(covers).expect("the last covers every agent");
        if line_up.len() < self.seats {
            line_up = self.with_spare_seats(line_up, dealing.seed, number);
        }
        let dealing_table = if self.shares_deals(dealing) { 0 } else { table };
        let seed = derive_seed(dealing.seed, &[dealing_table, number]);
        Rng::stream(seed, &[0]).shuffle(&mut line_up);
        let can_stratify = self.tables.len() * self.seats * self.seats <= MAX_STRATUM_CELLS;
        Block {
            index: leg.first_index + offset,
            table,
            number_at_table: number,
            stratum: if can_stratify { leg.table } else { 0 },
            group: ((dealing_table * self.blocks_per_table + number) % GROUPS as u64) as usize,
            line_up,
            opening_moves: self.opening_moves,
            seed,
            duplicate: dealing.duplicate_deals,
            one_way_seeds: dealing.one_way_seeds,
        }
    }

    /// Fills the table by going round the agents, from where the last block left off. Their order
    /// is drawn again once all have had the same turns, so that no two always have theirs together.
    fn with_spare_seats(&self, mut agents: LineUp, seed: u64, block: u64) -> LineUp {
        let (round, turn) = (block / agents.len() as u64, block % agents.len() as u64);
        Rng::stream(seed, &[u64::MAX, round]).shuffle(&mut agents);
        let first = turn as usize * self.seats % agents.len();
        agents.iter().cycle().skip(first).take(self.seats).copied().collect()
    }
}
