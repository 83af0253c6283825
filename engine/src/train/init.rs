//! Starting a run from the network of an agent, which the config names as `init`.

use toml::{Table, toml};

use super::config::HelperSetting;
use super::{Config, DynTrainable};
use crate::base::error::{Error, Result};
use crate::nn::Model;

/// The model that the agent called `name` plays.
pub(crate) fn model(game: &dyn DynTrainable, name: &str) -> Result<Model> {
    let file = game.model_file(name).map_err(|error| error.within("init"))?.ok_or_else(|| {
        Error::usage(format!("init: '{name}' is not a network: name learned, or model:PATH"))
    })?;
    Model::from_bytes(&file)
}

/// The settings that give a network the shape of the one in `model`, and its helper if it has one.
pub(crate) fn shape_of(model: &Model) -> Table {
    let mut settings = shape(&model.encoding, &hidden_widths(model));
    settings.extend(model.helper.iter().map(|it| ("helper".to_owned(), HelperSetting::with(it))));
    settings
}

/// The settings for a network with this encoding and these hidden layers.
pub(crate) fn shape(encoding: &str, hidden: &[usize]) -> Table {
    let hidden: Vec<i64> = hidden.iter().map(|&width| width as i64).collect();
    toml! {
        encoding = encoding
        network.hidden = hidden
    }
}

/// The model that gives a run its first weights, if `config` names one.
pub(crate) fn first_model(game: &dyn DynTrainable, config: &Config) -> Result<Option<Model>> {
    let Some(name) = &config.init else { return Ok(None) };
    let model = model(game, name)?;
    let (encoding, hidden) = (&model.encoding, hidden_widths(&model));
    if config.encoding != *encoding || config.network.hidden != hidden {
        return Err(Error::usage(format!(
            "init: '{name}' has encoding = \"{encoding}\" and network.hidden = {hidden:?}: give those values, or leave both settings out"
        )));
    }
    Ok(Some(model))
}

fn hidden_widths(model: &Model) -> Vec<usize> {
    model.network.layers()[1..].iter().map(|layer| layer.inputs()).collect()
}
