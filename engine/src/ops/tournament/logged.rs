//! The games in a run's folder, read back without any agent. Reading takes no lock and writes
//! nothing, so the run may still be going.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::variants;
use crate::arena::config::{self, Config};
use crate::arena::log::{GAMES_FILE, LogReader};
use crate::arena::moves::{self, Event};
use crate::arena::record::Record;
use crate::arena::{report, saved::Saved};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::ops::record::{GameRecord, Seated, Step};
use crate::registry::{AnyGame, Registry};

/// The games of a tournament, or of a training run's closing gauntlet, in the order of the file.
pub(crate) struct LoggedGames {
    pub game: AnyGame,
    spec: String,
    log: LogReader,
    path: PathBuf,
    opening_moves: u64,
    /// The numbers of the games that were handed out.
    read: HashSet<u64>,
}

/// The `report.html` of the games that the tournament in `folder` has logged so far.
pub(crate) fn report_so_far(games: &Registry, folder: &Path) -> Result<String> {
    let mut config = Config::of_run(folder)?;
    if variants::are_named(&config.game) {
        return files::read_text(&folder.join("report.html"), "report");
    }
    let game = games.open_stored(&config.game)?;
    let plan = config.resolve(&game.inner.outline())?;
    let saved = Saved::read(folder, &plan, &game.inner.referees(&[])?)?;
    Ok(report::page(&saved.results(&plan)).into_html())
}

impl LoggedGames {
    pub fn open(games: &Registry, folder: &Path) -> Result<Self> {
        let spec = config::game_of_run(folder)?;
        variants::refuse(&spec, folder)?;
        if let Ok(config) = Config::of_run(folder) {
            games.compare_rules(&spec, &config.fingerprints)?;
        }
        Self::of(games.open_stored(&spec)?, folder)
    }

    pub(super) fn of(game: AnyGame, folder: &Path) -> Result<Self> {
        let path = folder.join(GAMES_FILE);
        let log = LogReader::open(&path, 0, game.seats(), &game.inner.referees(&[])?)?;
        // A closing gauntlet has no tournament's config, and no random opening.
        let opening_moves = Config::of_run(folder).map_or(0, |config| config.opening_moves);
        Ok(Self { spec: game.spec(), game, log, path, opening_moves, read: HashSet::new() })
    }

    /// Reads on to the game with this `number`.
    pub fn numbered(&mut self, number: u64) -> Result<GameRecord> {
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
    pub fn next_with(
        &mut self,
        mut wanted: impl FnMut(&[String]) -> bool,
    ) -> Result<Option<GameRecord>> {
        while self.log.advance()? {
            if wanted(&self.log.agents()?) {
                return self.current().map(Some);
            }
        }
        Ok(None)
    }

    fn current(&mut self) -> Result<GameRecord> {
        let (number, mut record) = (self.log.number()?, Record::default());
        if !self.read.insert(number) {
            return Err(self.log.refusal(format!("it repeats game {number}")));
        }
        self.log.read(None, &mut record)?;
        let step = |event| match event {
            Event::Action(action) => Step::Action { action, belief: None },
            Event::Forfeit(seat) => {
                let reason = record.seats[seat].forfeit.clone().unwrap_or_default();
                Step::Forfeit { seat, reason }
            }
        };
        let mut logged = GameRecord::new(self.spec.clone(), 0, seated(&self.log.agents()?));
        logged.steps = moves::events(&record.moves).flatten().map(step).collect();
        (logged.number, logged.opening_moves) = (number, self.opening_moves);
        logged.results = record.seats;
        Ok(logged)
    }
}

impl Iterator for LoggedGames {
    type Item = Result<GameRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(|_| true).transpose()
    }
}

/// Names the seats so that copies of one agent can be told apart.
pub(crate) fn seated(labels: &[String]) -> Vec<Seated> {
    let seated = |(seat, label): (usize, &String)| {
        let has_copies = labels.iter().filter(|&other| other == label).count() > 1;
        let name = if has_copies { format!("{label}@{seat}") } else { label.clone() };
        Seated { name, player: label.clone() }
    };
    labels.iter().enumerate().map(seated).collect()
}
