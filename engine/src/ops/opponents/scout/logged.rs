//! Games that are read from a tournament's log.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::spec::Spec;
use crate::ops::record::{GameRecord, Step};
use crate::ops::tournament::logged::LoggedGames;
use crate::registry::{AnyGame, Registry};
use crate::scout::{Config, Examples, Watched, WatchedStep};

const MOST_GAMES: u64 = 5000;
/// Reading stops here too, at 400 MB.
const MOST_STEPS: usize = 50_000_000;

pub(super) struct Logged {
    game: AnyGame,
    games: Vec<Watched>,
}

impl Logged {
    /// Reads up to `limit` games of the config's agents, and sets its game and number of games.
    pub fn read(
        games: &Registry,
        folder: &Path,
        limit: Option<u64>,
        config: &mut Config,
    ) -> Result<Self> {
        // The file that the user named stands for the run's.
        let named = Spec::plain(&config.game);
        let rules = named.python_file().map(|_| named.name);
        let log = LoggedGames::open(&games.sealed(rules, "parlor scout".to_owned()), folder)?;
        let (game, asked) = (log.game.clone(), games.open(&config.game)?);
        let has_options = !Spec::plain(&config.game).argument.is_empty();
        let options = |game: &AnyGame| Spec::plain(&game.spec()).argument.to_owned();
        if asked.name() != game.name() || (has_options && options(&asked) != options(&game)) {
            let (folder, game) = (folder.display(), game.spec());
            return Err(Error::usage(format!(
                "the games in {folder} are of {game}: name that game"
            )));
        }
        game.trainable()?;
        let (mut watched, mut known, mut steps) = (Vec::new(), BTreeSet::new(), 0);
        for logged in log {
            let logged = logged?;
            let is_subject: Vec<_> =
                logged.players().map(|it| config.agents.contains(it)).collect();
            if is_subject.contains(&true) {
                watched.push(watch(&game, &logged, &is_subject)?);
                steps += logged.steps.len();
            }
            known.extend(logged.players().cloned());
            if watched.len() as u64 == limit.unwrap_or(MOST_GAMES) || steps > MOST_STEPS {
                break;
            }
        }
        if watched.is_empty() && !known.is_empty() {
            let labels = known.iter().map(String::as_str);
            return Err(Error::unknown("label", &config.agents[0], labels).within(folder.display()));
        }
        // A log goes table by table, and the held-out games should be like the others.
        crate::Rng::new(config.seed).shuffle(&mut watched);
        (config.game, config.games) = (game.spec(), watched.len() as u64);
        config.check().map_err(|error| error.within(folder.display()))?;
        Ok(Self { game, games: watched })
    }

    pub fn examples(&self, encoding: &str, numbers: Range<u64>) -> Result<Vec<Examples>> {
        let games = &self.games[numbers.start as usize..numbers.end as usize];
        Ok(vec![Examples::of(&self.game, encoding, games)?])
    }
}

fn watch(game: &AnyGame, logged: &GameRecord, is_subject: &[bool]) -> Result<Watched> {
    let mut steps = Vec::new();
    logged.replay(game, |_, step, chooser| {
        if let Step::Action { action, .. } = *step {
            let is_imitated = chooser.is_some_and(|seat| is_subject[seat]);
            steps.push(WatchedStep { action, is_imitated });
        }
        Ok(())
    })?;
    let others: Vec<_> = (0..is_subject.len()).filter(|&seat| !is_subject[seat]).collect();
    Ok(Watched { steps, watcher: (others.len() == 1).then(|| others[0]) })
}
