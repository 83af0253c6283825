//! What makes two runs the same run.

use std::collections::BTreeMap;

use super::Config;
use crate::base::error::{Error, Result};

const START_ANEW: &str = "or start anew in another --out";

#[derive(Clone, Debug)]
pub(crate) struct Identity {
    /// With `game` and `encoding` spelled out.
    pub config: Config,
    /// For the name of each opponent that plays a model, that model's SHA-256.
    pub models: BTreeMap<String, String>,
}

impl Identity {
    /// Refuses any difference from `stored` but in the run's length, how often it saves and the
    /// bots' times. With `accept_changes`, the opponents' models may differ too.
    pub fn check_continues(&self, stored: &Self, accept_changes: bool) -> Result<()> {
        if let Some(key) = self.config.first_difference(&stored.config) {
            let (old, new) = (stored.setting(&key), self.setting(&key));
            return Err(Error::usage(format!(
                "the run began with {old} as its '{key}', not {new}: resume with its own settings, {START_ANEW}"
            )));
        }
        match stored.models.iter().find(|&(name, old)| self.models.get(name) != Some(old)) {
            Some((name, _)) if !accept_changes => Err(Error::usage(format!(
                "the opponent '{name}' has another model than when the run began: restore that, {START_ANEW}"
            ))),
            _ => Ok(()),
        }
    }

    /// How long the run is, in words.
    pub fn length(&self) -> String {
        match self.config.minutes {
            Some(minutes) => format!("{minutes} minutes"),
            None => format!("{} iterations", self.config.iterations.unwrap_or(1)),
        }
    }

    /// The value of a dotted `key`, as TOML.
    fn setting(&self, key: &str) -> String {
        let whole = toml::Value::try_from(&self.config).ok();
        let value = whole
            .as_ref()
            .and_then(|whole| key.split('.').try_fold(whole, |section, name| section.get(name)));
        value.map_or_else(|| "nothing".to_owned(), ToString::to_string)
    }
}
