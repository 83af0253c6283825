//! The games in a run's folder, read back without any agent. Reading takes no lock and writes
//! nothing, so the run may still be going.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::variants;
use crate::arena::config::{self, Config};
use crate::arena::log::{GAMES_FILE, LogReader};
use crate::arena::moves::{self, Event};
use crate::arena::record::{Record, SeatResult};
use crate::arena::{report, saved::Saved};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::game::{Action, Seat, Turn};
use crate::registry::{AnyGame, AnyMatch, Registry};

/// The games of a tournament, or of a training run's closing gauntlet, in the order of the file.
pub(crate) struct LoggedGames {
    pub game: AnyGame,
    log: LogReader,
    path: PathBuf,
    opening_moves: u64,
    /// The numbers of the games that were handed out.
    read: HashSet<u64>,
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
    pub opening_moves: u64,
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

/// The `report.html` of the games that the tournament in `folder` has logged so far.
pub(crate) fn report_so_far(games: &Registry, folder: &Path) -> Result<String> {
    let mut config = Config::of_run(folder)?;
    if variants::are_named(&config.game) {
        return files::read_text(&folder.join("report.html"), "report");
    }
    let game = games.open(&config.game)?;
    let plan = config.resolve(&game.hosted.outline())?;
    let saved = Saved::read(folder, &plan, &game.hosted.referees(&[])?)?;
    Ok(report::page(&saved.results(&plan)).into_html())
}

impl LoggedGames {
    pub fn open(games: &Registry, folder: &Path) -> Result<Self> {
        let spec = config::game_of_run(folder)?;
        variants::refuse(&spec, folder)?;
        Self::of(games.open(&spec)?, folder)
    }

    pub(super) fn of(game: AnyGame, folder: &Path) -> Result<Self> {
        let path = folder.join(GAMES_FILE);
        let log = LogReader::open(&path, 0, game.seats(), &game.hosted.referees(&[])?)?;
        // A closing gauntlet has no tournament's config, and no random opening.
        let opening_moves = Config::of_run(folder).map_or(0, |config| config.opening_moves);
        Ok(Self { game, log, path, opening_moves, read: HashSet::new() })
    }

    /// Reads on to the game with this `number`.
    pub fn numbered(&mut self, number: u64) -> Result<LoggedGame> {
        let mut last = 0;
        while self.log.advance()? {
            let current = self.log.number()?;
            if current == number {
                return self.current();
            }
            last = last.max(current);
        }
        let advice = match number {
            0 => "games are numbered from 1".to_owned(),
            _ if number < last => "it is in another shard, or yet to be played".to_owned(),
            _ => format!("the last is {last}"),
        };
        Err(Error::usage(format!("there is no game {number} in {}: {advice}", self.path.display())))
    }

    /// Reads on to a game whose labels are `wanted`.
    pub(super) fn next_with(
        &mut self,
        wanted: impl Fn(&[String]) -> bool,
    ) -> Result<Option<LoggedGame>> {
        while self.log.advance()? {
            if wanted(&self.log.agents()?) {
                return self.current().map(Some);
            }
        }
        Ok(None)
    }

    fn current(&mut self) -> Result<LoggedGame> {
        let (number, mut record) = (self.log.number()?, Record::default());
        if !self.read.insert(number) {
            return Err(self.log.refusal(format!("it repeats game {number}")));
        }
        self.log.read(None, &mut record)?;
        Ok(LoggedGame {
            number,
            labels: self.log.agents()?,
            events: moves::events(&record.moves).flatten().collect(),
            seats: record.seats,
            opening_moves: self.opening_moves,
        })
    }
}

impl Iterator for LoggedGames {
    type Item = Result<LoggedGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|_| true).transpose()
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
        let (mut current, mut decisions) = (game.start(0)?, 0);
        let mut has_forfeited = vec![false; game.seats()];
        for &event in &self.events {
            let step = match (event, current.turn()) {
                (Event::Forfeit(seat), _) => {
                    has_forfeited[seat] = true;
                    Step::Forfeit(seat)
                }
                (Event::Action(action), Turn::Seat(seat)) => {
                    decisions += 1;
                    match has_forfeited[seat] || decisions <= self.opening_moves {
                        true => Step::Random(seat, action),
                        false => Step::Chosen(seat, action),
                    }
                }
                (Event::Action(action), _) => Step::Chance(action),
            };
            visit(&current, step)?;
            if let Event::Action(action) = event {
                current.play(action)?;
            }
        }
        Ok(current)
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
