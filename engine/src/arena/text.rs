//! Results as people read them: the tables that the terminal and the report share.

use std::{collections::BTreeSet, fmt};

use super::results::Extent;
use super::standing::Keyed;
use super::{Format, Results, Shard, Standing};
use crate::game::Aim;
use crate::report::TextTable;
use crate::stats::Estimate;

const PAR: &str = "Par is the win rate of an average agent in the same seats.";

/// A standing under the names that tell it from the other rows.
pub(super) struct Named<'a> {
    pub names: Vec<String>,
    pub standing: &'a Standing,
}

impl<'a> Named<'a> {
    pub fn new(name: String, standing: &'a Standing) -> Self {
        Self { names: vec![name], standing }
    }

    pub fn by_agent(standing: &'a Standing) -> Self {
        Self::new(standing.agent().to_owned(), standing)
    }
}

struct Column {
    name: &'static str,
    is_shown: bool,
    cell: fn(&Standing) -> String,
}

impl TextTable {
    /// A row for each standing, under its `names`. Columns that would say nothing are left out.
    pub(super) fn of(names: &[&'static str], rows: &[Named], with_elo: bool) -> Self {
        let any = |count: fn(&Standing) -> u64| rows.iter().any(|row| count(row.standing) > 0);
        let column = |name, is_shown, cell| Column { name, is_shown, cell };
        let columns = [
            column("games", true, |row| row.games().to_string()),
            column("win %", true, |row| percent(row.win_rate())),
            column("par %", true, |row| format!("{:.1}", 100.0 * row.par())),
            column("draw %", any(Standing::draws), |row| {
                format!("{:.1}", 100.0 * row.draws() as f64 / row.games() as f64)
            }),
            column("score %", any(Standing::draws), |row| percent(row.score())),
            column("mean payoff", true, |row| payoff(row.mean_payoff())),
            column("Elo", with_elo, |row| elo(row.elo())),
            column("forfeits", any(Standing::forfeits), |row| row.forfeits().to_string()),
        ];
        let shown = || columns.iter().filter(|column| column.is_shown);
        let cells = |row: &Named| {
            let figures = shown().map(|column| (column.cell)(row.standing));
            row.names.iter().cloned().chain(figures).collect()
        };
        Self {
            name_columns: names.len(),
            header: names.iter().copied().chain(shown().map(|column| column.name)).collect(),
            rows: rows.iter().map(cells).collect(),
        }
    }

    /// A row for each agent and `key`: an opponent, a seat or a role.
    pub(super) fn by<K: ToString>(key: &'static str, rows: &[Keyed<K>]) -> Self {
        let named = rows.iter().map(|Keyed { key, standing }| Named {
            names: vec![standing.agent().to_owned(), key.to_string()],
            standing,
        });
        Self::of(&["agent", key], &named.collect::<Vec<_>>(), false)
    }
}

fn with_interval(estimate: Estimate, scale: f64, digits: usize) -> String {
    let unit = 10f64.powi(digits as i32);
    let show = |x: f64, round: fn(f64) -> f64| {
        format!("{:.digits$}", round(x * scale * unit) / unit + 0.0)
    };
    // Bounds are rounded outwards, so that no interval looks narrower than it is.
    let (low, high) = (show(estimate.low, f64::floor), show(estimate.high, f64::ceil));
    format!("{} ({low}, {high})", show(estimate.value, f64::round))
}

pub(crate) fn elo(estimate: Estimate) -> String {
    with_interval(estimate, 1.0, 0)
}

pub(crate) fn percent(estimate: Estimate) -> String {
    with_interval(estimate, 100.0, 1)
}

pub(crate) fn payoff(estimate: Estimate) -> String {
    with_interval(estimate, 1.0, if estimate.high - estimate.low > 1.0 { 1 } else { 3 })
}

/// The figure that players of a game with this aim try to raise, with its interval.
pub(crate) fn merit(standing: &Standing, aim: Aim) -> String {
    by_aim(standing.merit(aim), aim)
}

/// A score in % or a payoff, whichever is the `aim`.
pub(crate) fn by_aim(estimate: Estimate, aim: Aim) -> String {
    match aim {
        Aim::Wins => percent(estimate),
        Aim::Payoff => payoff(estimate),
    }
}

pub(super) fn merit_name(aim: Aim) -> &'static str {
    match aim {
        Aim::Wins => "score %",
        Aim::Payoff => "mean payoff",
    }
}

/// A chance in %, which never claims certainty.
fn chance(chance: Option<f64>) -> String {
    match chance {
        Some(0.999..) => ">99.9".to_owned(),
        Some(chance) => format!("{:.1}", 100.0 * chance),
        None => String::new(),
    }
}

impl Results {
    /// What was played, in a line.
    pub(crate) fn headline(&self) -> String {
        let schedule = &self.plan.schedule;
        let tables = match schedule.tables() {
            1 => "1 table".to_owned(),
            count => format!("{count} tables"),
        };
        let shard = match schedule.shard {
            Shard::WHOLE => String::new(),
            shard => format!(", shard {shard}"),
        };
        let games = match self.extent {
            Extent::Finished => format!("{} games", self.games),
            _ => format!("so far {} of {} games", self.games, schedule.games()),
        };
        format!("{}, {games} at {tables}, seed {}{shard}", schedule.format.name(), schedule.seed)
    }

    pub(super) fn standings_table(&self) -> TextTable {
        let rows: Vec<_> = self.standings().iter().map(Named::by_agent).collect();
        let mut table = TextTable::of(&["agent"], &rows, true);
        table.header.push("> next %");
        for (rank, row) in table.rows.iter_mut().enumerate() {
            row.push(chance(self.chances.get(rank).copied().flatten()));
        }
        table
    }

    /// The first agent's results against each opponent, in the order in which they were named.
    pub(crate) fn challenger_rows(&self) -> impl Iterator<Item = (&str, &Standing)> {
        let labels = &self.plan.labels;
        // In a game for one it meets nobody, so it has only its own standing.
        let own = self.standings().iter().find(|row| row.agent() == labels[0]);
        let alone = own.filter(|_| self.plan.schedule.seats == 1);
        let row = move |other: &str| alone.or_else(|| self.matchup(&labels[0], other));
        labels[1..].iter().filter_map(move |other| Some((other.as_str(), row(other)?)))
    }

    pub(crate) fn challenger_table(&self) -> TextTable {
        let rows = self.challenger_rows().map(|(other, row)| Named::new(other.to_owned(), row));
        TextTable::of(&["opponent"], &rows.collect::<Vec<_>>(), false)
    }

    /// The game's own figures, with a column for each, if it has any.
    pub(super) fn figures_table(&self) -> Option<TextTable<String>> {
        let figures = &self.places.figures;
        let names: BTreeSet<&str> = figures.iter().map(|figure| figure.key).collect();
        let row = |own: &[Keyed<&str>]| {
            let rate = |name: &&str| match own.iter().find(|figure| figure.key == *name) {
                Some(figure) => percent(figure.standing.win_rate()),
                None => String::new(),
            };
            [own[0].standing.agent().to_owned()].into_iter().chain(names.iter().map(rate)).collect()
        };
        let headings = names.iter().map(|name| format!("{} %", name.replace('_', " ")));
        let by_agent = figures.chunk_by(|a, b| a.standing.agent() == b.standing.agent());
        (!figures.is_empty()).then(|| TextTable {
            name_columns: 1,
            header: ["agent".to_owned()].into_iter().chain(headings).collect(),
            rows: by_agent.map(row).collect(),
        })
    }

    /// What to make of the rates, if the agents share a table and some hold several seats.
    fn note_on_copies(&self) -> String {
        let (agents, seats) = (self.plan.labels.len(), self.plan.schedule.seats);
        if self.plan.schedule.format != Format::RoundRobin || agents >= seats {
            return String::new();
        }
        format!(
            "\n{agents} agents share {seats} seats, and rates count each seat: where a game has one \
             winner, an agent that wins them all shows {:.1}%.",
            100.0 * agents as f64 / seats as f64
        )
    }

    /// How to read the standings.
    pub(super) fn legend(&self) -> String {
        let measure = match self.plan.aim {
            Aim::Wins => "wins, with a draw as half",
            Aim::Payoff => "mean payoff; Elo counts only wins",
        };
        let order = match self.plan.schedule.format {
            _ if !self.is_ranked_by_leads => format!("Ranked by {measure}."),
            Format::Gauntlet => format!(
                "Ranked head to head against {}, since the agents' opponents differ: by {measure}.",
                self.plan.labels[0]
            ),
            Format::RoundRobin => {
                format!("Ranked head to head, since the agents' opponents differ: by {measure}.")
            }
        };
        format!(
            "{order} {PAR}\nBrackets hold 95% \
             intervals. \"> next\" is the chance that an agent is truly better than the one below.{}",
            self.note_on_copies()
        )
    }
}

impl fmt::Display for Results {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}: {}\n", self.plan.game, self.headline())?;
        // A gauntlet's standings pool the challenger's games against all, which says nothing.
        let labels = &self.plan.labels;
        let is_pooled = self.plan.schedule.format == Format::Gauntlet && labels.len() > 2;
        match is_pooled {
            true => {
                writeln!(formatter, "{} against each:\n{}", labels[0], self.challenger_table())?
            }
            false => writeln!(formatter, "{}", self.standings_table())?,
        }
        if !self.places.roles.is_empty() {
            writeln!(formatter, "{}", TextTable::by("role", &self.places.roles))?;
        }
        self.figures_table().iter().try_for_each(|table| writeln!(formatter, "{table}"))?;
        let legend =
            if is_pooled { format!("{PAR} Brackets hold 95% intervals.") } else { self.legend() };
        write!(formatter, "{legend}\n\n{}", self.balance.lines(self.plan.aim).join("\n"))?;
        self.remarks().iter().try_for_each(|remark| write!(formatter, "\n{remark}"))
    }
}
