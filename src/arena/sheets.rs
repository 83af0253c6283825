//! Results as CSV files and as JSON, which have the same rows and columns.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::csv_field;
use super::results::{Results, Standing};
use crate::base::{error::Result, files};
use crate::game::Aim;
use crate::stats::{Estimate, Verdict};

const JSON_VERSION: u32 = 1;
const COLUMNS: &str = "games,wins,draws,losses,win_rate,win_rate_low,win_rate_high,\
    mean_payoff,mean_payoff_low,mean_payoff_high,score,score_low,score_high,forfeits";

struct Sheet {
    name: &'static str,
    header: String,
    rows: Vec<Vec<Value>>,
}

impl Sheet {
    /// A row for each standing, with a `key` column after the agent's.
    fn by<K: Clone + Into<Value>>(name: &'static str, key: &str, rows: &[(K, Standing)]) -> Self {
        let row = |(key, row): &(K, Standing)| {
            [vec![row.agent().into(), key.clone().into()], columns(row)].concat()
        };
        Self {
            name,
            header: format!("agent,{key},{COLUMNS}"),
            rows: rows.iter().map(row).collect(),
        }
    }

    fn csv(&self) -> String {
        let field = |value: &Value| match value {
            Value::String(text) => csv_field(text),
            _ => value.as_f64().unwrap_or_default().to_string(),
        };
        let line = |row: &Vec<Value>| row.iter().map(field).collect::<Vec<_>>().join(",") + "\n";
        format!("{}\n{}", self.header, self.rows.iter().map(line).collect::<String>())
    }

    fn json(self) -> Value {
        let keys = || self.header.split(',').map(str::to_owned);
        self.rows.into_iter().map(|row| keys().zip(row).collect::<Map<_, _>>()).collect()
    }
}

fn columns(row: &Standing) -> Vec<Value> {
    let counts = [row.games(), row.wins(), row.draws(), row.losses()].map(Value::from);
    let estimates = [row.win_rate(), row.mean_payoff(), row.score()].map(|x| ends(x, 1e10));
    [&counts, estimates.as_flattened(), &[row.forfeits().into()]].concat()
}

/// The value and its bounds, rounded to multiples of `1 / scale`.
fn ends(estimate: Estimate, scale: f64) -> [Value; 3] {
    // Adding 0 turns -0 into 0.
    [estimate.value, estimate.low, estimate.high]
        .map(|x| ((x * scale).round() / scale + 0.0).into())
}

impl Results {
    fn sheets(&self) -> [Sheet; 5] {
        let standing = |row: &Standing| {
            [vec![row.agent().into()], columns(row), ends(row.elo(), 1e3).into()].concat()
        };
        let meeting = |(opponent, row): &(String, Standing)| {
            let counts = [row.games(), row.wins(), row.draws(), row.losses()].map(Value::from);
            let names = [row.agent(), opponent].map(Value::from);
            [&names[..], &counts, &ends(row.score(), 1e10)].concat()
        };
        [
            Sheet {
                name: "standings",
                header: format!("agent,{COLUMNS},elo,elo_low,elo_high"),
                rows: self.standings().iter().map(standing).collect(),
            },
            Sheet::by("matchups", "opponent", &self.matchups),
            Sheet {
                name: "crosstable",
                header: "agent,opponent,meetings,ahead,level,behind,score,score_low,score_high"
                    .into(),
                rows: self.crosstable.iter().map(meeting).collect(),
            },
            Sheet::by("seats", "seat", &self.seats),
            Sheet::by("roles", "role", &self.roles),
        ]
    }

    pub(super) fn write_sheets(&self, folder: &Path) -> Result<()> {
        let has_roles = !self.roles.is_empty();
        for sheet in self.sheets().iter().filter(|sheet| sheet.name != "roles" || has_roles) {
            let path = folder.join(format!("{}.csv", sheet.name));
            files::write_atomically(&path, sheet.csv().as_bytes())?;
        }
        Ok(())
    }

    /// The summary that `--json` prints.
    pub(crate) fn to_json(&self) -> Value {
        let mut summary = json!({
            "version": JSON_VERSION,
            "game": self.plan.game,
            "format": self.plan.schedule.format,
            "seed": self.plan.schedule.seed,
            "games": self.games,
            "ranked_by": if self.plan.aim == Aim::Payoff { "mean_payoff" } else { "score" },
        });
        for sheet in self.sheets() {
            let name = sheet.name;
            summary[name] = sheet.json();
        }
        summary["cycles"] = json!(self.cycles);
        if let Some(sprt) = &self.sprt {
            summary["sprt"] = json!({
                "verdict": match sprt.verdict() {
                    Some(Verdict::Better) => "better",
                    Some(Verdict::NotBetter) => "not better",
                    None => "undecided",
                },
                "llr": sprt.log_likelihood_ratio(),
                "llr_low": sprt.bounds.0,
                "llr_high": sprt.bounds.1,
                "blocks": sprt.blocks,
            });
        }
        summary
    }
}
