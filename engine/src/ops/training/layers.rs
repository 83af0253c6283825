//! From presets, files and flags to one config.

use std::path::Path;

use serde_json::{Map, Value};
use toml::Table;

use super::Settings;
use crate::base::error::{Error, Result};
use crate::base::run_folder::{RunKind, stored_run};
use crate::base::{rng, settings, spec::Spec};
use crate::registry::{AnyGame, Registry};
use crate::report::sheet;
use crate::train::{Config, init};

/// No setting lies this deep, in its key or in its value.
pub(crate) const MAX_DEPTH: usize = 8;

/// The game and the config that `settings` give, over the `stored` config of a run that is resumed.
pub(super) fn resolve(
    games: &Registry,
    settings: &Settings,
    stored: Option<Table>,
) -> Result<(AnyGame, Config)> {
    let file = settings.config.as_deref().map(settings::read).transpose()?;
    let named = games.open(game_name(settings, file.iter().chain(&stored)))?;
    let (game, set) = with_options(games, named, &settings.set)?;
    let trainable = game.trainable()?;

    let mut defaults = game.inner.presets().layers(settings.preset.as_deref())?;
    let is_resumed = stored.is_some();
    if let Some(stored) = stored {
        // A run from before there were helpers has none, whatever its preset says today.
        if !stored.contains_key("helper") {
            defaults.iter_mut().for_each(|preset| drop(preset.remove("helper")));
        }
        // It takes the default preset's place, which may have changed since the run began.
        defaults[0] = stored;
    }
    let typed = set.into_iter().map(Ok).chain([flags(settings)]).collect::<Result<Vec<_>>>()?;
    let over = |defaults: &[Table]| {
        let up_to_file = || defaults.iter().chain(&file).cloned();
        let config = Config::layered(up_to_file().chain(typed.clone()));
        config.map_err(|error| match (&settings.config, Config::layered(up_to_file())) {
            (Some(path), Err(in_file)) => in_file.within(path.display()),
            _ => error,
        })
    };
    let mut config = over(&defaults)?;
    if let Some(name) = &config.init {
        // A resumed run has its network, and the file that it came from may be gone.
        let shape = match is_resumed {
            true => {
                let stored = Config::layered([defaults[0].clone()])?;
                let mut shape = init::shape(&stored.encoding, &stored.network.hidden);
                shape.extend(defaults[0].get("helper").map(|it| ("helper".to_owned(), it.clone())));
                shape
            }
            false => init::shape_of(&init::model(trainable, name)?),
        };
        defaults.push(shape);
        config = over(&defaults)?;
    }
    config.game = Some(game.spec());
    let has_seed =
        defaults.iter().chain(&file).chain(&typed).any(|layer| layer.contains_key("seed"));
    config.seed =
        rng::choose_seed(has_seed.then_some(config.seed), has_outside_code(games, &config))?;
    Ok((game, config))
}

/// Whether a bot, or an agent such as a Python function, plays in the run.
pub(super) fn has_outside_code(games: &Registry, config: &Config) -> bool {
    config.opponents().any(|name| games.is_external(name))
}

pub(super) fn stored_config(out: &Path) -> Result<Table> {
    let stored = stored_run(out)?.filter(|(kind, _)| *kind == RunKind::Training);
    stored.map(|(_, config)| config).ok_or_else(|| {
        Error::usage(format!(
            "there is no training run in {}: name one with --out, or leave out --resume",
            out.display()
        ))
    })
}

/// A bare name keeps the options that one of `configs` gives to the same game.
fn game_name<'a>(settings: &'a Settings, mut configs: impl Iterator<Item = &'a Table>) -> &'a str {
    let named = settings.set.get("game").and_then(Value::as_str).unwrap_or(&settings.game);
    let configured = configs.find_map(|config| config.get("game")?.as_str());
    configured.filter(|game| Spec::plain(game).name == named.trim()).unwrap_or(named)
}

/// Gives the game those of the keys that are its options, as `game.goal` or just `goal`. Returns it
/// with a layer for each other key.
fn with_options(
    games: &Registry,
    game: AnyGame,
    set: &Map<String, Value>,
) -> Result<(AnyGame, Vec<Table>)> {
    let (spec, mut changes, mut layers) = (game.spec(), Vec::new(), Vec::new());
    let spec = Spec::plain(&spec);
    for (key, value) in set {
        let layer = assignment(key, value)?;
        let is_option = spec.argument.split(',').any(|pair| pair.starts_with(&format!("{key}=")));
        let bare = (is_option && !Config::has_types_of(&layer)).then_some(&**key);
        match key.strip_prefix("game.").or(bare) {
            Some(option) => changes.push(format!("{option}={}", sheet::as_typed(value))),
            None => layers.push(layer),
        }
    }
    match changes.is_empty() {
        true => Ok((game, layers)),
        false => Ok((games.open(&spec.with_changes(&changes.join(",")))?, layers)),
    }
}

/// The layer that gives `value` to a dotted `key`. One value may stand for a list of one.
fn assignment(key: &str, value: &Value) -> Result<Table> {
    settings::check_range("the number of parts of a key", key.split('.').count(), 1..=MAX_DEPTH)?;
    let value = toml::Value::try_from(value).map_err(|_| {
        Error::usage(format!(
            "{key}: {value} is no value for a setting: give a number, text or list"
        ))
    })?;
    let layer = |value: toml::Value| {
        let mut names = key.rsplit('.').map(|name| name.trim().to_owned());
        let innermost = Table::from_iter(names.next().map(|name| (name, value)));
        names.fold(innermost, |inner, name| Table::from_iter([(name, inner.into())]))
    };
    let (alone, in_list) = (layer(value.clone()), layer(vec![value].into()));
    Ok(if !Config::has_types_of(&alone) && Config::has_types_of(&in_list) {
        in_list
    } else {
        alone
    })
}

/// The layer of the settings that have fields of their own.
pub(super) fn flags(settings: &Settings) -> Result<Table> {
    let Settings { seed, iterations, minutes, move_time, start_time, backend, init, .. } = settings;
    let mut layer = Table::new();
    for (key, number) in [("seed", seed), ("iterations", iterations)] {
        if let Some(number) = *number {
            settings::check_range(key, number, 0..=i64::MAX as u64)?;
            layer.insert(key.to_owned(), (number as i64).into());
        }
    }
    for (key, time) in [("minutes", minutes), ("move_time", move_time), ("start_time", start_time)]
    {
        layer.extend(time.map(|time| (key.to_owned(), time.into())));
    }
    for (key, text) in [("backend", backend), ("init", init)] {
        layer.extend(text.clone().map(|text| (key.to_owned(), text.into())));
    }
    Ok(layer)
}
