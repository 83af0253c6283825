//! A gauntlet's results, less those that an opponent's forfeits have spoilt.
//!
//! Beating a bot that has crashed says nothing of a model. Leaving out just those games would not
//! do either, since a bot may fail in the very positions that it is losing.

use serde_json::Value;

use crate::arena::{self, Forfeits, Gauntlet, Standing};
use crate::report::{Page, TextTable};

/// The columns of a gauntlet's row that hold whatever happened in its games.
const ALWAYS_TRUE: [&str; 4] = ["agent", "opponent", "games", "forfeits"];

#[derive(Clone, Copy)]
pub(crate) struct Verdict<'a>(pub &'a Gauntlet);

/// The model's games among copies of one opponent.
pub(crate) struct Meeting<'a> {
    pub opponent: &'a str,
    /// How often a copy of the opponent forfeited.
    pub forfeits: u64,
    /// The model's results, unless there were any such forfeits.
    pub result: Option<&'a Standing>,
}

impl<'a> Verdict<'a> {
    pub fn meetings(self) -> impl Iterator<Item = Meeting<'a>> {
        self.0.opponents().map(move |(opponent, own)| {
            let theirs = self.0.forfeits().find(|forfeits| forfeits.agent == opponent);
            let forfeits = theirs.map_or(0, |theirs| theirs.count);
            Meeting { opponent, forfeits, result: (forfeits == 0).then_some(own) }
        })
    }

    /// A sentence for each opponent that forfeited, with its first reason.
    pub fn remarks(self) -> Vec<String> {
        let remark = |forfeits: &Forfeits| {
            format!("There is no result against {}. {forfeits}", forfeits.agent)
        };
        let is_opponent = |label: &str| self.0.opponents().any(|(opponent, _)| opponent == label);
        self.0.forfeits().filter(|forfeits| is_opponent(&forfeits.agent)).map(remark).collect()
    }

    /// The results that stand, if any do.
    pub fn table(self) -> Option<TextTable> {
        let (mut table, mut meetings) = (self.0.results().challenger_table(), self.meetings());
        table.rows.retain(|_| meetings.next().is_some_and(|meeting| meeting.result.is_some()));
        (!table.rows.is_empty()).then_some(table)
    }

    pub fn add_to(self, page: &mut Page) {
        let remarks = self.remarks();
        if remarks.is_empty() {
            return arena::report::add_gauntlet(page, self.0.results());
        }
        page.section("model against each opponent", "Brackets hold 95% intervals.");
        remarks.iter().for_each(|remark| page.remark(remark));
        self.table().inspect(|table| page.table(table));
    }

    /// The model's rows of `matchups.csv`, with `opponent_forfeits`, and null for a spoilt result.
    pub fn to_json(self) -> Value {
        let mut rows = self.0.to_json();
        let objects = rows.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
        for (row, meeting) in objects.zip(self.meetings()) {
            for (key, value) in row.iter_mut() {
                if meeting.result.is_none() && !ALWAYS_TRUE.contains(&key.as_str()) {
                    *value = Value::Null;
                }
            }
            row.insert("opponent_forfeits".to_owned(), meeting.forfeits.into());
        }
        rows
    }
}
