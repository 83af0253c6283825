//! What makes two runs the same run.

use std::collections::BTreeMap;

use super::Config;
use crate::base::error::{Error, Result};
use crate::base::settings::Difference;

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
        if let Some(Difference { key, stored, asked }) =
            self.config.first_difference(&stored.config)
        {
            return Err(Error::usage(format!(
                "the run began with {stored} as its '{key}', not {asked}: resume with its own settings, {START_ANEW}"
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
}
