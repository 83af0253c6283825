//! From presets, files and flags to one config.

use std::path::Path;

use serde_json::Value;
use toml::{Table, toml};

use super::Settings;
use crate::base::error::{Error, Result};
use crate::base::{files, settings, spec::Spec};
use crate::nn::Model;
use crate::registry::{AnyGame, Registry, presets};
use crate::train::{CONFIG_FILE, Config};

pub(super) struct Resolved {
    pub game: AnyGame,
    pub config: Config,
    pub init: Option<Model>,
}

pub(super) fn resolve(games: &Registry, settings: &Settings, out: &Path) -> Result<Resolved> {
    let stored = settings.resume.then(|| stored_config(out)).transpose()?;
    let file = settings.config.as_deref().map(settings::read).transpose()?;
    let game = games.open(game_name(settings, file.iter().chain(&stored)))?;
    game.learnable()?;

    let mut layers = presets::layers(game.presets, settings.preset.as_deref())?;
    if let Some(stored) = stored {
        // It takes the default preset's place, which may have changed since the run began.
        layers[0] = stored;
    }
    let init = settings.init.as_deref().map(|name| model_of(&game, name)).transpose()?;
    layers.extend(init.as_ref().map(shape_of));
    layers.extend(file);
    let up_to_file = Config::layered(layers.clone());
    for (key, value) in &settings.set {
        layers.push(assignment(key, value)?);
    }
    layers.push(flags(settings)?);
    let config = Config::layered(layers).map_err(|error| match (&settings.config, up_to_file) {
        (Some(path), Err(in_file)) => in_file.within(path.display()),
        _ => error,
    })?;
    Ok(Resolved { game, config, init })
}

fn stored_config(out: &Path) -> Result<Table> {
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

fn model_of(game: &AnyGame, name: &str) -> Result<Model> {
    game.agent(name).map_err(|error| error.within("init"))?;
    let spec = Spec::labelled(name)?;
    if spec.name != "model" {
        return Err(Error::usage(format!("init: {name} has no network: name model:PATH")));
    }
    Model::from_bytes(&files::read_input(Path::new(spec.argument), "model")?)
}

/// The settings that give a network the shape of the one in `model`.
fn shape_of(model: &Model) -> Table {
    let layers = model.network.layers();
    let hidden: Vec<i64> = layers[1..].iter().map(|layer| layer.inputs() as i64).collect();
    let encoding = model.encoding.as_str();
    toml! {
        encoding = encoding
        network.hidden = hidden
    }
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
fn flags(settings: &Settings) -> Result<Table> {
    let Settings { seed, iterations, minutes, backend, .. } = settings;
    let mut layer = Table::new();
    for (key, number) in [("seed", seed), ("iterations", iterations)] {
        if let Some(number) = *number {
            settings::check_range(key, number, 0..=i64::MAX as u64)?;
            layer.insert(key.to_owned(), (number as i64).into());
        }
    }
    layer.extend(minutes.map(|minutes| ("minutes".to_owned(), minutes.into())));
    layer.extend(backend.clone().map(|backend| ("backend".to_owned(), backend.into())));
    Ok(layer)
}
