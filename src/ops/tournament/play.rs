//! Playing a tournament into its folder.

use std::path::Path;

use super::{Settings, Summary, entrants};
use crate::arena::config::Config;
use crate::arena::saved::Saved;
use crate::arena::{report, runner};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Job};
use crate::base::{run_folder::RunFolder, spec::Spec};
use crate::registry::Registry;

/// Plays a tournament, and writes its CSVs and `report.html`. A cancelled job keeps the games so
/// far, and `resume` plays the rest.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    let from_file = settings.config.as_deref().map(Config::read).transpose()?;
    let game = settings.game.as_deref().or(from_file.as_ref().map(|config| config.game.as_str()));
    let name = Spec::plain(game.unwrap_or("")).name;
    if name.is_empty() && !(settings.resume && settings.out.is_some()) {
        return Err(Error::usage(match settings.resume {
            true => "name the run to resume, with --out DIR".to_owned(),
            false => format!("name a game: one of {}", games.names().join(", ")),
        }));
    }
    let stem = format!("tournament-{name}");
    let path = RunFolder::locate(settings.out.as_deref(), &stem, settings.resume);
    let earlier = match settings.resume {
        true => Some((RunFolder::reopen(&path)?, Config::of_run(&path)?)),
        false => None,
    };
    let base = from_file.or_else(|| earlier.as_ref().map(|(_, config)| config.clone()));
    let mut config = settings.laid_over(base.unwrap_or_default())?;
    job.run(|| {
        let game = games.open(&config.game)?;
        config.release = env!("CARGO_PKG_VERSION").to_owned();
        config.game = game.spec();
        entrants::label(&mut config, &game)?;
        let plan = config.resolve(&game.hosted.outline())?;
        let recorded = config.fingerprints.clone();
        let agents = entrants::build(&mut config, &game, &path)?;
        let (_folder, saved) = match earlier {
            Some((folder, earlier)) => {
                if let Some(difference) = earlier.difference(&config) {
                    return Err(Error::usage(format!(
                        "cannot resume {}: {difference}; restore it, or start a new run",
                        path.display()
                    )));
                }
                (folder, Saved::read(&path, &plan)?)
            }
            None => {
                for (name, now) in &config.fingerprints {
                    if recorded.get(name).is_some_and(|then| then != now) {
                        job::warn(format!("{name} has changed since the config's run"));
                    }
                }
                let folder = RunFolder::create(&path)?;
                config.write(&path)?;
                (folder, Saved::nothing(&plan))
            }
        };
        let factories: Vec<_> = agents.iter().map(|agent| agent.factory.clone()).collect();
        let results = runner::into_folder(&*game.hosted.venue(&factories)?, &plan, &path, saved)
            .and_then(|results| report::write(&path, &results).map(|()| results))
            .map_err(|error| with_way_to_resume(error, &path))?;
        Ok(Summary { results: vec![results], out: path.clone() })
    })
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
