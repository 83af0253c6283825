//! A tournament's `report.html`.

use std::{collections::HashMap, path::Path};

use crate::arena::text;
use crate::arena::{Estimate, Format, Results, Standing};
use crate::base::error::Result;
use crate::game::Aim;
use crate::report::{Page, TextTable, name_cell};

pub(crate) fn write(folder: &Path, results: &Results) -> Result<()> {
    let mut page = Page::new(&results.plan.game);
    page.paragraph(&results.headline());
    results.remarks().iter().for_each(|remark| page.remark(remark));

    page.section("Standings", results.legend());
    page.table(&results.standings_table());
    if results.plan.schedule.format == Format::Gauntlet {
        add_gauntlet(&mut page, results);
    } else {
        let rows = results.standings().iter().map(|row| (row.agent(), row));
        let heading = if results.plan.aim == Aim::Payoff { "Mean payoff" } else { "Score" };
        page.section(heading, "Bars are 95% intervals. The dashed line is the mean of all seats.");
        add_merits(&mut page, results, rows);
    }

    let model = if results.plan.schedule.seats == 2 { "Bradley-Terry" } else { "Plackett-Luce" };
    let explanation = format!("Elo from finishing order ({model}). The mean rating is 0.");
    page.section("Ratings", &explanation);
    let mut ratings: Vec<_> = results.standings().iter().map(|x| (x.agent(), x.elo())).collect();
    ratings.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    add_intervals(&mut page, ["agent", "Elo"], &ratings, 0.0, text::elo);

    add_crosstable(&mut page, results);
    if !results.roles.is_empty() {
        page.section("By role", "Each agent's results in each role that it was dealt.");
        page.table(&TextTable::by("role", &results.roles));
    }
    page.section("By seat", "Each agent's results in each seat, numbered from 0.");
    page.table(&TextTable::by("seat", &results.seats));
    page.write(folder)
}

/// The first agent's results against each opponent.
pub(crate) fn add_gauntlet(page: &mut Page, results: &Results) {
    let explanation = "Copies of the opponent fill all other seats. Bars and brackets are 95% \
                       intervals, and the dashed line is the mean of all seats.";
    page.section(&format!("{} against each opponent", results.plan.labels[0]), explanation);
    page.table(&results.challenger_table());
    page.paragraph("");
    add_merits(page, results, results.challenger_rows());
}

fn add_merits<'a>(
    page: &mut Page,
    results: &Results,
    rows: impl Iterator<Item = (&'a str, &'a Standing)>,
) {
    let aim = results.plan.aim;
    let rows: Vec<_> = rows.map(|(name, row)| (name, row.merit(aim))).collect();
    let total: f64 =
        results.standings().iter().map(|row| row.merit(aim).value * row.games() as f64).sum();
    let par = total / (results.games as f64 * results.plan.schedule.seats as f64);
    match aim {
        Aim::Wins => add_intervals(page, ["", "score %"], &rows, par, text::percent),
        Aim::Payoff => add_intervals(page, ["", "mean payoff"], &rows, par, text::payoff),
    }
}

/// A dot and a bar for each row, on one scale, with a line at `reference`.
fn add_intervals(
    page: &mut Page,
    header: [&str; 2],
    rows: &[(&str, Estimate)],
    reference: f64,
    show: fn(Estimate) -> String,
) {
    let least = rows.iter().fold(reference, |least, row| least.min(row.1.low));
    let most = rows.iter().fold(reference, |most, row| most.max(row.1.high));
    let position = |x: f64| format!("{:.2}%", 100.0 * (x - least) / (most - least));
    let row = |&(name, estimate): &(&str, Estimate)| {
        let [line, low, value, high] =
            [reference, estimate.low, estimate.value, estimate.high].map(position);
        format!(
            r##"{}<td>{}</td><td class="track"><svg aria-hidden="true">
<line x1="{line}" x2="{line}" y1="-25%" y2="125%" stroke="#7b8594" stroke-dasharray="4 4"/>
<line x1="{low}" x2="{high}" y1="50%" y2="50%" stroke="#7fb8dd" stroke-width="7"/>
<circle cx="{value}" cy="50%" r="4" fill="#08456e"/></svg></td>"##,
            name_cell("td", name),
            show(estimate)
        )
    };
    let header = format!("{}<th>{}</th><th></th>", name_cell("th", header[0]), header[1]);
    page.grid("intervals", &header, rows.iter().map(row));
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

    let meetings: HashMap<(&str, &str), &Standing> =
        results.crosstable.iter().map(|(other, row)| ((row.agent(), &**other), row)).collect();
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
