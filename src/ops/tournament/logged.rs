//! The games in a run's folder, read back without any agent. Reading takes no lock and writes
//! nothing, so the run may still be going.

use std::path::{Path, PathBuf};

use crate::arena::log::{GAMES_FILE, LogReader};
use crate::arena::moves::{self, Event};
use crate::arena::record::{Record, SeatResult};
use crate::arena::{config, labels};
use crate::base::error::{Error, Result};
use crate::game::{Action, Seat, Turn};
use crate::registry::{AnyGame, AnyMatch, Registry};

/// The games of a tournament, or of a training run's closing gauntlet, in the order of the file.
pub(crate) struct LoggedGames {
    pub game: AnyGame,
    log: LogReader,
    path: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct LoggedGame {
    /// From 1.
    pub number: u64,
    /// By seat.
    pub labels: Vec<String>,
    /// By seat.
    pub seats: Vec<SeatResult>,
    pub events: Vec<Event>,
}

/// One event of a logged game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Chance(Action),
    /// The seat's agent chose this move.
    Chosen(Seat, Action),
    /// A random move in the agent's place: in a random opening, or after its forfeit.
    Random(Seat, Action),
    Forfeit(Seat),
}

impl LoggedGames {
    pub fn open(games: &Registry, folder: &Path) -> Result<Self> {
        let (game, path) = (games.open(&config::game_of_run(folder)?)?, folder.join(GAMES_FILE));
        Ok(Self { log: LogReader::open(&path, game.seats())?, game, path })
    }

    /// Reads on to the game with this `number`.
    pub fn numbered(&mut self, number: u64) -> Result<LoggedGame> {
        let mut last = 0;
        while self.log.advance()? {
            last = self.log.number().ok_or_else(|| self.log.damaged())?;
            if last == number {
                return self.current();
            }
        }
        let advice = match number {
            0 => "games are numbered from 1".to_owned(),
            _ if number < last => "it is in another shard".to_owned(),
            _ => format!("the last is {last}"),
        };
        Err(Error::usage(format!("there is no game {number} in {}: {advice}", self.path.display())))
    }

    fn current(&mut self) -> Result<LoggedGame> {
        let mut record = Record::default();
        self.log.parse(&mut record)?;
        Ok(LoggedGame {
            number: self.log.number().ok_or_else(|| self.log.damaged())?,
            labels: self.log.agents().map(|cell| labels::from_inert(cell).into()).collect(),
            events: moves::decode(&record.moves).ok_or_else(|| self.log.damaged())?,
            seats: record.seats,
        })
    }
}

impl Iterator for LoggedGames {
    type Item = Result<LoggedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.log.advance().and_then(|more| more.then(|| self.current()).transpose()).transpose()
    }
}

impl LoggedGame {
    /// Plays the game again. `visit` sees each step, and the match just before it. Returns the
    /// match as the game left it, which after a forfeit at two seats is not over.
    pub fn walk(
        &self,
        game: &AnyGame,
        mut visit: impl FnMut(&AnyMatch, Step) -> Result<()>,
    ) -> Result<AnyMatch> {
        let refused = || {
            Error::usage(format!(
                "the moves of game {} are not a game of {}: restore games.csv and config.toml",
                self.number,
                game.spec()
            ))
        };
        let (mut current, mut has_forfeited) = (game.start(0)?, vec![false; game.seats()]);
        for &event in &self.events {
            let step = match (event, current.turn()) {
                (Event::Forfeit(seat), _) => {
                    *has_forfeited.get_mut(seat).ok_or_else(refused)? = true;
                    Step::Forfeit(seat)
                }
                (Event::Action(action), Turn::Chance) => Step::Chance(action),
                (Event::Action(action), _) if !current.legal().contains(&action) => {
                    return Err(refused());
                }
                (Event::Action(action), Turn::Seat(seat)) if has_forfeited[seat] => {
                    Step::Random(seat, action)
                }
                (Event::Action(action), Turn::Seat(seat)) => Step::Chosen(seat, action),
                (Event::Action(_), Turn::Over) => return Err(refused()),
            };
            visit(&current, step)?;
            if let Event::Action(action) = event {
                current.play(action).map_err(|_| refused())?;
            }
        }
        let is_walkover = game.seats() == 2 && has_forfeited.contains(&true);
        if is_walkover || current.turn() == Turn::Over { Ok(current) } else { Err(refused()) }
    }

    /// A name for each seat, which tells copies of one agent apart.
    pub fn names(&self) -> Vec<String> {
        let name = |(seat, label): (usize, &String)| {
            let has_copies = self.labels.iter().filter(|&other| other == label).count() > 1;
            if has_copies { format!("{label}@{seat}") } else { label.clone() }
        };
        self.labels.iter().enumerate().map(name).collect()
    }
}
