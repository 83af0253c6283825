//! Whether the user has agreed to the commands in a config.

use std::path::Path;

use serde_json::{Map, Value};

use super::Settings;
use crate::base::trust::{self, Consent};
use crate::base::{error::Result, settings, spec::Spec};
use crate::train::Config;

/// Refuses a bot in `configs` whose command the user has neither typed nor agreed to. They typed
/// the values of `set` and `vary`, and any config file that they name, unless it is a run's.
pub(super) fn admit<'a>(
    settings: &Settings,
    vary: &Map<String, Value>,
    configs: impl IntoIterator<Item = &'a Config>,
) -> Result<()> {
    let mut typed: Vec<String> =
        settings.set.values().chain(vary.values()).flat_map(texts).collect();
    let varied_files = vary.get("config").map(texts).unwrap_or_default();
    for file in varied_files.iter().map(Path::new).chain(settings.config.as_deref()) {
        if !trust::is_of_a_run(file) {
            typed.extend(texts(&serde_json::json!(settings::read(file)?)));
        }
    }
    let Settings { trust, accept_changes, .. } = *settings;
    Consent { typed: &typed, trust, accept_changes }
        .admit(configs.into_iter().flat_map(Config::opponents))
}

/// Refuses a game's file in `vary` that the user has neither `typed` nor agreed to.
pub(super) fn admit_games(
    settings: &Settings,
    typed: &Map<String, Value>,
    vary: &Map<String, Value>,
) -> Result<()> {
    let code = |games: Vec<String>| games.into_iter().filter_map(|game| Spec::plain(&game).code());
    let varied = |vary: &Map<String, Value>| vary.get("game").map(texts).unwrap_or_default();
    let typed: Vec<_> = code([varied(typed), vec![settings.game.clone()]].concat()).collect();
    let Settings { trust, accept_changes, .. } = *settings;
    Consent { typed: &typed, trust, accept_changes }.admit(code(varied(vary)))
}

/// Every text within `value`.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}
