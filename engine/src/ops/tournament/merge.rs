//! Joining a tournament's shards.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::continuation::spell_out;
use super::{Summary, moves_csv, play::with_way_to_resume, same_play, variants};
use crate::arena::config::Config;
use crate::arena::saved::Saved;
use crate::arena::times::Times;
use crate::arena::{Format, Shard, report};
use crate::base::error::{Error, Result};
use crate::base::{
    job::{self, Job},
    run_folder::RunFolder,
    text::one_line,
};
use crate::registry::{AnyGame, Registry};

/// What to join.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The folder of every shard, in any order.
    pub shards: Vec<PathBuf>,
    /// Joins shards whose agents' files differ: the caller vouches that they play alike.
    pub accept_changes: bool,
    /// The Python file of the run's game. No other is ever run.
    pub rules: Option<String>,
    /// The output folder. By default a new one in `runs/`.
    pub out: Option<PathBuf>,
}

impl Settings {
    /// Joins these `shards` into a new folder in `runs/`.
    pub fn new(shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { shards: shards.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// Writes the files that a single run would have written.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Summary> {
    let mut words: Vec<&dyn AsRef<OsStr>> = vec![&"merge"];
    words.extend(settings.shards.iter().map(|shard| shard as &dyn AsRef<OsStr>));
    let games = &games.reading(settings.rules.as_deref(), &words);
    job.enter(|| {
        let (mut config, shards) = complete_set(games, settings)?;
        let out = RunFolder::locate(settings.out.as_deref(), "merge", false);
        let game = games.open(&config.game)?;
        let plan = config.resolve(&game.inner.outline())?;
        if plan.sprt.is_some() {
            return Err(Error::usage("a run with --sprt has no shards: there is nothing to merge"));
        }
        let _folder = RunFolder::create(&out)?;
        let results = Saved::join(&shards, &plan, &game.inner.referees(&[])?, &out)?.results(&plan);
        config.write(&out)?;
        report::write_all(&out, &results)
            .and_then(|()| Times::read(&shards, &plan).write(&out, &results))
            .and_then(|()| moves_csv::write_if_asked(&config, &game, results.games, &out))
            .map_err(|error| with_way_to_resume(error, &out))?;
        Ok(Summary { results: vec![results], variants: Vec::new(), out: out.clone() })
    })
}

/// The settings that the shards share, and their folders in order.
fn complete_set<'a>(games: &Registry, settings: &'a Settings) -> Result<(Config, Vec<&'a Path>)> {
    let folders = &settings.shards;
    let read = |folder: &Path| {
        let mut config = Config::of_run(folder)?;
        variants::refuse(&config.game, folder)?;
        config.separate_deals &= config.format == Format::Gauntlet;
        Ok::<_, Error>((config.shard.take().unwrap_or(Shard::WHOLE), config))
    };
    let first = folders.first().ok_or_else(|| Error::usage("name the folder of every shard"))?;
    let (Shard { count, .. }, mut common) = read(first)?;
    let mut ordered: Vec<Option<&Path>> = vec![None; count as usize];
    let mut releases = BTreeMap::new();
    for folder in folders {
        let (shard, mut config) = read(folder)?;
        let release = std::mem::replace(&mut config.release, common.release.clone());
        releases.entry(release).or_insert(folder);
        if (&config.game, &config.agents) != (&common.game, &common.agents) {
            spell_out(games, &mut config, &common)?;
            spell_out(games, &mut common, &config)?;
        }
        let disputed = common.fingerprints.join(std::mem::take(&mut config.fingerprints));
        if let Some(file) = disputed.filter(|_| !settings.accept_changes) {
            return Err(Error::usage(format!(
                "{} was played with another {} than the shards before it: play it again, or add --accept-changes if the two play alike",
                folder.display(),
                one_line(&file)
            )));
        }
        config.fingerprints.clone_from(&common.fingerprints);
        if common.kinds.is_empty() {
            common.kinds.clone_from(&config.kinds);
        }
        config.kinds.clone_from(&common.kinds);
        let other_split = (shard.count != count)
            .then(|| format!("it is one of {} instead of {count}", shard.count));
        if let Some(difference) = common.difference(&config).or(other_split) {
            return Err(Error::usage(format!(
                "{} does not match {}: {difference}; merge shards of one tournament",
                folder.display(),
                first.display()
            )));
        }
        if let Some(twin) = ordered[shard.number as usize - 1].replace(folder) {
            return Err(Error::usage(format!(
                "shard {shard} is given twice, as {} and {}: leave out the duplicate",
                twin.display(),
                folder.display()
            )));
        }
    }
    if releases.len() > 1 {
        check_releases_agree(&games.open(&common.game)?, &releases)?;
    }
    match ordered.iter().position(Option::is_none) {
        Some(gap) => Err(Error::usage(format!(
            "shard {}/{count} is missing: name the folders of all {count} shards",
            gap + 1
        ))),
        None => Ok((common, ordered.into_iter().flatten().collect())),
    }
}

/// Refuses unless the agents played in a shard of each other release as they do in this one.
fn check_releases_agree(game: &AnyGame, shards: &BTreeMap<String, &PathBuf>) -> Result<()> {
    for (release, folder) in shards.iter().filter(|shard| shard.0 != env!("CARGO_PKG_VERSION")) {
        let origin = format!("{} is from release {}", folder.display(), one_line(release));
        match same_play::difference_in(game, folder).map_err(|error| error.within(&origin))? {
            Some(difference) => return Err(Error::usage(difference).within(origin)),
            None => job::warn(format!("{origin}, but no agent was found to play differently")),
        }
    }
    Ok(())
}
