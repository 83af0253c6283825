//! A playtest's `report.html`: the findings, and then the variants side by side.

use std::{cmp::Reverse, path::PathBuf};

use super::findings::{Judge, Standing};
use super::leads::{HALFWAY, STAGES};
use super::mean::Mean;
use super::moves::forbidden;
use super::summary::comparison;
use super::tally::Usage;
use super::words::percent;
use crate::base::{error::Result, spec::Spec};
use crate::report::{LineChart, Page, RateBar, Series, TextTable, rate_chart_beside};
use crate::stats::Estimate;

/// The most moves of a variant that are drawn: those that are tried, and the most played.
const MOST_MOVES: usize = 12;

/// A row of a chart.
struct Bar {
    name: String,
    figure: Estimate,
    par: f64,
    text: String,
}

/// `folders` hold each variant's games.
pub(super) fn of(judges: &[Judge], folders: &[PathBuf]) -> Result<Page> {
    let mut page = Page::new(&format!("Playtest: {}", judges[0].variant.game.name()));
    page.paragraph(
        "A score counts a win as 100% and a draw as 50%. Brackets hold 95% intervals. A finding \
         passes a stricter test, which allows for the number of things that were tested.",
    );
    comparison(judges).inspect(|text| page.remark(text));
    for (judge, folder) in judges.iter().zip(folders) {
        page.section(&judge.variant.game.spec(), &judge.players());
        for finding in &judge.findings {
            page.remark(&format!("{}: {}", finding.kind.name(), finding.text));
            let (folder, number) = (folder.to_string_lossy(), judge.number_of(finding));
            let (spec, number) = (judge.variant.game.spec(), number.to_string());
            let rules = Spec::plain(&spec).python_file().into_iter().flat_map(|x| ["--rules", x]);
            let command =
                shell_words::join(["parlor", "replay", &folder, &number].into_iter().chain(rules));
            let story = format!("{command}\n\n{}", judge.transcript(finding)?);
            page.folded("A game that shows it", &story);
        }
        judge.remainder().inspect(|text| page.paragraph(text));
    }
    page.section("At a glance", "The gap is the best seat's or role's lead over the worst.");
    page.table(&overview(judges));

    page.section("Is it fair?", "Each seat's and role's result among equal players.");
    add_merits(&mut page, judges, "Score by side (%)", |judge| {
        let bar = |Standing { name, merit, .. }| Bar {
            name,
            figure: merit,
            par: judge.par(),
            text: judge.variant.interval(merit),
        };
        judge.seats().into_iter().chain(judge.roles()).map(bar).collect()
    });
    page.section("Does skill count?", "The more rungs beat the one below, the deeper the game.");
    add_merits(&mut page, judges, "Score of one among weaker players (%)", rungs);
    page.section(
        "Has every move a use?",
        "Turns with only one move are left out, as are those on which the solver rates all alike.",
    );
    let moves: Vec<_> = judges.iter().map(moves).collect();
    page.plot(&chart("Chosen when it is legal (%)", "a random player", judges, &moves));
    page.section(
        "How does a game go?",
        "The players' own estimates of their chances name the leader.",
    );
    page.markup("<div class=\"plots\">");
    for chart in [leads(judges), lengths(judges)] {
        if chart.series.iter().any(|series| !series.points.is_empty()) {
            page.markup(&chart.into_svg()?);
        }
    }
    page.markup("</div>");
    Ok(page)
}

pub(super) fn overview(judges: &[Judge]) -> TextTable {
    let share = |mean: &Mean| match mean.count() {
        0 => "-".to_owned(),
        _ => format!("{:.1}%", 100.0 * mean.estimate().value),
    };
    let row = |judge @ Judge { variant, tally, .. }: &Judge| {
        let gap = variant.figure(judge.gap() * variant.pilot.stake);
        vec![
            variant.name.clone(),
            tally.games.to_string(),
            gap.trim_start_matches('+').to_owned(),
            share(&tally.draws),
            format!("{:.1}", tally.mean_length()),
            share(&tally.forced),
            share(&tally.leader_wins[HALFWAY]),
        ]
    };
    let header = vec!["variant", "games", "gap", "drawn", "moves", "forced", "halfway leader wins"];
    TextTable { name_columns: 1, header, rows: judges.iter().map(row).collect() }
}

fn rungs(judge: &Judge) -> Vec<Bar> {
    let bar = |table| {
        let (contest, [agent, among]) =
            (judge.tally.contest(table), judge.variant.labels_at(table));
        let (figure, name) = (contest.merit.estimate(), format!("{agent} among {among}"));
        (contest.rounds > 0).then(|| Bar {
            name: name.replace(":simulations=", " "),
            figure,
            par: figure.value - contest.gain.estimate().value,
            text: judge.variant.interval(figure),
        })
    };
    judge.ladder().into_iter().filter_map(bar).collect()
}

fn moves(judge: &Judge) -> Vec<Bar> {
    let mut moves: Vec<_> = judge.tally.moves.iter().collect();
    moves.sort_by_cached_key(|(action, usage)| {
        let uses = usage.chosen.estimate().value * usage.chosen.count() as f64;
        Reverse((judge.tally.rounds(forbidden(**action)) > 0, uses.round() as u64))
    });
    moves.truncate(MOST_MOVES);
    moves.sort_by_key(|(action, _)| **action);
    let bar = |(&action, usage): (_, &Usage)| Bar {
        name: judge.variant.move_name(action),
        figure: usage.chosen.estimate(),
        par: usage.by_chance.estimate().value,
        text: percent(usage.chosen.estimate()),
    };
    moves.into_iter().map(bar).collect()
}

/// Scores are drawn, and payoffs are listed.
fn add_merits(page: &mut Page, judges: &[Judge], title: &str, bars: impl Fn(&Judge) -> Vec<Bar>) {
    let bars: Vec<Vec<Bar>> = judges.iter().map(bars).collect();
    if !judges.iter().any(|judge| judge.variant.is_for_points()) {
        return page.plot(&chart(title, "par", judges, &bars));
    }
    let rows = judges.iter().zip(bars).flat_map(|(judge, bars)| {
        let variant = judge.variant;
        bars.into_iter().map(|x| vec![variant.name.clone(), x.name, x.text, variant.figure(x.par)])
    });
    let header = vec!["variant", "player", "result", "par"];
    page.table(&TextTable { name_columns: 2, header, rows: rows.collect() });
}

fn chart(title: &str, par: &str, judges: &[Judge], bars: &[Vec<Bar>]) -> String {
    fn drawn(bar: &Bar) -> RateBar<'_> {
        RateBar { name: &bar.name, rate: bar.figure, par: bar.par, text: bar.text.clone() }
    }
    let groups = judges.iter().zip(bars);
    let groups: Vec<_> = groups
        .map(|(judge, bars)| (&*judge.variant.name, bars.iter().map(drawn).collect()))
        .collect();
    rate_chart_beside(title, par, &groups)
}

fn leads(judges: &[Judge]) -> LineChart<'static> {
    let series = |judge: &Judge| {
        let stages = (1..).zip(&judge.tally.leader_wins).filter(|(_, mean)| mean.count() > 0);
        let line = |end: fn(Estimate) -> f64| -> Vec<(f64, f64)> {
            let at = |stage: usize| (100 * stage / (STAGES + 1)) as f64;
            stages.clone().map(|(stage, x)| (at(stage), 100.0 * end(x.estimate()))).collect()
        };
        let band = line(|x| x.low).into_iter().chain(line(|x| x.high).into_iter().rev()).collect();
        Series { name: judge.variant.name.clone(), points: line(|x| x.value), band }
    };
    LineChart {
        title: "How safe is a lead?",
        x_label: "% of the game's moves made",
        y_label: "% of games in which the winner leads",
        log_y: false,
        series: judges.iter().map(series).collect(),
    }
}

fn lengths(judges: &[Judge]) -> LineChart<'static> {
    let series = |Judge { variant, tally, .. }: &Judge| {
        let (mut going, mut points) = (100.0, vec![(0.0, 100.0)]);
        for (&length, &games) in &tally.lengths {
            points.push((length as f64, going));
            going -= 100.0 * games as f64 / tally.games as f64;
            points.push((length as f64, going));
        }
        Series { name: variant.name.clone(), points, band: Vec::new() }
    };
    LineChart {
        title: "How long is a game?",
        x_label: "moves",
        y_label: "% of games still going",
        log_y: false,
        series: judges.iter().map(series).collect(),
    }
}
