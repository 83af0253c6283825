//! The settings of a training run. `configs/base.toml` explains each, and gives its default.

mod effect;
mod limits;
mod of_game;
mod sections;

use serde::{Deserialize, Serialize};
use toml::Table;

pub(crate) use effect::Abilities;
pub(crate) use sections::*;

use super::fit::{Architecture, Backend};
use crate::base::settings::{self, Difference, check_version};
use crate::base::{error::Result, spec::Spec};

const FORMAT_VERSION: u32 = 1;
const BASE: &str = include_str!("../../../configs/base.toml");
/// The keys that say how long to train. Setting one clears the other.
const BUDGET_KEYS: [&str; 2] = ["iterations", "minutes"];
/// The keys that presets set, and that the configs of earlier releases did not have.
const LATER_KEYS: [(&str, &str); 3] =
    [("advantage", "long_shot"), ("advantage", "correction"), ("deep_cfr", "regrets")];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    pub version: u32,
    pub game: Option<String>,
    pub init: Option<String>,
    #[serde(default)]
    pub seed: u64,
    pub learner: Method,
    pub encoding: String,
    pub helper: HelperSetting,
    pub backend: Backend,
    pub iterations: Option<u64>,
    pub minutes: Option<f64>,
    pub samples: usize,
    pub tables: Vec<String>,
    pub decisiveness: f64,
    pub checkpoint_seconds: f64,
    pub move_time: f64,
    pub start_time: f64,
    pub network: Architecture,
    pub optimizer: Optimizer,
    pub reward: Reward,
    pub advantage: Advantage,
    pub deep_cfr: DeepCfr,
    pub policy_gradient: PolicyGradient,
    pub search: Search,
    pub value: Value,
    pub league: League,
    pub evaluation: Evaluation,
}

impl Config {
    /// The base settings, with each of `layers` laid over them in turn.
    pub fn layered(layers: impl IntoIterator<Item = Table>) -> Result<Self> {
        let base = settings::parse(BASE)?;
        let mut table = base.clone();
        for layer in layers {
            if let Some(version) = layer.get("version").and_then(toml::Value::as_integer) {
                check_version("config", version.try_into().unwrap_or(0), FORMAT_VERSION)?;
                reset_later_keys(&mut table, &base, &layer);
            }
            if BUDGET_KEYS.iter().any(|&key| layer.contains_key(key)) {
                table.retain(|key, _| !BUDGET_KEYS.contains(&key));
            }
            settings::overlay(&mut table, layer);
        }
        let config: Self = settings::typed(table)?;
        config.check()?;
        Ok(config)
    }

    /// Whether each key of `layer` is a setting with a value of its type, in range or not.
    pub fn has_types_of(layer: &Table) -> bool {
        let mut table = settings::parse(BASE).unwrap_or_default();
        settings::overlay(&mut table, layer.clone());
        settings::typed::<Self>(table).is_ok()
    }

    /// The agents that the league seats.
    pub fn league_opponents(&self) -> &[String] {
        if self.league.share > 0.0 { &self.league.opponents } else { &[] }
    }

    /// The agents that play in the run: the league's, and the evaluation's.
    pub fn opponents(&self) -> impl Iterator<Item = &String> {
        self.league_opponents().iter().chain(&self.evaluation.opponents)
    }

    /// The opponents and the game's own file: all whose files must not change during a run.
    pub fn named_code(&self) -> impl Iterator<Item = String> {
        let rules = self.game.as_deref().and_then(|game| Spec::plain(game).code());
        self.opponents().cloned().chain(rules)
    }

    /// Whether the learner plays on from one position several times over.
    pub fn tries_moves(&self) -> bool {
        matches!(self.learner, Method::Advantage | Method::DeepCfr)
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("every setting fits TOML")
    }

    /// As [`Config::to_toml`], with the comments of the base settings.
    pub fn to_commented_toml(&self) -> String {
        let whole = Table::try_from(self).unwrap_or_default();
        let mut section = &whole;
        let fill = |line: &str| {
            if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                section = whole[name].as_table().unwrap_or(&whole);
            }
            match line.split_once(" = ").and_then(|(key, _)| section.get_key_value(key)) {
                Some((key, value)) => format!("{key} = {value}\n"),
                None => format!("{line}\n"),
            }
        };
        BASE.lines().skip_while(|line| line.starts_with('#')).skip(1).map(fill).collect()
    }

    /// The first setting that differs from `other`, apart from how long to train, how often to
    /// save and the bots' times, which a resumed run may change.
    pub fn first_difference(&self, other: &Self) -> Option<Difference> {
        let Self { iterations, minutes, checkpoint_seconds, move_time, start_time, .. } = *self;
        let mut other = Self {
            iterations,
            minutes,
            checkpoint_seconds,
            move_time,
            start_time,
            ..other.clone()
        };
        for (name, &usual) in &self.reward.usual_terms {
            other.reward.terms.entry(name.clone()).or_insert(usual);
        }
        Difference::between(&other, self)
    }
}

/// A stored config that lacks one of the [`LATER_KEYS`] means its base value, and not the preset's.
fn reset_later_keys(table: &mut Table, base: &Table, stored: &Table) {
    for (section, key) in LATER_KEYS {
        if let Some(toml::Value::Table(values)) = table.get_mut(section)
            && stored.contains_key(section)
        {
            values.insert(key.to_owned(), base[section][key].clone());
        }
    }
}

#[test]
fn a_stored_config_from_before_a_key_existed_does_not_take_it_from_the_preset() {
    let preset = settings::parse(include_str!("../../../../configs/default.toml")).unwrap();
    let stored = include_str!("../../../../tests/fixtures/training/v1-advantage/config.toml");
    let stored = settings::parse(stored).unwrap();
    assert_eq!(Config::layered([preset.clone(), stored]).unwrap().advantage.long_shot, 0.0);
    let partial = Config::layered([preset, toml::toml! { advantage.steps = 3 }]).unwrap();
    assert!(partial.advantage.long_shot > 0.0);
}
