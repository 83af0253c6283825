//! The sections of a config, and the values that their keys take.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Advantage,
    DeepCfr,
    PolicyGradient,
    Search,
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
    pub terms: BTreeMap<String, f64>,
    /// The game's defaults, which a stored run that names no terms was trained with.
    #[serde(skip)]
    pub usual_terms: BTreeMap<String, f64>,
}

/// Whether the networks play with the game's helper, or its options if they do.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected true, false, or options such as helper.NAME = VALUE")]
pub(crate) enum HelperSetting {
    Switch(bool),
    Options(toml::Table),
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Advantage {
    pub targets: Targets,
    pub long_shot: f64,
    pub long_shot_share: f64,
    pub rule: Rule,
    pub sharpness: Schedule,
    pub correction: Schedule,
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
    pub regrets: Regrets,
    pub buffer: usize,
    pub steps: usize,
    pub traversal_nodes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Regrets {
    Reservoir,
    Bootstrapped,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PolicyGradient {
    pub temperature: Schedule,
    pub barrier: Schedule,
    pub magnet: f64,
    pub proximity: f64,
    pub relative: bool,
    pub clip: f64,
    pub lambda: f64,
    pub ratings: f64,
    pub belief: f64,
    pub epochs: usize,
    pub critic_hidden: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Search {
    pub nodes: u64,
    pub exploration: f64,
    pub lambda: f64,
    pub buffer: usize,
    pub steps: usize,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Value {
    pub hidden: Vec<usize>,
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
