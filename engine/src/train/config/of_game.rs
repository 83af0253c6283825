//! The settings whose names and defaults are a game's own: its reward's terms, and its helper.

use toml::Value;

use super::{Config, HelperSetting, Method};
use crate::base::error::{Error, Result};
use crate::base::{options::Declared, settings::check_range};
use crate::nn::{self, Features};

const MAX_TERM: f64 = 10_000.0;

impl Config {
    /// Refuses a term or an option that `game` does not know, and fills in all the others.
    pub fn spell_out_for<G: Features>(&mut self, game: &G) -> Result<()> {
        self.spell_out_terms(game.name(), game.reward_terms())?;
        let Some(options) = self.helper.options() else { return Ok(()) };
        if self.learner == Method::Search {
            return Err(Error::usage("the search learner takes no helper: set helper = false"));
        }
        self.helper = HelperSetting::of(nn::helper(game, &options)?.1);
        Ok(())
    }

    fn spell_out_terms(&mut self, game: &str, known: &[(&str, f64)]) -> Result<()> {
        let reward = &mut self.reward;
        reward.usual_terms = known.iter().map(|&(name, usual)| (name.to_owned(), usual)).collect();
        for (name, &value) in &reward.terms {
            if known.is_empty() {
                return Err(Error::usage(format!(
                    "{game} has no shaped reward: leave out reward.terms.{name}"
                )));
            } else if !reward.usual_terms.contains_key(name) {
                let names = known.iter().map(|term| term.0);
                return Err(Error::unknown("term", name, names).within("reward.terms"));
            }
            check_range(&format!("reward.terms.{name}"), value, -MAX_TERM..=MAX_TERM)?;
        }
        reward.terms = reward.usual_terms.clone().into_iter().chain(reward.terms.clone()).collect();

        Ok(())
    }
}

impl HelperSetting {
    fn of(declared: Vec<Declared>) -> Self {
        let entries = declared.into_iter().map(|option| {
            let value = option.value.parse().ok().filter(|_| option.is_number);
            (option.key, value.unwrap_or(Value::String(option.value)))
        });
        Self::Options(entries.collect())
    }

    /// The setting that gives the helper these `options`, which are written `key=value,...`.
    pub fn with(options: &str) -> Value {
        let pairs = options.split(',').filter_map(|pair| pair.split_once('='));
        Value::Table(pairs.map(|(key, value)| (key.to_owned(), value.into())).collect())
    }

    /// The helper's options as `key=value,...`, if there is to be one.
    pub fn options(&self) -> Option<String> {
        let pair = |(key, value): (&String, &Value)| match value {
            Value::String(text) => format!("{key}={text}"),
            other => format!("{key}={other}"),
        };
        match self {
            Self::Switch(is_on) => is_on.then(String::new),
            Self::Options(options) => Some(options.iter().map(pair).collect::<Vec<_>>().join(",")),
        }
    }
}
