//! From the settings to a folder, and the run or runs in it.

use std::path::Path;

use super::continuation::Stored;
use super::single::Run;
use super::{Settings, Summary, entrants, variants};
use crate::arena::config::{CONFIG_FILE, Config};
use crate::base::error::{Error, Result};
use crate::base::{job::Job, run_folder::RunFolder, spec::Spec};
use crate::registry::Registry;

/// Plays a tournament, and writes its CSVs and `report.html`. A cancelled job keeps the games and
/// the standings so far, and `resume` plays the rest.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    let from_file = settings.config.as_deref().map(Config::read).transpose()?;
    let game = settings.game.as_deref().or(from_file.as_ref().map(|config| config.game.as_str()));
    let (name, continues) =
        (Spec::plain(game.unwrap_or("")).name, settings.resume || settings.extend);
    if name.is_empty() && !(continues && settings.out.is_some()) {
        return Err(Error::usage(match continues {
            true => "name the run to resume or extend, with --out DIR".to_owned(),
            false => format!("name a game: one of {}", games.names().join(", ")),
        }));
    }
    let stem =
        if variants::are_named(name) { "tournament".into() } else { format!("tournament-{name}") };
    let out = RunFolder::locate(settings.out.as_deref(), &stem, continues);
    let stored = match continues {
        // A run that was killed before it had stored its settings can only begin again.
        true if settings.resume && !name.is_empty() && RunFolder::is_unstarted(&out) => None,
        true => Some(Stored::open(&out, settings.extend)?),
        false => None,
    };
    let base = from_file.or_else(|| stored.as_ref().map(|stored| stored.config.clone()));
    let mut config = settings.laid_over(base.unwrap_or_default())?;
    config.release = env!("CARGO_PKG_VERSION").to_owned();
    let was_stored = out.join(CONFIG_FILE).exists();
    let summary = job.run(|| {
        if variants::are_named(&config.game) {
            return variants::run(games, config, &out, stored);
        }
        let game = games.open(&config.game)?;
        entrants::fill(&mut config, std::slice::from_ref(&game))?;
        let results = Run::prepare(games, game, config, &out, stored)?.play()?;
        Ok(Summary { results: vec![results], variants: Vec::new(), out: out.clone() })
    });
    let is_ours = (continues || !was_stored) && out.join(CONFIG_FILE).exists();
    summary.map_err(|error| if is_ours { with_way_to_resume(error, &out) } else { error })
}

pub(super) fn with_way_to_resume(error: Error, folder: &Path) -> Error {
    let folder = folder.to_string_lossy();
    let command = format!("parlor tournament --resume --out {}", shell_words::quote(&folder));
    match error {
        Error::Interrupted(cause) => {
            Error::Interrupted(format!("{cause}; continue with: {command}"))
        }
        Error::Failure(cause) => Error::Failure(format!("{cause}; once that is mended: {command}")),
        usage => usage,
    }
}
