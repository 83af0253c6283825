//! A sweep's tables of text, which the terminal and the report share.

use super::comparison::{self, Difference, Effect};
use super::figures::Measure;
use super::summary::Summary;
use crate::report::TextTable;
use crate::report::sheet::as_typed;

pub(super) const RESULTS_LEGEND: &str =
    "Each figure is a mean of finished models. Brackets hold 95% intervals over their seeds.";
pub(super) const EFFECTS_LEGEND: &str =
    "Each key's own effect: its mean over the other keys' values, paired by seed.";

/// The variants against each opponent, and by their exploitability, as far as those were measured.
pub(super) fn results(summary: &Summary) -> Vec<TextTable<String>> {
    let tables = [against_opponents(summary), exploitability(summary)];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

fn against_opponents(summary: &Summary) -> TextTable<String> {
    let (plan, mut rows) = (&summary.plan, Vec::new());
    let measures =
        |opponent| [Measure::merit(plan.aim(), opponent), Measure::Lead(opponent, plan.aim())];
    // Where all payoffs sum to 0, a payoff is its own lead.
    let has_par = |opponent| {
        summary.finished.iter().any(|(_, run)| match measures(opponent).map(|it| run.get(it)) {
            [Some(merit), Some(lead)] => (merit.value - lead.value).abs() > 1e-6,
            _ => false,
        })
    };
    let shown = if summary.opponents().into_iter().any(has_par) { 2 } else { 1 };
    for opponent in summary.opponents() {
        for (index, variant) in plan.variants.iter().enumerate() {
            let Some(familiarity) = variant.opponent(opponent).map(|them| them.familiarity())
            else {
                continue;
            };
            let names = vec![opponent.to_owned(), familiarity.to_owned()];
            rows.push([names, row(summary, index, &measures(opponent)[..shown])].concat());
        }
    }
    let names = ["opponent", "trained against"].map(str::to_owned).to_vec();
    let header = [names, header(summary, &measures("")[..shown])].concat();
    TextTable { name_columns: 2 + plan.vary.len(), header, rows }
}

fn exploitability(summary: &Summary) -> TextTable<String> {
    let measures = [Measure::Exploitability];
    let is_known = summary.measures().contains(&Measure::Exploitability);
    let variants = (0..summary.plan.variants.len()).filter(|_| is_known);
    TextTable {
        name_columns: summary.plan.vary.len(),
        header: header(summary, &measures),
        rows: variants.map(|variant| row(summary, variant, &measures)).collect(),
    }
}

fn header(summary: &Summary, measures: &[Measure]) -> Vec<String> {
    let keys = summary.plan.vary.keys().map(String::as_str).chain(["seeds"]);
    keys.chain(measures.iter().map(|measure| measure.name())).map(str::to_owned).collect()
}

/// A variant's values, the seeds that have the first of `measures`, and its figures.
fn row(summary: &Summary, variant: usize, measures: &[Measure]) -> Vec<String> {
    let cell = |&measure: &Measure| match summary.sample(variant, measure) {
        Some(sample) if sample.seeds == 1 => measure.show(sample.mean),
        Some(sample) => measure.show_interval(measure.bounded(sample.estimate())),
        None => "-".to_owned(),
    };
    let seeds = summary.sample(variant, measures[0]).map_or(0, |sample| sample.seeds);
    let values = summary.plan.variants[variant].values.values().map(as_typed);
    values.chain([seeds.to_string()]).chain(measures.iter().map(cell)).collect()
}

/// `None` unless several keys are varied.
pub(super) fn effects(summary: &Summary) -> Option<TextTable> {
    let row = |Effect { key, difference, by_seed }: Effect| {
        let real = if difference.is_real() { "yes" } else { "no" }.to_owned();
        let Difference { measure, better, worse, p_value, .. } = difference;
        let p_value = if p_value < 0.001 { "<0.001".to_owned() } else { format!("{p_value:.3}") };
        let gap = measure.show_interval(by_seed.estimate());
        vec![key.to_owned(), better, worse, measure.to_string(), gap, p_value, real]
    };
    let rows: Vec<_> = comparison::effects(summary).into_iter().map(row).collect();
    let header = vec!["key", "better", "worse", "in", "by", "p", "real"];
    (!rows.is_empty()).then_some(TextTable { name_columns: 4, header, rows })
}
