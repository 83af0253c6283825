//! A finished run's figures, from its `summary.json`.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::plan::{Plan, Run};
use super::stored;
use crate::base::{error::Result, settings};
use crate::stats::Estimate;
use crate::train::{CONFIG_FILE, Config, Identity, SUMMARY_FILE, SUMMARY_VERSION};

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Figures {
    pub iterations: u64,
    exploitability: Option<f64>,
    /// A row for each opponent.
    gauntlet: Vec<Map<String, Value>>,
}

/// Something by which runs are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure<'a> {
    WinRate(&'a str),
    MeanPayoff(&'a str),
    Exploitability,
}

impl Figures {
    /// Those of `run` in the sweep's folder `out`, or `None` if it is not finished.
    pub fn read(plan: &Plan, run: Run, out: &Path) -> Result<Option<Self>> {
        let folder = out.join(run.folder());
        if !folder.join(SUMMARY_FILE).exists() {
            return Ok(None);
        }
        let identity = |config| Identity { config, models: Default::default() };
        let found = Config::layered([settings::read(&folder.join(CONFIG_FILE))?]);
        found
            .and_then(|found| stored::check_same_run(&identity(plan.config(run)), &identity(found)))
            .map_err(|error| error.within(folder.display()))?;
        stored::read_versioned(&folder.join(SUMMARY_FILE), "summary", SUMMARY_VERSION).map(Some)
    }

    pub fn opponents(&self) -> impl Iterator<Item = &str> {
        self.gauntlet.iter().filter_map(|row| row.get("opponent")?.as_str())
    }

    /// `None` if it was not measured, or the opponent forfeited.
    pub fn get(&self, measure: Measure) -> Option<Estimate> {
        let Some(opponent) = measure.opponent() else {
            return self.exploitability.map(|value| Estimate { value, low: value, high: value });
        };
        let row = &self.gauntlet[self.opponents().position(|label| label == opponent)?];
        let cell = |suffix| row.get(&format!("{}{suffix}", measure.column()))?.as_f64();
        Some(Estimate { value: cell("")?, low: cell("_low")?, high: cell("_high")? })
    }
}

impl<'a> Measure<'a> {
    pub fn column(self) -> &'static str {
        match self {
            Self::WinRate(_) => "win_rate",
            Self::MeanPayoff(_) => "mean_payoff",
            Self::Exploitability => "exploitability",
        }
    }

    pub fn opponent(self) -> Option<&'a str> {
        match self {
            Self::WinRate(opponent) | Self::MeanPayoff(opponent) => Some(opponent),
            Self::Exploitability => None,
        }
    }

    /// `estimate`, with its interval cut to the values that this measure can take.
    pub fn bounded(self, estimate: Estimate) -> Estimate {
        let (least, most) = match self {
            Self::WinRate(_) => (0.0, 1.0),
            Self::MeanPayoff(_) => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Exploitability => (0.0, f64::INFINITY),
        };
        Estimate { low: estimate.low.max(least), high: estimate.high.min(most), ..estimate }
    }

    /// A value, or a difference of two, as tables show it.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::WinRate(_) => format!("{:.1}", 100.0 * value),
            Self::MeanPayoff(_) => format!("{value:.3}"),
            Self::Exploitability => format!("{value:.4}"),
        }
    }
}

impl fmt::Display for Measure<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WinRate(opponent) => write!(formatter, "win % against {opponent}"),
            Self::MeanPayoff(opponent) => write!(formatter, "payoff against {opponent}"),
            Self::Exploitability => write!(formatter, "exploitability"),
        }
    }
}
