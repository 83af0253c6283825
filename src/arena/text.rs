//! Results as people read them: the tables and remarks that the terminal and the report share.

use std::fmt;

use super::results::{Forfeits, Results, Standing};
use super::schedule::{Format, Shard};
use crate::game::Aim;
use crate::report::TextTable;
use crate::stats::{Estimate, Verdict};

impl TextTable {
    /// A row for each standing, under its `names`. Columns that would say nothing are left out.
    pub fn of(names: &[&'static str], rows: &[(Vec<String>, &Standing)], with_elo: bool) -> Self {
        let any = |count: fn(&Standing) -> u64| rows.iter().any(|row| count(row.1) > 0);
        type Column = (&'static str, bool, fn(&Standing) -> String);
        let columns: [Column; 7] = [
            ("games", true, |row| row.games().to_string()),
            ("win %", true, |row| percent(row.win_rate())),
            ("draw %", any(Standing::draws), |row| {
                format!("{:.1}", 100.0 * row.draws() as f64 / row.games() as f64)
            }),
            ("score %", any(Standing::draws), |row| percent(row.score())),
            ("mean payoff", true, |row| payoff(row.mean_payoff())),
            ("Elo", with_elo, |row| elo(row.elo())),
            ("forfeits", any(Standing::forfeits), |row| row.forfeits().to_string()),
        ];
        let shown = || columns.iter().filter(|column| column.1);
        let cells = |(names, row): &(Vec<String>, &Standing)| {
            names.iter().cloned().chain(shown().map(|column| column.2(row))).collect()
        };
        Self {
            name_columns: names.len(),
            header: names.iter().copied().chain(shown().map(|column| column.0)).collect(),
            rows: rows.iter().map(cells).collect(),
        }
    }

    /// A row for each agent and `key`: an opponent, a seat or a role.
    pub fn by<K: ToString>(key: &'static str, rows: &[(K, Standing)]) -> Self {
        let named = |(key, row): &(K, Standing)| vec![row.agent().to_owned(), key.to_string()];
        let rows: Vec<_> = rows.iter().map(|row| (named(row), &row.1)).collect();
        Self::of(&["agent", key], &rows, false)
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
        let (format, games, seed) = (schedule.format.name(), self.games, schedule.seed);
        format!("{format}, {games} games at {tables}, seed {seed}{shard}")
    }

    pub(crate) fn standings_table(&self) -> TextTable {
        let rows: Vec<_> =
            self.standings().iter().map(|row| (vec![row.agent().to_owned()], row)).collect();
        TextTable::of(&["agent"], &rows, true)
    }

    /// The first agent's results against each opponent, in the order in which they were named.
    pub(crate) fn challenger_rows(&self) -> impl Iterator<Item = (&str, &Standing)> {
        let labels = &self.plan.labels;
        labels.iter().filter_map(|other| Some((other.as_str(), self.matchup(&labels[0], other)?)))
    }

    pub(crate) fn challenger_table(&self) -> TextTable {
        let rows: Vec<_> =
            self.challenger_rows().map(|(other, row)| (vec![other.to_owned()], row)).collect();
        TextTable::of(&["opponent"], &rows, false)
    }

    /// How to read the standings.
    pub(crate) fn legend(&self) -> &'static str {
        match self.plan.aim {
            Aim::Wins => "Ranked by wins, with a draw as half. Brackets hold 95% intervals.",
            Aim::Payoff => {
                "Ranked by mean payoff; Elo counts only wins. Brackets hold 95% intervals."
            }
        }
    }

    /// What the tables don't show: cycles, forfeits, and the sequential test's verdict.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let cycles = self.cycles.iter().map(|cycle| {
            format!(
                "A cycle, which no ranking shows: {} beats {}.",
                cycle.join(" beats "),
                cycle[0]
            )
        });
        let forfeits = self.forfeits.iter().map(Forfeits::to_string);
        let verdict = self.sprt.iter().map(|sprt| {
            let [first, second] = [0, 1].map(|agent| &self.plan.labels[agent]);
            let finding = match sprt.verdict() {
                Some(Verdict::Better) => format!("{first} is better than {second}"),
                Some(Verdict::NotBetter) => {
                    format!("{first} is not better than {second} by the margin tested")
                }
                None => "undecided at the limit of --games".to_owned(),
            };
            let (ratio, (low, high)) = (sprt.log_likelihood_ratio(), sprt.bounds);
            format!("SPRT: {finding} (LLR {ratio:.2}, bounds {low:.2} and {high:.2}).")
        });
        cycles.chain(forfeits).chain(verdict).collect()
    }
}

impl fmt::Display for Forfeits {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { agent, count, games, first_game, reason } = self;
        let share = format!("{agent} forfeited {count} of its {games} games");
        write!(formatter, "{share}, and first forfeited in game {first_game}: {reason}")
    }
}

impl fmt::Display for Results {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}: {}\n", self.plan.game, self.headline())?;
        writeln!(formatter, "{}", self.standings_table())?;
        if self.plan.schedule.format == Format::Gauntlet && self.plan.labels.len() > 2 {
            writeln!(
                formatter,
                "{} against each:\n{}",
                self.plan.labels[0],
                self.challenger_table()
            )?;
        }
        if !self.roles.is_empty() {
            writeln!(formatter, "{}", TextTable::by("role", &self.roles))?;
        }
        write!(formatter, "{}", self.legend())?;
        self.remarks().iter().try_for_each(|remark| write!(formatter, "\n{remark}"))
    }
}
