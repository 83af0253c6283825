//! A sweep's results as CSV files and as JSON, which have the same rows and columns.
//!
//! They hold no times, so that a sweep by iterations gives the same files on any machine.

use serde_json::Value;

use super::comparison::{self, Difference, Effect};
use super::figures::Measure;
use super::summary::Summary;
use crate::report::sheet::{Sheet, number};

const DIFFERENCE: &str = "measure,opponent,better,worse,difference,p_value,real";

pub(super) fn all(summary: &Summary) -> [Sheet<'static>; 4] {
    [variants(summary), runs(summary), differences(summary), effects(summary)]
}

/// A row for each variant and opponent.
fn variants(summary: &Summary) -> Sheet<'static> {
    let measures = |opponent| {
        [
            Measure::WinRate(opponent),
            Measure::MeanPayoff(opponent),
            Measure::Exploitability,
            Measure::Score(opponent),
            Measure::Lead(opponent, summary.plan.aim()),
        ]
    };
    let mut header = keys_and(summary, &["opponent", "seeds"]);
    for measure in measures("") {
        header.extend(["", "_low", "_high"].map(|end| format!("{}{end}", measure.column())));
    }
    header.push("trained_against".to_owned());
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
            row.push(variant.opponent(opponent).map(|them| them.trained_against).into());
            rows.push(row);
        }
    }
    Sheet { name: "summary", header, rows: Box::new(rows.into_iter()) }
}

/// A row for each finished run.
fn runs(summary: &Summary) -> Sheet<'static> {
    let mut measures: Vec<_> = summary.opponents().into_iter().map(Measure::WinRate).collect();
    measures.extend(summary.measures());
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
    Sheet { name: "runs", header, rows: Box::new(rows.into_iter()) }
}

/// A row for each pair of variants and measure.
fn differences(summary: &Summary) -> Sheet<'static> {
    let rows: Vec<_> = comparison::differences(summary).iter().map(cells).collect();
    Sheet::new("differences", DIFFERENCE, rows.into_iter())
}

/// A row for each key, pair of its values and measure.
fn effects(summary: &Summary) -> Sheet<'static> {
    let header = format!("key,{DIFFERENCE},difference_low,difference_high,seeds");
    let row = |Effect { key, difference, by_seed }: &Effect| {
        let (gap, seeds) = (by_seed.estimate(), by_seed.seeds.into());
        [vec![(*key).into()], cells(difference), vec![number(gap.low), number(gap.high), seeds]]
            .concat()
    };
    let rows: Vec<_> = comparison::effects(summary).iter().map(row).collect();
    Sheet::new("effects", &header, rows.into_iter())
}

fn cells(difference: &Difference) -> Vec<Value> {
    let Difference { measure, better, worse, size, p_value } = difference;
    let names = [measure.column(), measure.opponent().unwrap_or(""), better, worse];
    let figures = [number(*size), number(*p_value), difference.is_real().into()];
    [&names.map(Value::from)[..], &figures].concat()
}

fn keys_and(summary: &Summary, more: &[&str]) -> Vec<String> {
    summary.plan.vary.keys().cloned().chain(more.iter().map(|&name| name.to_owned())).collect()
}
