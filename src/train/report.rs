//! A training run's plots and `report.html`, from its `training.csv`.

use std::{fs, path::Path};

use crate::arena::{self, Gauntlet};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::report::{LineChart, Page, Series};

/// `iteration,seconds,games,samples` come first. Every later column is plotted.
const COUNTER_COLUMNS: usize = 4;
const WIN_RATE_PREFIX: &str = "win_rate_";
const MAX_POINTS: usize = 600;

/// Writes `plots/*.svg` and `report.html` into `folder`.
pub(crate) fn write(folder: &Path, title: &str, gauntlet: Option<&Gauntlet>) -> Result<()> {
    let path = folder.join("training.csv");
    let log = Log::read(&path)
        .map_err(|cause| Error::failure(format!("cannot read {}: {cause}", path.display())))?;
    let mut page = Page::new(title);
    let [iterations, seconds, games, samples] = log.counters;
    page.paragraph(&format!(
        "{iterations} iterations in {seconds:.0} seconds: {games} games and {samples} samples"
    ));
    if let Some(gauntlet) = gauntlet {
        arena::report::add_gauntlet(&mut page, gauntlet.results());
    }

    let explanation = "In a long run, each point is the mean of several iterations.";
    page.section("Training", explanation);
    let plots = folder.join("plots");
    fs::create_dir_all(&plots).map_err(|cause| Error::io("create", &plots, &cause))?;
    page.markup("<div class=\"plots\">");
    for (column, series) in log.into_plots() {
        let (title, y_label) = describe(&column);
        let log_y = column == "exploitability";
        let svg =
            LineChart { title: &title, x_label: "iteration", y_label, log_y, series }.into_svg()?;
        let name = column.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        files::write_atomically(&plots.join(format!("{name}.svg")), svg.as_bytes())?;
        page.markup(&svg);
    }
    page.markup("</div>");
    page.write(folder)
}

/// A column's title, and the label of its axis.
fn describe(column: &str) -> (String, &'static str) {
    let mut title = column.replace('_', " ");
    title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    match column {
        "win_rate" => ("Win rate against each opponent".to_owned(), "share of games won"),
        "exploitability" => (title, "payoff per game"),
        _ if column.ends_with("_loss") => (title, "loss"),
        _ => (title, ""),
    }
}

struct Log {
    /// As of the last row.
    counters: [f64; COUNTER_COLUMNS],
    columns: Vec<(String, Thinned)>,
}

impl Log {
    fn read(path: &Path) -> csv::Result<Self> {
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(path)?;
        let names = reader.headers()?.iter().skip(COUNTER_COLUMNS);
        let columns = names.map(|name| (name.to_owned(), Thinned::default())).collect();
        let mut log = Self { counters: [0.0; COUNTER_COLUMNS], columns };
        let mut row = csv::StringRecord::new();
        while reader.read_record(&mut row)? {
            // A crash may have cut the last row short.
            if row.len() != COUNTER_COLUMNS + log.columns.len() {
                continue;
            }
            let mut cells =
                row.iter().map(|cell| cell.parse().ok().filter(|x: &f64| x.is_finite()));
            log.counters = log.counters.map(|last| cells.next().flatten().unwrap_or(last));
            for ((_, points), cell) in log.columns.iter_mut().zip(cells) {
                cell.inspect(|&value| points.add(log.counters[0], value));
            }
        }
        Ok(log)
    }

    /// Each plot's name and lines. Win rates share the first.
    fn into_plots(self) -> Vec<(String, Vec<Series>)> {
        let mut plots = vec![("win_rate".to_owned(), Vec::new())];
        for (column, points) in self.columns.into_iter().filter(|x| !x.1.buckets.is_empty()) {
            let points = points.means();
            match column.strip_prefix(WIN_RATE_PREFIX) {
                Some(opponent) => plots[0].1.push(Series { name: opponent.to_owned(), points }),
                None => plots.push((column, vec![Series { name: String::new(), points }])),
            }
        }
        plots.retain(|(_, series)| !series.is_empty());
        plots
    }
}

/// A stream of points, averaged in buckets that double in size whenever there are too many.
#[derive(Default)]
struct Thinned {
    /// The sums of x and of y, and the number of points.
    buckets: Vec<[f64; 3]>,
    doublings: i32,
}

impl Thinned {
    fn add(&mut self, x: f64, y: f64) {
        let sum = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|i| a[i] + b[i]);
        let size = 2f64.powi(self.doublings);
        if let Some(last) = self.buckets.last_mut().filter(|last| last[2] < size) {
            *last = sum(*last, [x, y, 1.0]);
            return;
        }
        if self.buckets.len() == MAX_POINTS {
            self.buckets = self.buckets.as_chunks().0.iter().map(|&[a, b]| sum(a, b)).collect();
            self.doublings += 1;
        }
        self.buckets.push([x, y, 1.0]);
    }

    fn means(&self) -> Vec<(f64, f64)> {
        self.buckets.iter().map(|[x, y, count]| (x / count, y / count)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_line_and_bounds_its_points() {
        let mut points = Thinned::default();
        (0..100_000).for_each(|x| points.add(x.into(), 3.0 * f64::from(x)));
        let means = points.means();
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
            write(folder.path(), "a <b> title", None).unwrap();
            let plots = fs::read_dir(folder.path().join("plots")).unwrap();
            let mut plots: Vec<_> = plots.map(|entry| entry.unwrap().file_name()).collect();
            plots.sort();
            assert_eq!(
                plots,
                ["entropy.svg", "exploitability.svg", "value_loss.svg", "win_rate.svg"]
            );
            let page = fs::read_to_string(folder.path().join("report.html")).unwrap();
            assert_eq!(page.matches("<svg").count(), 4);
            assert!(page.contains("&lt;b&gt;") && !page.contains("<b>") && !page.contains("NaN"));
        }
    }
}
