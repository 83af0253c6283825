//! A sweep's results as CSV files and as JSON, which have the same rows and columns.
//!
//! They hold no times, so that a sweep by iterations gives the same files on any machine.

use serde_json::{Map, Value};

use super::comparison::{self, Difference};
use super::figures::Measure;
use super::plan::as_typed;
use super::summary::Summary;
use crate::arena::csv_field;
use crate::base::{error::Result, files};

pub(super) struct Sheet {
    pub name: &'static str,
    header: Vec<String>,
    rows: Vec<Vec<Value>>,
}

pub(super) fn all(summary: &Summary) -> [Sheet; 3] {
    [variants(summary), runs(summary), differences(summary)]
}

pub(super) fn write(summary: &Summary) -> Result<()> {
    all(summary).iter().try_for_each(|sheet| {
        let path = summary.out.join(format!("{}.csv", sheet.name));
        files::write_atomically(&path, sheet.to_csv().as_bytes())
    })
}

impl Sheet {
    pub fn to_json(&self) -> Value {
        let object =
            |row: &Vec<Value>| Map::from_iter(self.header.iter().cloned().zip(row.clone()));
        self.rows.iter().map(object).collect()
    }

    fn to_csv(&self) -> String {
        let field = |value: &Value| match value {
            Value::Null => String::new(),
            Value::Number(number) => number.to_string(),
            other => csv_field(&as_typed(other)),
        };
        let header = self.header.iter().map(|name| csv_field(name)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(field).collect());
        std::iter::once(header).chain(rows).map(|cells: Vec<_>| cells.join(",") + "\n").collect()
    }
}

/// A row for each variant and opponent.
fn variants(summary: &Summary) -> Sheet {
    let measures = |opponent| {
        [Measure::WinRate(opponent), Measure::MeanPayoff(opponent), Measure::Exploitability]
    };
    let mut header = keys_and(summary, &["opponent", "seeds"]);
    for measure in measures("") {
        header.extend(["", "_low", "_high"].map(|end| format!("{}{end}", measure.column())));
    }
    let mut opponents = summary.opponents();
    if opponents.is_empty() {
        opponents.push("");
    }
    let mut rows = Vec::new();
    for (index, variant) in summary.plan.variants.iter().enumerate() {
        for &opponent in &opponents {
            let first = match opponent {
                "" => Measure::Exploitability,
                _ => Measure::WinRate(opponent),
            };
            let seeds = summary.sample(index, first).map_or(0, |sample| sample.seeds);
            let mut row: Vec<Value> = variant.values.values().cloned().collect();
            row.extend([opponent.into(), seeds.into()]);
            for measure in measures(opponent) {
                let mean = summary.sample(index, measure).map(|x| measure.bounded(x.estimate()));
                let ends = mean.map_or([f64::NAN; 3], |mean| [mean.value, mean.low, mean.high]);
                row.extend(ends.map(number));
            }
            rows.push(row);
        }
    }
    Sheet { name: "summary", header, rows }
}

/// A row for each finished run.
fn runs(summary: &Summary) -> Sheet {
    let mut measures: Vec<_> = summary.opponents().into_iter().map(Measure::WinRate).collect();
    measures.extend(summary.measures().into_iter().filter(|x| !matches!(x, Measure::WinRate(_))));
    // `iterations` may be one of the varied keys.
    let mut header = keys_and(summary, &["seed", "folder", "iterations_done"]);
    header.extend(measures.iter().map(|measure| match measure.opponent() {
        Some(opponent) => format!("{}_{opponent}", measure.column()),
        None => measure.column().to_owned(),
    }));
    let mut rows = Vec::new();
    for (run, figures) in &summary.finished {
        let mut row: Vec<_> = summary.plan.variants[run.variant].values.values().cloned().collect();
        row.extend([run.seed.into(), run.folder().into(), figures.iterations.into()]);
        let cell = |&measure| figures.get(measure).map_or(Value::Null, |own| number(own.value));
        row.extend(measures.iter().map(cell));
        rows.push(row);
    }
    Sheet { name: "runs", header, rows }
}

/// A row for each pair of variants and measure.
fn differences(summary: &Summary) -> Sheet {
    let header = ["measure", "opponent", "better", "worse", "difference", "p_value", "real"];
    let row = |difference: Difference| {
        let is_real = difference.is_real();
        let Difference { measure, better, worse, size, p_value } = difference;
        let names = [measure.column(), measure.opponent().unwrap_or(""), &better, &worse];
        [&names.map(Value::from)[..], &[number(size), number(p_value), is_real.into()]].concat()
    };
    let rows = comparison::differences(summary).into_iter().map(row).collect();
    Sheet { name: "differences", header: header.map(str::to_owned).into(), rows }
}

fn keys_and(summary: &Summary, more: &[&str]) -> Vec<String> {
    summary.plan.vary.keys().cloned().chain(more.iter().map(|&name| name.to_owned())).collect()
}

/// To ten decimals, since later ones depend on the platform. Null if it is not finite.
fn number(value: f64) -> Value {
    ((value * 1e10).round() / 1e10 + 0.0).into()
}
