//! From presets, files and flags to one config.

use std::path::Path;

use serde_json::Value;
use toml::Table;

use super::Settings;
use crate::base::error::{Error, Result};
use crate::base::{settings, spec::Spec};
use crate::registry::{AnyGame, Registry, presets};
use crate::train::{CONFIG_FILE, Config, init};

/// The game and the config that `settings` give, over the `stored` config of a run that is resumed.
pub(super) fn resolve(
    games: &Registry,
    settings: &Settings,
    stored: Option<Table>,
) -> Result<(AnyGame, Config)> {
    let file = settings.config.as_deref().map(settings::read).transpose()?;
    let game = games.open(game_name(settings, file.iter().chain(&stored)))?;
    let learnable = game.learnable()?;

    let mut defaults = presets::layers(game.presets, settings.preset.as_deref())?;
    let has_preset = stored.is_none() || settings.preset.is_some();
    if let Some(stored) = stored {
        // It takes the default preset's place, which may have changed since the run began.
        defaults[0] = stored;
    }
    let set = settings.set.iter().map(|(key, value)| assignment(key, value));
    let typed = set.chain([flags(settings)]).collect::<Result<Vec<_>>>()?;
    let over = |defaults: &[Table]| {
        let up_to_file = || defaults.iter().chain(&file).cloned();
        let config = Config::layered(up_to_file().chain(typed.clone()));
        config.map_err(|error| match (&settings.config, Config::layered(up_to_file())) {
            (Some(path), Err(in_file)) => in_file.within(path.display()),
            _ => error,
        })
    };
    let mut config = over(&defaults)?;
    if let Some(name) = config.init.as_deref().filter(|_| has_preset) {
        defaults.push(init::shape_of(&init::model(learnable, name)?));
        config = over(&defaults)?;
    }
    Ok((game, config))
}

pub(super) fn stored_config(out: &Path) -> Result<Table> {
    let path = out.join(CONFIG_FILE);
    let stored = path.exists().then(|| settings::read(&path)).transpose()?;
    stored.filter(|config| config.contains_key("learner")).ok_or_else(|| {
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

/// The layer that gives `value` to a dotted `key`. One value may stand for a list of one.
fn assignment(key: &str, value: &Value) -> Result<Table> {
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
    let is_valid = |layer: &Table| Config::layered([layer.clone()]).is_ok();
    let (alone, in_list) = (layer(value.clone()), layer(vec![value].into()));
    Ok(if !is_valid(&alone) && is_valid(&in_list) { in_list } else { alone })
}

/// The layer of the settings that have fields of their own.
pub(super) fn flags(settings: &Settings) -> Result<Table> {
    let Settings { seed, iterations, minutes, backend, init, .. } = settings;
    let mut layer = Table::new();
    for (key, number) in [("seed", seed), ("iterations", iterations)] {
        if let Some(number) = *number {
            settings::check_range(key, number, 0..=i64::MAX as u64)?;
            layer.insert(key.to_owned(), (number as i64).into());
        }
    }
    layer.extend(minutes.map(|minutes| ("minutes".to_owned(), minutes.into())));
    for (key, text) in [("backend", backend), ("init", init)] {
        layer.extend(text.clone().map(|text| (key.to_owned(), text.into())));
    }
    Ok(layer)
}
