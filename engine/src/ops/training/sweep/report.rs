//! A sweep's `report.html`: its table, its findings, and the variants' curves over one another.

use super::summary::Summary;
use super::{comparison, tables};
use crate::base::error::Result;
use crate::report::{Page, Series, name_cell};
use crate::train::report::{Plot, add_plots, plotted_columns, thinned};
use crate::train::{LOG_FILE, Log};

/// The real differences that the page lists.
const MOST_FINDINGS: usize = 30;
/// With more variants than this, their bands would hide one another.
const MOST_BANDS: usize = 4;

type Curve = Vec<(f64, f64)>;

pub(super) fn write(summary: &Summary) -> Result<()> {
    let mut page = Page::new(&format!("Sweep: {}", summary.game()));
    page.paragraph(&summary.headline());
    page.section("Results", tables::RESULTS_LEGEND);
    for table in tables::results(summary) {
        page.table(&table);
        page.paragraph("");
    }
    summary.caveats().iter().for_each(|caveat| page.remark(caveat));
    if let Some(effects) = tables::effects(summary) {
        page.section("What each key does", tables::EFFECTS_LEGEND);
        page.table(&effects);
    }

    let findings = comparison::findings(&comparison::differences(summary), MOST_FINDINGS);
    if !findings.is_empty() {
        let method = "Each pair of variants is compared over their seeds. If no variant were \
                      better than another, at most 1 sweep in 20 would call any difference real.";
        page.section("Which differences are real", method);
        findings.iter().for_each(|finding| page.remark(finding));
    }

    let mut explanation = "A line is the mean of a variant's seeds.".to_owned();
    if summary.plan.variants.len() <= MOST_BANDS {
        explanation += " Its band reaches from the lowest to the highest.";
    }
    if summary.plan.varies_game() {
        explanation += " The games differ, and so may their pars: compare by the leads above.";
    }
    page.section("Training", &explanation);
    let variants = summary.plan.variants.iter();
    let opponents: Vec<_> =
        variants.flat_map(|variant| variant.resolved.opponents.clone()).collect();
    add_plots(&mut page, plots(summary)?, &opponents, Some(&summary.out))?;

    page.section("Runs", "Each has its own model and report.");
    let row = |(run, _): &(super::plan::SweepRun, _)| {
        let (name, folder) = (name_cell("td", &summary.plan.describe(*run)), run.folder());
        format!("{name}<td class=\"name\"><a href=\"{folder}/report.html\">{folder}</a></td>")
    };
    let header = name_cell("th", "run") + &name_cell("th", "folder");
    page.grid("plain", &header, summary.finished.iter().map(row));
    page.write(&summary.out)
}

/// A plot for each column of the runs' logs, with a line for each variant.
fn plots(summary: &Summary) -> Result<Vec<Plot>> {
    let variants = &summary.plan.variants;
    // Runs of equal time are to be compared at equal times.
    let is_timed = variants.iter().any(|variant| variant.config().minutes.is_some());
    let x_label = if is_timed { "seconds" } else { "iteration" };
    let named = |name| Series { name, ..Series::default() };
    let blank: Vec<_> = variants.iter().map(|variant| named(variant.name())).collect();
    let mut plots: Vec<Plot> = Vec::new();
    for variant in 0..variants.len() {
        let logs = summary.runs_of(variant).map(|(run, _)| summary.out.join(run.folder()));
        let mut logs =
            logs.map(|run| Log::read(&run.join(LOG_FILE))).collect::<Result<Vec<_>>>()?;
        logs.iter_mut().for_each(|log| log.relabel(&variants[variant].resolved.opponents));
        for column in logs.first().map(plotted_columns).unwrap_or_default() {
            let curves = logs.iter().map(|log| curve(log, column, x_label));
            let curves: Vec<_> = curves.filter(|curve| !curve.is_empty()).collect();
            let index = plots.iter().position(|plot| plot.column == *column).unwrap_or_else(|| {
                plots.push(Plot { column: column.clone(), x_label, series: blank.clone() });
                plots.len() - 1
            });
            let line = &mut plots[index].series[variant];
            line.points =
                across(&curves, |values| values.iter().sum::<f64>() / values.len() as f64);
            if variants.len() <= MOST_BANDS {
                line.band = band(&curves);
            }
        }
    }
    Ok(plots)
}

fn curve(log: &Log, column: &str, x_column: &str) -> Curve {
    let (mut points, xs) = (log.curve(column), log.curve(x_column));
    if !xs.is_empty() {
        points.iter_mut().for_each(|(x, _)| *x = height(&xs, *x));
    }
    thinned(&points)
}

/// The outline of the area between the lowest and the highest of `curves`.
fn band(curves: &[Curve]) -> Curve {
    let lowest = across(curves, |values| values.iter().copied().fold(f64::MAX, f64::min));
    let highest = across(curves, |values| values.iter().copied().fold(f64::MIN, f64::max));
    lowest.into_iter().chain(highest.into_iter().rev()).collect()
}

/// What `combine` makes of the heights of all `curves`, at each point of the first.
fn across(curves: &[Curve], combine: fn(&[f64]) -> f64) -> Curve {
    let heights = |x: f64| curves.iter().map(|curve| height(curve, x)).collect::<Vec<_>>();
    curves.first().into_iter().flatten().map(|&(x, _)| (x, combine(&heights(x)))).collect()
}

/// The height at `x` of a curve that is not empty: straight between its points, and level beyond.
fn height(curve: &[(f64, f64)], x: f64) -> f64 {
    let next = curve.partition_point(|point| point.0 < x);
    let (left, right) = (curve[next.saturating_sub(1)], curve[next.min(curve.len() - 1)]);
    if right.0 <= left.0 {
        return right.1;
    }
    left.1 + (right.1 - left.1) * (x - left.0) / (right.0 - left.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_with_points_at_different_times_share_a_band() {
        let curves = [vec![(0.0, 1.0), (2.0, 1.0), (9.0, 1.0)], vec![(1.0, 0.0), (3.0, 4.0)]];
        let outline = [(0.0, 0.0), (2.0, 1.0), (9.0, 1.0), (9.0, 4.0), (2.0, 2.0), (0.0, 1.0)];
        assert_eq!(band(&curves), outline);
    }
}
