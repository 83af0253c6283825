//! A tournament's `report.html`.

use std::{collections::HashMap, path::Path};

use super::{Estimate, Format, Results, Standing};
use super::{charts, text};
use crate::base::{error::Result, run_folder::write_derived};
use crate::game::Aim;
use crate::report::{Page, TextTable, name_cell};

/// Writes the report, the chart of win rates, and every CSV but the log and the times.
pub(crate) fn write_all(folder: &Path, results: &Results) -> Result<()> {
    results.write_sheets(folder)?;
    let chart = charts::win_rates([(results.plan.game.as_str(), results)].into_iter());
    write_derived(&folder.join(charts::WIN_RATES_FILE), &chart)?;
    write_derived(&folder.join("report.html"), &page(results).into_html())
}

pub(crate) fn page(results: &Results) -> Page {
    let mut page = Page::new(&results.plan.game);
    page.paragraph(&results.headline());
    results.remarks().iter().for_each(|remark| page.remark(remark));

    page.section("Standings", &results.legend());
    page.table(&results.standings_table());
    if results.plan.schedule.format == Format::Gauntlet {
        add_gauntlet(&mut page, results);
    } else {
        let rows = results.standings().iter().map(|row| (row.agent(), row));
        let heading = if results.plan.aim == Aim::Payoff { "Mean payoff" } else { "Score" };
        page.section(heading, "Bars are 95% intervals. The dashed line is par.");
        add_merits(&mut page, results, rows);
    }
    if let Some(table) = results.figures_table() {
        page.section("The game's own figures", "How often each happened, of the times it could.");
        page.table(&table);
    }

    let model = if results.plan.schedule.seats == 2 { "Bradley-Terry" } else { "Plackett-Luce" };
    let origin = match results.plan.anchor {
        Some(anchor) => format!("{} is fixed at {}", results.plan.labels[anchor.agent], anchor.elo),
        None => "The mean rating is 0".to_owned(),
    };
    page.section("Ratings", &format!("Elo from finishing order ({model}). {origin}."));
    let reference = results.plan.anchor.map_or(0.0, |anchor| anchor.elo);
    let bar = |row: &Standing| Bar {
        reference,
        name: row.agent().to_owned(),
        estimate: row.elo(),
        text: text::elo(row.elo()),
    };
    let mut ratings: Vec<Bar> = results.standings().iter().map(bar).collect();
    ratings.sort_by(|a, b| b.estimate.value.total_cmp(&a.estimate.value));
    add_intervals(&mut page, "Elo", &ratings);

    add_crosstable(&mut page, results);
    add_balance(&mut page, results);
    if !results.places.roles.is_empty() {
        page.section("By role", "Each agent's results in each role that it was dealt.");
        page.table(&TextTable::by("role", &results.places.roles));
    }
    page.section("By seat", "Each agent's results in each seat, numbered from 0.");
    page.table(&TextTable::by("seat", &results.places.seats));
    page
}

fn add_balance(page: &mut Page, results: &Results) {
    let Results { balance, .. } = results;
    page.section("Is the game fair?", &balance.lengths());
    let rows = balance.rows();
    if rows.is_empty() {
        return;
    }
    page.table(&TextTable::of(&["all agents as"], &rows, false));
    page.paragraph("");
    add_merits(page, results, rows.iter().map(|row| (row.names[0].as_str(), row.standing)));
}

/// The first agent's results against each opponent.
pub(crate) fn add_gauntlet(page: &mut Page, results: &Results) {
    add_gauntlet_with(page, results, &results.challenger_table());
}

/// As [`add_gauntlet`], with another `table` of those results.
pub(crate) fn add_gauntlet_with(page: &mut Page, results: &Results, table: &TextTable) {
    let explanation = "Copies of the opponent fill all other seats. Bars and brackets are 95% \
                       intervals, and the dashed line is par.";
    page.section(&format!("{} against each opponent", results.plan.labels[0]), explanation);
    page.table(table);
    page.paragraph("");
    add_merits(page, results, results.challenger_rows());
}

fn add_merits<'a>(
    page: &mut Page,
    results: &Results,
    rows: impl Iterator<Item = (&'a str, &'a Standing)>,
) {
    let aim = results.plan.aim;
    let bars: Vec<Bar> = rows.map(|(name, row)| Bar::new(name.to_owned(), row, aim)).collect();
    add_intervals(page, text::merit_name(aim), &bars);
}

/// One row of a plot of intervals.
pub(super) struct Bar {
    name: String,
    estimate: Estimate,
    reference: f64,
    text: String,
}

impl Bar {
    pub fn new(name: String, standing: &Standing, aim: Aim) -> Self {
        let (estimate, reference) = (standing.merit(aim), standing.par_merit(aim));
        Self { name, estimate, reference, text: text::merit(standing, aim) }
    }
}

/// A dot, a bar and a dashed line at its reference for each row, on one scale.
pub(super) fn add_intervals(page: &mut Page, measure: &str, bars: &[Bar]) {
    let ends = || bars.iter().flat_map(|bar| [bar.estimate.low, bar.estimate.high, bar.reference]);
    let (least, most) = (ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
    let position = |x: f64| format!("{:.2}%", 100.0 * (x - least) / (most - least));
    let row = |Bar { name, estimate, reference, text }: &Bar| {
        let [low, value, high, x] =
            [estimate.low, estimate.value, estimate.high, *reference].map(position);
        format!(
            r##"{}<td>{text}</td><td class="track"><svg aria-hidden="true">
<line x1="{x}" x2="{x}" y1="-25%" y2="125%" stroke="#7b8594" stroke-dasharray="4 4"/>
<line x1="{low}" x2="{high}" y1="50%" y2="50%" stroke="#7fb8dd" stroke-width="7"/>
<circle cx="{value}" cy="50%" r="4" fill="#08456e"/></svg></td>"##,
            name_cell("td", name),
        )
    };
    let header = format!("{}<th>{measure}</th><th></th>", name_cell("th", ""));
    page.grid("intervals", &header, bars.iter().map(row));
}

fn add_crosstable(page: &mut Page, results: &Results) {
    let aim = results.plan.aim;
    let measure = if aim == Aim::Payoff { "mean payoff" } else { "score in %" };
    let counts = match results.plan.schedule.seats {
        2 => "its wins, draws and losses",
        _ => "how often it finished ahead, level and behind",
    };
    let explanation = format!(
        "The row's {measure} against the column, then {counts}. Blue favours the row, and orange \
         the column. Bold marks a clear difference."
    );
    page.section("Crosstable", &explanation);

    let meetings: HashMap<(&str, &str), &Standing> = results
        .crosstable
        .iter()
        .map(|row| ((row.standing.agent(), &*row.key), &row.standing))
        .collect();
    let lead = |a: &str, b: &str| {
        Some(meetings.get(&(a, b))?.merit(aim).value - meetings.get(&(b, a))?.merit(aim).value)
    };
    let full_colour = match aim {
        Aim::Wins => 1.0,
        Aim::Payoff => (meetings.keys().filter_map(|&(a, b)| lead(a, b))).fold(1e-9, f64::max),
    };
    let cell = |a: &str, b: &str| {
        let (own, other, lead) = (meetings.get(&(a, b))?, meetings.get(&(b, a))?, lead(a, b)?);
        let colour = if lead > 0.0 { "40 140 215" } else { "240 130 20" };
        let depth = 0.75 * (lead.abs() / full_colour).sqrt();
        let merit = own.merit(aim);
        let (value, interval) = match aim {
            Aim::Wins => (format!("{:.1}", 100.0 * merit.value), text::percent(merit)),
            Aim::Payoff => (format!("{:.2}", merit.value), text::payoff(merit)),
        };
        let tag = if own.is_above(other, aim) || other.is_above(own, aim) { "b" } else { "span" };
        let (wins, draws, losses) = (own.wins(), own.draws(), own.losses());
        Some(format!(
            "<td style=\"background: rgb({colour} / {depth:.2})\" title=\"{interval}\">\
             <{tag}>{value}</{tag}><small>{wins}–{draws}–{losses}</small></td>"
        ))
    };
    let agents = || results.standings().iter().map(Standing::agent);
    let header: String = [""].into_iter().chain(agents()).map(|x| name_cell("th", x)).collect();
    let row = |a| {
        let cells = agents().map(|b| cell(a, b).unwrap_or_else(|| "<td></td>".to_owned()));
        name_cell("th", a) + &cells.collect::<String>()
    };
    page.grid("heat", &header, agents().map(row));
}
