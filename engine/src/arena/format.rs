//! Which agents share a table.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::game::MAX_SEATS;

const MAX_TABLES: usize = 20_000;

/// Agents, by their index in the tournament.
pub(super) type LineUp = ArrayVec<u16, MAX_SEATS>;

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
            .ok_or_else(|| Error::unknown("format", name, all.map(Self::name)))
    }

    /// A table with fewer entries than seats is filled by going round them again.
    pub(super) fn tables(self, agents: u16, seats: usize) -> Result<Vec<LineUp>> {
        let among_copies =
            |other| (0..seats).map(|seat| if seat == 0 { 0 } else { other }).collect();
        match self {
            Self::RoundRobin => combinations(agents, seats.min(agents.into())),
            Self::Gauntlet if seats == 1 => combinations(agents, 1),
            Self::Gauntlet => Ok((1..agents).map(among_copies).collect()),
        }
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
