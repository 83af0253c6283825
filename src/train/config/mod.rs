//! The settings of a training run. `configs/base.toml` explains each, and gives its default.

mod limits;

use serde::{Deserialize, Serialize};
use toml::Table;

use super::fit::{Architecture, Backend};
use crate::base::error::Result;
use crate::base::settings::{self, check_version};

const FORMAT_VERSION: u32 = 1;
const BASE: &str = include_str!("../../../configs/base.toml");
/// The keys that say how long to train. Setting one clears the other.
const BUDGET_KEYS: [&str; 2] = ["iterations", "minutes"];

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    pub version: u32,
    pub game: Option<String>,
    pub seed: u64,
    pub learner: Method,
    pub encoding: String,
    pub backend: Backend,
    pub iterations: Option<u64>,
    pub minutes: Option<f64>,
    pub samples: usize,
    pub tables: Vec<String>,
    pub decisiveness: f64,
    pub checkpoint_seconds: f64,
    pub network: Architecture,
    pub optimizer: Optimizer,
    pub reward: Reward,
    pub advantage: Advantage,
    pub deep_cfr: DeepCfr,
    pub policy_gradient: PolicyGradient,
    pub league: League,
    pub evaluation: Evaluation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Advantage,
    DeepCfr,
    PolicyGradient,
}

/// A value that stays put, or moves in a straight line over the run.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a number, or [start, end]")]
pub(crate) enum Schedule {
    Constant(f64),
    Linear(f64, f64),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Optimizer {
    pub learning_rate: Schedule,
    pub batch: usize,
    pub momentum: f64,
    pub averaging: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reward {
    pub shaping: f64,
    pub shaping_scale: f64,
    pub fade: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Advantage {
    pub targets: Targets,
    pub rule: Rule,
    pub sharpness: Schedule,
    pub buffer: usize,
    pub steps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Targets {
    Rollouts,
    Played,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rule {
    Shifted,
    RegretMatching,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeepCfr {
    pub buffer: usize,
    pub steps: usize,
    pub traversal_nodes: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PolicyGradient {
    pub temperature: Schedule,
    pub barrier: Schedule,
    pub magnet: f64,
    pub proximity: f64,
    pub clip: f64,
    pub lambda: f64,
    pub ratings: f64,
    pub belief: f64,
    pub epochs: usize,
    pub critic_hidden: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct League {
    pub share: f64,
    pub opponents: Vec<String>,
    pub alone: f64,
    pub mixed: f64,
    pub past_share: f64,
    pub past_every: u64,
    pub past_kept: usize,
    pub exploiter_share: f64,
    pub exploiter_restart: u64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Evaluation {
    pub opponents: Vec<String>,
    pub every: u64,
    pub games: u64,
    pub closing_games: u64,
}

impl Schedule {
    /// The value when a share `progress` of the run is done.
    pub fn at(self, progress: f64) -> f64 {
        match self {
            Self::Constant(value) => value,
            Self::Linear(start, end) => start + (end - start) * progress,
        }
    }
}

impl Config {
    /// The base settings, with each of `layers` laid over them in turn.
    pub fn layered(layers: impl IntoIterator<Item = Table>) -> Result<Self> {
        let mut table = settings::parse(BASE)?;
        for layer in layers {
            if let Some(version) = layer.get("version").and_then(toml::Value::as_integer) {
                check_version("config", version.try_into().unwrap_or(0), FORMAT_VERSION)?;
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

    /// Whether the learner plays on from one position several times over.
    pub fn tries_moves(&self) -> bool {
        self.learner != Method::PolicyGradient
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

    /// The first setting that differs from `other`, apart from how long to train and how often
    /// to save, which a resumed run may change.
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        let Self { iterations, minutes, checkpoint_seconds, .. } = *self;
        let other = Self { iterations, minutes, checkpoint_seconds, ..other.clone() };
        let [ours, theirs] =
            [self, &other].map(|config| Table::try_from(config).unwrap_or_default());
        differing_key(&ours, &theirs)
    }
}

fn differing_key(ours: &Table, theirs: &Table) -> Option<String> {
    let (key, value) = ours.iter().find(|&(key, value)| theirs.get(key) != Some(value))?;
    let sections = value.as_table().zip(theirs.get(key).and_then(toml::Value::as_table));
    Some(match sections.and_then(|(ours, theirs)| differing_key(ours, theirs)) {
        Some(inner) => format!("{key}.{inner}"),
        None => key.clone(),
    })
}
