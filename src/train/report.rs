//! A training run's plots and `report.html`, from its `training.csv`.

use std::{fs, path::Path};

use super::evaluation::{EXPLOITABILITY, WIN_RATE_PREFIX};
use super::folder::LOG_FILE;
use super::log::{ITERATION, Log};
use super::run::COUNTERS;
use super::summary::Summary;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::report::{LineChart, Page, Series};

const MAX_POINTS: usize = 300;
/// The plot that all the win rates of one run share.
const WIN_RATES: &str = "win_rate";

/// The lines of one figure over a run.
pub(crate) struct Plot {
    /// The figure's column in the log.
    pub column: String,
    pub x_label: &'static str,
    pub series: Vec<Series>,
}

/// Writes a finished run's `plots/*.svg` and `report.html`.
pub(super) fn write(summary: &Summary) -> Result<()> {
    let (mut page, log) = begin(&summary.out, &summary.game)?;
    if let Some(verdict) = summary.verdict() {
        verdict.add_to(&mut page);
    }
    summary.familiarity.iter().for_each(|sentence| page.paragraph(sentence));
    add_curves(&mut page, &log, Some(&summary.out))?;
    page.write(&summary.out)
}

/// The report of the run in `folder` as it stands. This writes nothing and takes no lock.
pub(crate) fn so_far(folder: &Path, game: &str) -> Result<Page> {
    let (mut page, log) = begin(folder, game)?;
    add_curves(&mut page, &log, None)?;
    Ok(page)
}

fn begin(folder: &Path, game: &str) -> Result<(Page, Log)> {
    let log = Log::read(&folder.join(LOG_FILE))?;
    let mut page = Page::new(&format!("Training: {game}"));
    let [iterations, seconds, games, samples] =
        COUNTERS.map(|name| log.latest(name).unwrap_or(0.0));
    page.paragraph(&format!(
        "{iterations} iterations in {seconds:.0} seconds: {games} games and {samples} samples"
    ));
    Ok((page, log))
}

fn add_curves(page: &mut Page, log: &Log, out: Option<&Path>) -> Result<()> {
    page.section("Training", "In a long run, each point is the mean of several iterations.");
    let mut plots =
        vec![Plot { column: WIN_RATES.to_owned(), x_label: ITERATION, series: Vec::new() }];
    for column in plotted_columns(log) {
        let opponent = column.strip_prefix(WIN_RATE_PREFIX);
        let name = opponent.unwrap_or("").to_owned();
        let line = Series { name, points: thinned(&log.curve(column)), band: Vec::new() };
        match opponent {
            Some(_) => plots[0].series.push(line),
            None => {
                plots.push(Plot { column: column.clone(), x_label: ITERATION, series: vec![line] })
            }
        }
    }
    add_plots(page, plots, out)
}

/// The columns of `log` that are not counters, those of the evaluations first.
pub(crate) fn plotted_columns(log: &Log) -> Vec<&String> {
    let is_figure = |name: &&String| !COUNTERS.iter().any(|own| own.eq_ignore_ascii_case(name));
    let mut columns: Vec<_> = log.columns().iter().filter(is_figure).collect();
    columns.sort_by_key(|name| !name.starts_with(WIN_RATE_PREFIX) && *name != EXPLOITABILITY);
    columns
}

/// Draws each plot that has points on `page`, and as a file in `out/plots`.
pub(crate) fn add_plots(page: &mut Page, plots: Vec<Plot>, out: Option<&Path>) -> Result<()> {
    let folder = out.map(|out| out.join("plots"));
    if let Some(folder) = &folder {
        fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    }
    page.markup("<div class=\"plots\">");
    let mut names: Vec<String> = Vec::new();
    for Plot { column, x_label, series } in plots {
        if series.iter().all(|line| line.points.is_empty()) {
            continue;
        }
        let (title, y_label) = describe(&column);
        let log_y = column == EXPLOITABILITY && spans_a_decade(&series);
        let svg = LineChart { title: &title, x_label, y_label, log_y, series }.into_svg()?;
        page.markup(&svg);
        let mut name = file_name(&column);
        if names.contains(&name) {
            name = format!("{name}-{}", names.len());
        }
        if let Some(folder) = &folder {
            files::write_atomically(&folder.join(format!("{name}.svg")), svg.as_bytes())?;
        }
        names.push(name);
    }
    page.markup("</div>");
    Ok(())
}

fn spans_a_decade(series: &[Series]) -> bool {
    let heights = || series.iter().flat_map(|line| &line.points).map(|&(_, y)| y);
    heights().fold(f64::MIN, f64::max) >= 10.0 * heights().fold(f64::MAX, f64::min)
}

/// A column's name, which may hold a bot's whole command, as the stem of a file's.
fn file_name(column: &str) -> String {
    let plain = |character: char| if character.is_ascii_alphanumeric() { character } else { '_' };
    column.chars().take(60).map(plain).collect()
}

/// A column's title, and the label of its axis.
fn describe(column: &str) -> (String, &'static str) {
    if let Some(opponent) = column.strip_prefix(WIN_RATE_PREFIX) {
        return (format!("Win rate against {opponent}"), "share of games won");
    }
    let mut title = column.replace('_', " ");
    title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    match column {
        WIN_RATES => ("Win rate against each opponent".to_owned(), "share of games won"),
        EXPLOITABILITY => (title, "payoff per game"),
        "entropy" => ("Entropy: how varied the policy's moves are".to_owned(), "nats"),
        "kl" => ("KL: how far an iteration moves the policy".to_owned(), "nats"),
        _ if column.ends_with("_loss") => (title, "loss"),
        _ => (title, ""),
    }
}

/// `points`, averaged in runs of equal length if there are too many to draw.
pub(crate) fn thinned(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let mean = |run: &[(f64, f64)]| {
        let (x, y) = run.iter().fold((0.0, 0.0), |(xs, ys), (x, y)| (xs + x, ys + y));
        (x / run.len() as f64, y / run.len() as f64)
    };
    points.chunks(points.len().div_ceil(MAX_POINTS).max(1)).map(mean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_line_and_bounds_its_points() {
        let points: Vec<_> = (0..100_000).map(|x| (x.into(), 3.0 * f64::from(x))).collect();
        let means = thinned(&points);
        assert!((MAX_POINTS / 2..=MAX_POINTS).contains(&means.len()));
        assert!(means.iter().all(|(x, y)| (y - 3.0 * x).abs() < 1e-6));
        assert!(means[0].0 < 200.0 && means[means.len() - 1].0 > 99_800.0);
    }

    #[test]
    fn each_column_with_data_gets_its_plot() {
        let header = "iteration,seconds,games,samples,value_loss,win_rate_<b>,win_rate_two,\
                      exploitability,entropy,never\n";
        let lone_row = "1,0.5,10,80,0.25,0.1,0.2,0.5,0,\n";
        let odd_rows = "1,1,1,1,NaN,,,0,1e300,\n2,2,2,2,-1e-9,0,1,1e-7,1,\n3,3,3";
        for rows in [lone_row, odd_rows] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("training.csv"), [header, rows].concat()).unwrap();
            let (mut page, log) = begin(folder.path(), "a <b> title").unwrap();
            add_curves(&mut page, &log, Some(folder.path())).unwrap();
            let plots = fs::read_dir(folder.path().join("plots")).unwrap();
            let mut plots: Vec<_> = plots.map(|entry| entry.unwrap().file_name()).collect();
            plots.sort();
            assert_eq!(
                plots,
                ["entropy.svg", "exploitability.svg", "value_loss.svg", "win_rate.svg"]
            );
            let page = page.into_html();
            assert_eq!(page.matches("<svg").count(), 4);
            assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && !page.contains("NaN"));
        }
    }
}
