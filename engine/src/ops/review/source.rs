//! The games to review: those of a run's log, or the one that a person played.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::job;
use crate::game::Seat;
use crate::ops::record::{self, GameRecord, PERSON};
use crate::ops::tournament::logged::LoggedGames;
use crate::registry::{AnyGame, Registry};

/// Keeps the judgements of very long games within about a gigabyte.
const MAX_MOVES: usize = 1_000_000;

pub(super) struct Source {
    pub game: AnyGame,
    /// At least one.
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
        let source = match (record.exists(), is_played) {
            (true, _) => Self::of_played(games, &Arc::new(GameRecord::read(&record)?), agent)?,
            (false, true) => {
                return Err(Error::usage(format!(
                    "{} has a transcript but no {}, which holds the moves: play the game again with its --seed",
                    folder.display(),
                    record::FILE
                )));
            }
            (false, false) => Self::of_log(LoggedGames::open(games, folder)?, agent, most)?,
        };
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

    fn of_log(mut log: LoggedGames, agent: Option<&str>, most: u64) -> Result<Self> {
        let (game, mut counts, mut cases) =
            (log.game.clone(), BTreeMap::<String, u64>::new(), Vec::new());
        let mut moves = 0;
        while let Some(logged) = log.next().transpose()?.map(Arc::new) {
            job::check()?;
            for (seat, label) in logged.players().enumerate() {
                let count = counts.entry(label.clone()).or_default();
                if *count < most && agent.is_none_or(|agent| agent == label) {
                    *count += 1;
                    moves += logged.steps.len() / game.seats();
                    if moves > MAX_MOVES {
                        return Err(Error::usage(format!(
                            "these games have more than the limit of {MAX_MOVES} moves to judge: lower --games, or name one --agent"
                        )));
                    }
                    let (number, record) = (logged.number, logged.clone());
                    cases.push(Case { number, agent: label.clone(), seat, record });
                }
            }
            if agent.is_some() && cases.len() as u64 == most {
                break;
            }
        }
        match agent {
            Some(label) if !counts.is_empty() && cases.is_empty() => {
                Err(Error::unknown("agent", label, counts.keys()))
            }
            _ => Ok(Self { game, cases }),
        }
    }
}
