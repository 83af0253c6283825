//! A training run's plots and `report.html`, from its `training.csv`.

use std::{collections::BTreeSet, fs, path::Path};

use super::evaluation::{EXPLOITABILITY, WIN_RATE_PREFIX};
use super::folder::{CONFIG_FILE, LOG_FILE, PLOTS};
use super::log::{ITERATION, Log};
use super::run::COUNTERS;
use super::with_search;
use super::{Config, Opponent, Summary};
use crate::base::error::{Error, Result};
use crate::base::{files, run_folder::subfolder, settings, spec::Spec};
use crate::report::{LineChart, Page, Series};

const MAX_POINTS: usize = 300;
/// The plot that all the win rates of one run share.
const WIN_RATES: &str = "win_rate";
/// A game's statistics that begin so are on one scale, and share the plot [`MEANS`].
const MEAN_PREFIX: &str = "mean_";
const MEANS: &str = "means";

/// The sections of a report's plots, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Strength,
    Play,
    Fitting,
}

impl Topic {
    fn of(column: &str) -> Self {
        match column {
            _ if column.starts_with(WIN_RATES) || column == EXPLOITABILITY => Self::Strength,
            _ if column.ends_with("_loss") || ["entropy", "kl"].contains(&column) => Self::Fitting,
            _ => Self::Play,
        }
    }

    fn heading(self) -> (&'static str, &'static str) {
        match self {
            Self::Strength => ("How strong it is", "From the evaluations during training."),
            Self::Play => (
                "How it plays",
                "Measured on the learner's moves in self-play. These are no losses: nothing is fitted to them.",
            ),
            Self::Fitting => (
                "How its networks fit",
                "A loss is a network's error. Its targets move as play improves, so it need not fall.",
            ),
        }
    }
}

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
    summary.scores.add_to(&mut page);
    if let Some(table) = summary.with_search.table(&summary.scores) {
        page.section(with_search::TITLE, with_search::EXPLANATION);
        page.table(&table);
    }
    summary.inheritance().into_iter().for_each(|sentence| page.paragraph(sentence));
    add_curves(&mut page, &log, &summary.scores.opponents, Some(&summary.out))?;
    page.write(&summary.out)
}

/// The report of the run in `folder` as it stands. This writes nothing, takes no lock and builds
/// no agent.
pub(crate) fn so_far(folder: &Path, game: &str) -> Result<Page> {
    let (mut page, log) = begin(folder, game)?;
    let config = Config::layered([settings::read(&folder.join(CONFIG_FILE))?])?;
    let league = config.league_opponents().iter().flat_map(|name| Spec::labelled(name));
    let league = Vec::from_iter(league.map(|spec| spec.shown()).collect::<BTreeSet<_>>());
    if !league.is_empty() {
        page.paragraph(&format!("It is trained against {}.", league.join(", ")));
    }
    add_curves(&mut page, &log, &[], None)?;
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

fn add_curves(
    page: &mut Page,
    log: &Log,
    opponents: &[Opponent],
    out: Option<&Path>,
) -> Result<()> {
    let mut plots: Vec<Plot> = Vec::new();
    for column in plotted_columns(log) {
        let (plot, name) = match column.strip_prefix(WIN_RATE_PREFIX) {
            Some(opponent) => (WIN_RATES, marked(opponent, opponents)),
            None if column.starts_with(MEAN_PREFIX) => (MEANS, column.replace('_', " ")),
            None => (column.as_str(), String::new()),
        };
        let line = Series { name, points: thinned(&log.curve(column)), band: Vec::new() };
        match plots.iter_mut().find(|shared| shared.column == plot) {
            Some(shared) => shared.series.push(line),
            None => {
                plots.push(Plot { column: plot.to_owned(), x_label: ITERATION, series: vec![line] })
            }
        }
    }
    add_plots(page, plots, opponents, out)
}

/// An opponent's label, with a mark if any of `opponents` with that label was trained against.
fn marked(label: &str, opponents: &[Opponent]) -> String {
    match opponents.iter().any(|them| them.label == label && them.trained_against) {
        true => format!("{label} (trained against)"),
        false => label.to_owned(),
    }
}

/// The columns of `log` that are not counters.
pub(crate) fn plotted_columns(log: &Log) -> Vec<&String> {
    let is_figure = |name: &&String| !COUNTERS.iter().any(|own| own.eq_ignore_ascii_case(name));
    log.columns().iter().filter(is_figure).collect()
}

/// Draws each plot that has points on `page`, topic by topic, and as a file in `out/plots`.
pub(crate) fn add_plots(
    page: &mut Page,
    mut plots: Vec<Plot>,
    opponents: &[Opponent],
    out: Option<&Path>,
) -> Result<()> {
    let folder = out.map(|out| subfolder(out, PLOTS)).transpose()?;
    if let Some(folder) = folder.as_ref().filter(|folder| !folder.is_dir()) {
        fs::create_dir(folder).map_err(|cause| Error::io("create", folder, &cause))?;
    }
    plots.retain(|plot| plot.series.iter().any(|line| !line.points.is_empty()));
    plots.sort_by_key(|plot| (Topic::of(&plot.column), !plot.column.starts_with("mean")));
    let (mut names, mut topic) = (Vec::new(), None);
    for Plot { column, x_label, series } in plots {
        if topic != Some(Topic::of(&column)) {
            topic.inspect(|_| page.markup("</div>"));
            let (heading, explanation) = topic.insert(Topic::of(&column)).heading();
            page.section(heading, explanation);
            page.markup("<div class=\"plots\">");
        }
        let (title, y_label) = describe(&column, &series, opponents);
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
    topic.inspect(|_| page.markup("</div>"));
    page.paragraph("In a long run, each point is the mean of several iterations.");
    Ok(())
}

fn spans_a_decade(series: &[Series]) -> bool {
    let heights = || series.iter().flat_map(|line| &line.points).map(|&(_, y)| y);
    heights().fold(f64::MIN, f64::max) >= 10.0 * heights().fold(f64::MAX, f64::min)
}

/// A column's name, which may hold any label, as the stem of a file's.
fn file_name(column: &str) -> String {
    let plain = |character: char| if character.is_ascii_alphanumeric() { character } else { '_' };
    column.chars().take(60).map(plain).collect()
}

/// A column's title, and the label of its axis.
fn describe(column: &str, series: &[Series], opponents: &[Opponent]) -> (String, &'static str) {
    if let Some(opponent) = column.strip_prefix(WIN_RATE_PREFIX) {
        return (format!("Win rate against {}", marked(opponent, opponents)), "share of games won");
    }
    let mut title = match column {
        MEANS => series.iter().map(|line| &*line.name).collect::<Vec<_>>().join(" and "),
        _ => column.replace('_', " "),
    };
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
            add_curves(&mut page, &log, &[], Some(folder.path())).unwrap();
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
