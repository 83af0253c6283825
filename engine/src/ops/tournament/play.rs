//! From the settings to a folder, and the run or runs in it.

use std::path::Path;

use super::continuation::Stored;
use super::single::PreparedRun;
use super::{Settings, Summary, dealing, entrants, field, variants};
use crate::arena::config::Config;
use crate::base::error::{Error, Result};
use crate::base::job::{self, Job};
use crate::base::run_folder::CONFIG_FILE;
use crate::base::trust::{self, Consent};
use crate::base::{fingerprints::Fingerprints, run_folder::RunFolder, spec::Spec};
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
    // A run that was killed before it had stored its settings can only begin again.
    let is_unstarted = settings.resume && !name.is_empty() && RunFolder::is_unstarted(&out);
    let read_config = || std::fs::read(out.join(CONFIG_FILE)).ok();
    let before = read_config();
    let summary = job.run(|| {
        let open = || Stored::open(&out, settings.extend, settings.accept_changes);
        let stored = (continues && !is_unstarted).then(open).transpose()?;
        let mut config = configure(games, settings, from_file.as_ref(), stored.as_ref())?;
        if variants::are_named(&config.game) {
            return variants::run(games, config, &out, stored, settings.accept_changes);
        }
        let game = games.open(&config.game)?;
        field::fill(games, &mut config, std::slice::from_ref(&game))?;
        let results = PreparedRun::prepare(games, game, config, &out, stored)?.play()?;
        Ok(Summary { results: vec![results], variants: Vec::new(), out: out.clone() })
    });
    summary.map_err(|error| match read_config() {
        now if now != before => with_way_to_resume(error, &out),
        // A resume would not know of an extension that was never recorded.
        Some(_) if settings.extend => with_advice(error, "the same command"),
        Some(_) if continues => with_way_to_resume(error, &out),
        _ => error,
    })
}

/// The run that is asked for. No bot has been started, and the user has agreed to every one.
fn configure(
    games: &Registry,
    settings: &Settings,
    from_file: Option<&Config>,
    stored: Option<&Stored>,
) -> Result<Config> {
    let stored = stored.map(|stored| &stored.config);
    let mut config = settings.laid_over(from_file.or(stored).cloned().unwrap_or_default())?;
    config.release = env!("CARGO_PKG_VERSION").to_owned();
    let repeated = from_file.filter(|file| !file.release.is_empty());
    let is_own_file =
        repeated.is_none() && settings.config.as_deref().is_some_and(|it| !trust::is_of_a_run(it));
    let mut typed = match is_own_file || !settings.agents.is_empty() {
        true => config.agents.clone(),
        false => entrants::expanded(&settings.add, settings.expand)?.agents,
    };
    let rules = variants::code(&config.game)?;
    if is_own_file || settings.game.is_some() {
        typed.extend_from_slice(&rules);
    }
    let Settings { trust, accept_changes, .. } = *settings;
    Consent { typed: &typed, trust, accept_changes }.admit(config.agents.iter().chain(&rules))?;
    dealing::settle(games, settings, &mut config, stored.or(repeated))?;

    config.fingerprints = match stored {
        // What else its bots name by now, they have written.
        Some(stored) if stored.one_way_seeds == Some(true) => {
            let mut files = stored.fingerprints.renewed()?;
            files.join(Fingerprints::of(config.agents.iter().skip(stored.agents.len()))?);
            files
        }
        _ => Fingerprints::of(config.agents.iter().chain(&rules))?,
    };
    let mut recorded = repeated.map(|file| file.fingerprints.clone()).unwrap_or_default();
    if let Some(file) = recorded.join(config.fingerprints.clone()) {
        job::warn(format!("{file} has changed since the config's run"));
    }
    Ok(config)
}

pub(super) fn with_way_to_resume(error: Error, folder: &Path) -> Error {
    let folder = folder.to_string_lossy();
    with_advice(error, &format!("parlor tournament --resume --out {}", shell_words::quote(&folder)))
}

fn with_advice(error: Error, command: &str) -> Error {
    match error {
        Error::Interrupted(cause) => {
            Error::Interrupted(format!("{cause}; continue with: {command}"))
        }
        Error::Failure(cause) => Error::Failure(format!("{cause}; once that is mended: {command}")),
        usage => usage,
    }
}
