//! Who sits where in each game.

use std::{fmt, str::FromStr};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::base::{settings::check_range, suggest};
use crate::game::{MAX_SEATS, Seat};

const MAX_AGENTS: usize = 200;
const MAX_TABLES: usize = 20_000;
const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_SHARDS: u64 = 1000;
/// Bounds the memory for sums by stratum, which grows as strata times seats squared.
const MAX_STRATUM_CELLS: usize = 20_000;

/// Which agents share a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// One table for each combination of agents. Fewer agents than seats share one table evenly.
    #[default]
    RoundRobin,
    /// One table for each later agent, whose copies fill all seats but the first agent's.
    Gauntlet,
}

impl Format {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::RoundRobin => "round-robin",
            Self::Gauntlet => "gauntlet",
        }
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let all = [Self::RoundRobin, Self::Gauntlet];
        (all.into_iter().find(|format| format.name() == name))
            .ok_or_else(|| suggest::unknown("format", name, all.map(Self::name)))
    }
}

/// Every `count`th block of a tournament, starting from its `number`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { number: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= MAX_SHARDS)
            .ok_or_else(|| {
                Error::usage(format!(
                    "'{text}' is not a shard: write I/N, with I from 1 to N and N at most {MAX_SHARDS}"
                ))
            })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// Agents, by their index in the tournament.
pub(super) type LineUp = ArrayVec<u16, MAX_SEATS>;

/// A tournament's blocks, table after table.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub format: Format,
    pub seats: usize,
    pub seed: u64,
    pub shard: Shard,
    /// Whether the games of a block share their chance events.
    pub duplicate: bool,
    /// A table with fewer entries than seats is filled by going round them again.
    tables: Vec<LineUp>,
    blocks_per_table: u64,
}

/// One game a seat, with the line-up rotated.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// Its position in the whole tournament, from 0.
    pub index: u64,
    pub table: u64,
    pub number_at_table: u64,
    /// Its table, or 0 where there are too many to keep sums for each.
    pub stratum: usize,
    pub line_up: LineUp,
    seed: u64,
    duplicate: bool,
}

impl Schedule {
    pub fn new(format: Format, agents: usize, seats: usize, games: u64, seed: u64) -> Result<Self> {
        check_range("seats", seats, 2..=MAX_SEATS)?;
        if !(2..=MAX_AGENTS).contains(&agents) {
            return Err(Error::usage(format!(
                "a tournament takes 2 to {MAX_AGENTS} agents, not {agents} (one may be named twice)"
            )));
        }
        let tables = match format {
            Format::RoundRobin => combinations(agents as u16, seats.min(agents))?,
            Format::Gauntlet => (1..agents as u16)
                .map(|other| (0..seats).map(|seat| if seat == 0 { 0 } else { other }).collect())
                .collect(),
        };
        check_range("games", games, 1..=MAX_GAMES / tables.len() as u64)?;
        let blocks_per_table = games.div_ceil(seats as u64);
        let shard = Shard::WHOLE;
        Ok(Self { format, seats, seed, shard, duplicate: true, tables, blocks_per_table })
    }

    pub fn tables(&self) -> usize {
        self.tables.len()
    }

    /// The number of blocks in this shard.
    pub fn blocks(&self) -> u64 {
        self.blocks_before(self.tables.len() as u64)
    }

    /// The number of games in this shard.
    pub fn games(&self) -> u64 {
        self.blocks() * self.seats as u64
    }

    /// The position after this shard's last block at the same table as the one at `position`.
    pub(super) fn table_end(&self, position: u64) -> u64 {
        self.blocks_before(self.block(position).table + 1)
    }

    fn blocks_before(&self, table: u64) -> u64 {
        let all = table * self.blocks_per_table;
        all.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count)
    }

    /// This shard's block at `position`, from 0.
    pub(super) fn block(&self, position: u64) -> Block {
        let index = position * self.shard.count + self.shard.number - 1;
        let (table, number) = (index / self.blocks_per_table, index % self.blocks_per_table);
        let mut line_up = self.tables[table as usize].clone();
        if line_up.len() < self.seats {
            line_up = self.with_spare_seats(line_up, number);
        }
        let seed = derive_seed(self.seed, &[table, number]);
        Rng::stream(seed, &[0]).shuffle(&mut line_up);
        let can_stratify = self.tables.len() * self.seats * self.seats <= MAX_STRATUM_CELLS;
        let stratum = if can_stratify { table as usize } else { 0 };
        let duplicate = self.duplicate;
        Block { index, table, number_at_table: number, stratum, line_up, seed, duplicate }
    }

    /// Fills the table by going round the agents, from where the last block left off. Their order
    /// is drawn again once all have had the same turns, so that no two always have theirs together.
    fn with_spare_seats(&self, mut agents: LineUp, block: u64) -> LineUp {
        let (round, turn) = (block / agents.len() as u64, block % agents.len() as u64);
        Rng::stream(self.seed, &[u64::MAX, round]).shuffle(&mut agents);
        let first = turn as usize * self.seats % agents.len();
        agents.iter().cycle().skip(first).take(self.seats).copied().collect()
    }
}

impl Block {
    /// The number in `games.csv` of the game with this rotation.
    pub fn game_number(&self, rotation: usize) -> u64 {
        self.index * self.line_up.len() as u64 + rotation as u64 + 1
    }

    /// The entry of the line-up that sits in `seat`.
    #[inline]
    pub fn entry(&self, rotation: usize, seat: Seat) -> usize {
        let (entry, seats) = (seat + rotation, self.line_up.len());
        if entry < seats { entry } else { entry - seats }
    }

    #[inline]
    pub fn agent(&self, rotation: usize, seat: Seat) -> u16 {
        self.line_up[self.entry(rotation, seat)]
    }

    #[inline]
    pub fn chance_seed(&self, rotation: usize) -> u64 {
        derive_seed(self.seed, &[1, if self.duplicate { 0 } else { rotation as u64 }])
    }

    /// 32 bits, which every language's generator accepts.
    #[inline]
    pub fn agent_seed(&self, rotation: usize, seat: Seat) -> u64 {
        derive_seed(self.seed, &[2, (rotation * MAX_SEATS + seat) as u64]) >> 32
    }
}

fn combinations(agents: u16, size: usize) -> Result<Vec<LineUp>> {
    let mut table: LineUp = (0..size as u16).collect();
    let mut tables = vec![table.clone()];
    while let Some(moved) = (0..size).rfind(|&i| table[i] + ((size - i) as u16) < agents) {
        table[moved] += 1;
        (moved + 1..size).for_each(|i| table[i] = table[i - 1] + 1);
        tables.push(table.clone());
        if tables.len() > MAX_TABLES {
            return Err(Error::usage(format!(
                "{agents} agents at {size} seats make more than the limit of {MAX_TABLES} tables: name fewer, or use --format gauntlet"
            )));
        }
    }
    Ok(tables)
}
