//! A finished run's figures, from its `summary.json`.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::plan::{SweepPlan, SweepRun};
use super::stored;
use crate::base::{error::Result, run_folder::subfolder, settings};
use crate::game::Aim;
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
    /// The win rate, with a draw as half a win.
    Score(&'a str),
    MeanPayoff(&'a str),
    /// The score or the mean payoff, whichever is the aim, less that of the average seat.
    Lead(&'a str, Aim),
    Exploitability,
}

impl Figures {
    /// Those of `run` in the sweep's folder `out`, or `None` if it is not finished.
    pub fn read(plan: &SweepPlan, run: SweepRun, out: &Path) -> Result<Option<Self>> {
        let folder = subfolder(out, &run.folder())?;
        if !folder.join(SUMMARY_FILE).exists() {
            return Ok(None);
        }
        let identity = |config| Identity { config, models: Default::default() };
        let found = Config::layered([settings::read(&folder.join(CONFIG_FILE))?]);
        found
            .and_then(|found| {
                stored::check_same_run(&identity(plan.config(run)), &identity(found), false)
            })
            .map_err(|error| error.within(folder.display()))?;
        let mut figures: Self =
            settings::read_versioned(&folder.join(SUMMARY_FILE), "summary", SUMMARY_VERSION)?;
        // Version 1 has no leads, and may have a bot's whole command for its label.
        let opponents = &plan.variants[run.variant].resolved.opponents;
        for (row, opponent) in figures.gauntlet.iter_mut().zip(opponents) {
            if !row.contains_key("lead") {
                row.insert("lead".to_owned(), lead_by_matchups(&folder, row, plan.aim()).into());
            }
            row.insert("opponent".to_owned(), opponent.label.as_str().into());
        }
        Ok(Some(figures))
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
        let (column, par) = match measure {
            Measure::Lead(_, aim) => {
                let column = Measure::merit(aim, opponent).column();
                (column, row.get(column)?.as_f64()? - row.get("lead")?.as_f64()?)
            }
            _ => (measure.column(), 0.0),
        };
        let cell = |suffix| Some(row.get(&format!("{column}{suffix}"))?.as_f64()? - par);
        Some(Estimate { value: cell("")?, low: cell("_low")?, high: cell("_high")? })
    }
}

/// The lead over par in a gauntlet's `row`, worked out from the `matchups.csv` in `folder`.
fn lead_by_matchups(folder: &Path, row: &Map<String, Value>, aim: Aim) -> Option<f64> {
    let column = Measure::merit(aim, "").column();
    let mut matchups = csv::Reader::from_path(folder.join("matchups.csv")).ok()?;
    let mut matchups = matchups.deserialize::<HashMap<String, String>>().flatten();
    let opponent = row.get("opponent")?.as_str()?;
    let theirs = matchups.find(|theirs| theirs.get("agent").is_some_and(|it| it == opponent))?;
    let their = |column: &str| theirs.get(column)?.parse::<f64>().ok();
    let own = |column: &str| row.get(column)?.as_f64();
    Some((own(column)? - their(column)?) * their("games")? / (own("games")? + their("games")?))
}

impl<'a> Measure<'a> {
    /// What players with this aim try to raise.
    pub fn merit(aim: Aim, opponent: &'a str) -> Self {
        match aim {
            Aim::Wins => Self::Score(opponent),
            Aim::Payoff => Self::MeanPayoff(opponent),
        }
    }

    pub fn column(self) -> &'static str {
        match self {
            Self::WinRate(_) => "win_rate",
            Self::Score(_) => "score",
            Self::MeanPayoff(_) => "mean_payoff",
            Self::Lead(..) => "lead",
            Self::Exploitability => "exploitability",
        }
    }

    pub fn opponent(self) -> Option<&'a str> {
        match self {
            Self::WinRate(opponent)
            | Self::Score(opponent)
            | Self::MeanPayoff(opponent)
            | Self::Lead(opponent, _) => Some(opponent),
            Self::Exploitability => None,
        }
    }

    /// `estimate`, with its interval cut to the values that this measure can take.
    pub fn bounded(self, estimate: Estimate) -> Estimate {
        let (least, most) = match self {
            Self::WinRate(_) | Self::Score(_) => (0.0, 1.0),
            Self::MeanPayoff(_) | Self::Lead(..) => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Exploitability => (0.0, f64::INFINITY),
        };
        Estimate { low: estimate.low.max(least), high: estimate.high.min(most), ..estimate }
    }

    /// A value, or a difference of two, as tables show it.
    pub fn show(self, value: f64) -> String {
        match self {
            Self::MeanPayoff(_) | Self::Lead(_, Aim::Payoff) => format!("{value:.3}"),
            Self::Exploitability => format!("{value:.4}"),
            _ => format!("{:.1}", 100.0 * value),
        }
    }

    /// An estimate as tables show it, with its interval if it has one.
    pub fn show_interval(self, estimate: Estimate) -> String {
        let [value, low, high] =
            [estimate.value, estimate.low, estimate.high].map(|x| self.show(x));
        if estimate.high.is_finite() { format!("{value} ({low}, {high})") } else { value }
    }

    /// Its name in text, without the opponent.
    pub fn name(self) -> &'static str {
        match self {
            Self::WinRate(_) => "win %",
            Self::Score(_) => "score %",
            Self::MeanPayoff(_) => "payoff",
            Self::Lead(..) => "lead over par",
            Self::Exploitability => "exploitability",
        }
    }
}

impl fmt::Display for Measure<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())?;
        self.opponent().map_or(Ok(()), |opponent| write!(formatter, " against {opponent}"))
    }
}
