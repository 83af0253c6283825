//! The charts that a tournament writes as files.

use super::{Results, Standing, text};
use crate::base::error::Result;
use crate::game::Aim;
use crate::report::{Point, RateBar, ScatterChart, rate_chart};

pub(super) const WIN_RATES_FILE: &str = "win_rates.svg";

/// Each agent's win rate and par, with a heading for each tournament.
pub(super) fn win_rates<'a>(tournaments: impl Iterator<Item = (&'a str, &'a Results)>) -> String {
    let bar = |row: &'a Standing| RateBar {
        name: row.agent(),
        rate: row.win_rate(),
        par: row.par(),
        text: text::percent(row.win_rate()),
    };
    let groups = tournaments.map(|(name, it)| (name, it.standings().iter().map(bar).collect()));
    rate_chart("Win rate in %, with its 95% interval", &groups.collect::<Vec<_>>())
}

/// Each ranked agent's merit against the mean seconds of its moves.
pub(super) fn strength_by_time<'a>(
    results: &Results,
    means: impl Iterator<Item = (&'a str, f64)>,
) -> Result<String> {
    let aim = results.plan.aim;
    let scale = if aim == Aim::Wins { 100.0 } else { 1.0 };
    let point = |(name, seconds): (&'a str, f64)| {
        let merit = results.standings().iter().find(|row| row.agent() == name)?.merit(aim);
        let [y, low, high] = [merit.value, merit.low, merit.high].map(|x| x * scale);
        Some(Point { name, seconds, y, low, high })
    };
    let chart = ScatterChart {
        title: &format!("{}: strength against thinking time", results.plan.name),
        y_label: text::merit_name(aim),
        par: results.mean_par() * scale,
        points: means.filter_map(point).collect(),
    };
    chart.into_svg()
}
