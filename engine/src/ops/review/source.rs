//! The games to review: those of a run's log, or the one that a person played.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::{files::Fingerprint, job};
use crate::game::Seat;
use crate::ops::record::{self, GameRecord, PERSON};
use crate::ops::tournament::logged::LoggedGames;
use crate::registry::{AnyGame, Registry};

/// Keeps the judgements of very long games within about a gigabyte.
const MAX_MOVES: usize = 1_000_000;

pub(super) struct Source {
    pub game: AnyGame,
    /// At least one, in the order of their agents.
    pub cases: Vec<Case>,
}

/// One seat's part in one game.
pub(super) struct Case {
    pub number: u64,
    pub agent: String,
    pub seat: Seat,
    pub record: Arc<GameRecord>,
}

impl Source {
    /// Up to `most` games of `agent`, or of each player that is reviewed by default.
    pub fn read(games: &Registry, folder: &Path, agent: Option<&str>, most: u64) -> Result<Self> {
        let (record, is_played) =
            (folder.join(record::FILE), folder.join("transcript.txt").exists());
        let mut source = match (record.exists(), is_played) {
            (true, _) => Self::of_played(games, &Arc::new(GameRecord::read(&record)?), agent)?,
            (false, true) => {
                return Err(Error::usage(format!(
                    "{} has a transcript but no {}, which holds the moves: play the game again with its --seed",
                    folder.display(),
                    record::FILE
                )));
            }
            (false, false) => Self::of_log(|| LoggedGames::open(games, folder), agent, most)?,
        };
        source.cases.sort_by(|a, b| a.agent.cmp(&b.agent));
        match source.cases.is_empty() {
            true => Err(Error::usage(format!("{} holds no game to review yet", folder.display()))),
            false => Ok(source),
        }
    }

    fn of_played(games: &Registry, played: &Arc<GameRecord>, agent: Option<&str>) -> Result<Self> {
        let game = games.open_stored(&played.game)?;
        if played.seats.len() != game.seats() {
            return Err(Error::usage(format!(
                "the seats in {} do not fit {}: restore it",
                record::FILE,
                played.game
            )));
        }
        let seats = played.seats.iter().enumerate().filter(|(_, seated)| match agent {
            Some(name) => seated.name == name,
            None => seated.player == PERSON,
        });
        let cases: Vec<Case> = seats
            .map(|(seat, seated)| Case {
                number: 1,
                agent: seated.name.clone(),
                seat,
                record: played.clone(),
            })
            .collect();
        match agent {
            Some(name) if cases.is_empty() => Err(Error::unknown("player", name, played.names())),
            _ => Ok(Self { game, cases }),
        }
    }

    /// Reads the log twice: to see who met whom, and for each table's share of the games.
    fn of_log(
        open: impl Fn() -> Result<LoggedGames>,
        agent: Option<&str>,
        most: u64,
    ) -> Result<Self> {
        let mut counts = BTreeMap::<String, BTreeMap<Table, u64>>::new();
        open()?.next_with(|labels| {
            let table = table(labels);
            for label in labels {
                *counts.entry(label.clone()).or_default().entry(table.clone()).or_default() += 1;
            }
            job::cancelled()
        })?;
        if let Some(label) = agent.filter(|it| !counts.is_empty() && !counts.contains_key(*it)) {
            return Err(Error::unknown("agent", label, counts.keys()));
        }
        counts.retain(|label, _| agent.is_none_or(|agent| agent == label));
        counts.values_mut().for_each(|tables| share_out(tables, most));

        let (mut log, mut cases, mut moves) = (open()?, Vec::new(), 0);
        let wanted: u64 = counts.values().flat_map(BTreeMap::values).sum();
        while (cases.len() as u64) < wanted {
            job::check()?;
            let mut seats = Vec::new();
            let logged = log.next_with(|labels| {
                let table = table(labels);
                for (seat, label) in labels.iter().enumerate() {
                    let left = counts.get_mut(label).and_then(|tables| tables.get_mut(&table));
                    if let Some(left) = left.filter(|left| **left > 0) {
                        *left -= 1;
                        seats.push((seat, label.clone()));
                    }
                }
                !seats.is_empty()
            })?;
            let Some(record) = logged.map(Arc::new) else { break };
            moves += seats.len() * record.steps.len() / log.game.seats();
            if moves > MAX_MOVES {
                return Err(Error::usage(format!(
                    "these games have more than the limit of {MAX_MOVES} moves to judge: lower --games, or name one --agent"
                )));
            }
            let case =
                |(seat, agent)| Case { number: record.number, agent, seat, record: record.clone() };
            cases.extend(seats.into_iter().map(case));
        }
        Ok(Self { game: log.game, cases })
    }
}

/// The labels that meet in a game, whatever their seats.
type Table = BTreeSet<String>;

fn table(labels: &[String]) -> Table {
    labels.iter().cloned().collect()
}

/// Cuts the tables' numbers of games down to `most` in all, as evenly as can be.
fn share_out(tables: &mut BTreeMap<Table, u64>, most: u64) {
    let mut order: Vec<_> = tables.iter_mut().collect();
    // In the order of their names, the tables that get none would all have the same opponents.
    order.sort_by_cached_key(|(table, games)| {
        (**games, Fingerprint::of(format!("{table:?}").as_bytes()))
    });
    let (mut left, count) = (most, order.len() as u64);
    for (done, (_, games)) in (0..).zip(order) {
        *games = left.div_ceil(count - done).min(*games);
        left -= *games;
    }
}
