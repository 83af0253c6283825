//! A tournament for each variant that the braces in a game's name stand for.

use std::path::Path;

use super::continuation::Stored;
use super::single::PreparedRun;
use super::{Summary, braces, dealing, field};
use crate::arena::comparison::{Comparison, Variant};
use crate::arena::{config::Config, labels};
use crate::base::error::{Error, Result};
use crate::base::{
    job,
    run_folder::{RunFolder, Underway, subfolder},
    spec::Spec,
};
use crate::registry::Registry;

const MAX_VARIANTS: usize = 100;
/// Over all variants, since their results are in memory together.
const MAX_TABLES: usize = 100_000;

pub(super) fn are_named(game: &str) -> bool {
    braces::expand(game, 1).is_err()
}

/// The files of the game or its variants, as [`Spec::code`] names them.
pub(super) fn code(game: &str) -> Result<Vec<String>> {
    let variants = braces::expand(game, MAX_VARIANTS)?;
    Ok(variants.iter().filter_map(|variant| Spec::plain(&variant.text).code()).collect())
}

/// For what takes the games of one tournament.
pub(super) fn refuse(game: &str, folder: &Path) -> Result<()> {
    if !are_named(game) {
        return Ok(());
    }
    Err(Error::usage(format!(
        "{} compares variants of a game: name one of the folders in it",
        folder.display()
    )))
}

/// The config in `out` is the whole request, with braces. Each variant's folder is a run like any.
pub(super) fn run(
    games: &Registry,
    mut config: Config,
    out: &Path,
    stored: Option<Stored>,
    accept_changes: bool,
) -> Result<Summary> {
    if config.shard.is_some() {
        return Err(Error::usage("variants cannot be sharded: shard each one by itself"));
    }
    let choices = braces::expand(&config.game, MAX_VARIANTS)?.into_iter().enumerate();
    let variants: Vec<Variant> = choices
        .map(|(index, choice)| Variant {
            folder: folder_name(index, &choice.text),
            name: choice.text,
        })
        .collect();
    let opened = variants.iter().map(|x| games.open(&x.name)).collect::<Result<Vec<_>>>()?;
    // Variants of one game are compared with one field, but different games have little in common.
    config.usual_fields |=
        config.agents.is_empty() && opened.iter().any(|game| game.name() != opened[0].name());
    if !config.usual_fields {
        field::fill(games, &mut config, &opened)?;
        config.games = Some(config.games_per_table());
    }
    stored.iter().for_each(|stored| stored.hand_down(&mut config));
    config.labels = labels::distinct(&config.labels);
    if let Some(stored) = &stored {
        stored.check(&config)?;
        stored.record_growth(&mut config);
    }

    // Every variant is checked before any is played.
    let mut runs = Vec::new();
    for (index, (variant, game)) in variants.iter().zip(opened).enumerate() {
        let path = subfolder(out, &variant.folder)?;
        let is_begun = stored.is_some() && path.exists() && !RunFolder::is_unstarted(&path);
        // An extension that was stopped has not reached every variant.
        let earlier = is_begun.then(|| Stored::open(&path, true, accept_changes)).transpose()?;
        let mut own = dealing::of_variant(&config, index);
        if config.usual_fields {
            field::join_own(games, &mut own, &game, earlier.as_ref().map(|run| &run.config))?;
        }
        let run = PreparedRun::prepare(games, game, own, &path, earlier);
        runs.push(run.map_err(|error| error.within(&variant.name))?);
        if runs.iter().map(PreparedRun::tables).sum::<usize>() > MAX_TABLES {
            return Err(Error::usage(format!(
                "the variants have more than the limit of {MAX_TABLES} tables in all: name fewer variants or agents"
            )));
        }
    }
    let _held = stored.map_or_else(|| RunFolder::create(out), |stored| Ok(stored.folder))?;
    config.write(out)?;
    Underway::post(out, "playing", None);
    let mut results = Vec::new();
    for (run, variant) in runs.into_iter().zip(&variants) {
        job::note(format!("{} ({} of {})", variant.name, results.len() + 1, variants.len()));
        results.push(run.play().map_err(|error| error.within(&variant.name))?);
        Comparison { variants: &variants, results: &results }.write(&config.game, out)?;
    }
    Underway::clear(out);
    Ok(Summary { results, variants, out: out.to_owned() })
}

pub(crate) fn folder_name(index: usize, variant: &str) -> String {
    let words = variant.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = format!("{}-{}", index + 1, words.collect::<Vec<_>>().join("-"));
    name.truncate(60);
    name
}
