//! How a model did against each of its opponents.
//!
//! Beating a bot that has crashed says nothing of a model. Leaving out just those games would not
//! do either, since a bot may fail in the very positions that it is losing. So a forfeit voids the
//! whole match.

use serde_json::Value;

use super::helper;
use super::judge::MODEL_LABEL;
use super::trainable::Opponent;
use crate::arena::{self, Gauntlet, Standing};
use crate::game::Aim;
use crate::report::sheet::{self, Sheet};
use crate::report::{Page, TextTable};

#[derive(Clone, Debug)]
pub(crate) struct Scores {
    pub(super) aim: Aim,
    pub(super) opponents: Vec<Opponent>,
    /// Against the opponents that did not forfeit, if there are any.
    pub gauntlet: Option<Gauntlet>,
    /// The same games for the model's helper with no network, if it has one.
    pub(super) helper_alone: Option<Gauntlet>,
    pub(super) voids: Vec<VoidMatch>,
}

/// A match that has no result.
#[derive(Clone, Debug)]
pub(super) struct VoidMatch {
    pub opponent: String,
    /// Why the opponent forfeited.
    reason: String,
    /// The columns that its result would have had.
    columns: Vec<String>,
}

impl VoidMatch {
    /// The matches of `gauntlet` in which the opponent forfeited.
    pub fn all_in(gauntlet: &Gauntlet) -> Vec<Self> {
        let columns = columns(&gauntlet.to_json());
        let theirs = gauntlet.forfeits().filter(|forfeits| forfeits.agent != MODEL_LABEL);
        let void = |forfeits: &arena::Forfeits| Self {
            opponent: forfeits.agent.clone(),
            reason: forfeits.reason.clone(),
            columns: columns.clone(),
        };
        theirs.map(void).collect()
    }

    pub fn remark(&self) -> String {
        format!("There is no result against {}, which forfeited: {}", self.opponent, self.reason)
    }
}

impl Scores {
    /// The model's results among copies of `opponent`, unless that forfeited.
    pub fn against(&self, opponent: &str) -> Option<&Standing> {
        self.gauntlet.as_ref()?.against(opponent)
    }

    /// How far the model's score or payoff, whichever is the game's aim, is above par.
    fn lead(&self, opponent: &str) -> Option<f64> {
        self.against(opponent).map(|own| own.merit(self.aim).value - own.par_merit(self.aim))
    }

    /// The opponents among whose copies the model did worse than the average seat.
    pub(super) fn below_par(&self) -> Vec<&str> {
        let labels = self.opponents.iter().map(|opponent| opponent.label.as_str());
        labels.filter(|label| self.lead(label).is_some_and(|lead| lead < -1e-9)).collect()
    }

    /// A sentence for each match that has no result.
    pub fn forfeits(&self) -> Vec<String> {
        self.voids.iter().map(VoidMatch::remark).collect()
    }

    /// A sentence for each match that has no result, or a bad one.
    pub(super) fn remarks(&self) -> Vec<String> {
        let shortfall = |opponent: &str| {
            let standing = self.against(opponent)?;
            let (own, par) = (standing.merit(self.aim), standing.par_merit(self.aim));
            let figures = match self.aim {
                Aim::Wins => {
                    format!("it scores {:.1}%, and par is {:.1}%", 100.0 * own.value, 100.0 * par)
                }
                Aim::Payoff => format!("its payoff is {:.3}, and par is {:.3}", own.value, par),
            };
            let doubt = if own.high >= par { ", though luck could explain that" } else { "" };
            Some(format!("The model is below par against {opponent}: {figures}{doubt}."))
        };
        let mut remarks = self.forfeits();
        remarks.extend(self.below_par().into_iter().filter_map(shortfall));
        remarks
    }

    /// The results that stand, if any do.
    pub(super) fn table(&self) -> Option<TextTable> {
        let mut table = self.gauntlet.as_ref()?.results().challenger_table();
        let played = self.opponents.iter().filter(|them| self.against(&them.label).is_some());
        for (row, opponent) in table.rows.iter_mut().zip(played) {
            row.insert(1, opponent.familiarity().to_owned());
        }
        table.header.insert(1, "trained against");
        table.name_columns += 1;
        Some(table)
    }

    pub(super) fn add_to(&self, page: &mut Page) {
        self.remarks().iter().for_each(|remark| page.remark(remark));
        if let Some((gauntlet, table)) = self.gauntlet.as_ref().zip(self.table()) {
            arena::report::add_gauntlet_with(page, gauntlet.results(), &table);
            if let Some(table) = self.helper_table() {
                page.section("What learning adds", helper::EXPLANATION);
                page.table(&table);
            }
        }
    }

    /// A row for each opponent: the model's row of `matchups.csv`, with null for a void figure.
    pub(super) fn sheet(&self) -> Sheet<'static> {
        let played = self.gauntlet.as_ref().map_or(Value::Null, Gauntlet::to_json);
        let mut header = self.voids.first().map_or_else(|| columns(&played), |x| x.columns.clone());
        header.extend(["opponent_forfeits", "trained_against", "lead"].map(str::to_owned));
        header.extend(self.helper_alone.iter().flat_map(|_| helper::COLUMNS.map(str::to_owned)));
        let row = |Opponent { label, trained_against, .. }: &Opponent| {
            let result =
                played.as_array().into_iter().flatten().find(|row| row["opponent"] == **label);
            let cell = |column: &String| match (column.as_str(), result) {
                ("agent", _) => MODEL_LABEL.into(),
                ("opponent", _) => label.as_str().into(),
                ("opponent_forfeits", _) => u64::from(result.is_none()).into(),
                ("trained_against", _) => (*trained_against).into(),
                ("lead", _) => self.lead(label).map_or(Value::Null, sheet::number),
                _ if helper::COLUMNS.contains(&column.as_str()) => self.helper_cell(label, column),
                (_, Some(result)) => result[column].clone(),
                ("games" | "forfeits", None) => 0.into(),
                (_, None) => Value::Null,
            };
            header.iter().map(cell).collect()
        };
        let rows: Vec<_> = self.opponents.iter().map(row).collect();
        Sheet { name: "gauntlet", header, rows: Box::new(rows.into_iter()) }
    }
}

impl Opponent {
    /// Its cell in the column "trained against".
    pub fn familiarity(&self) -> &'static str {
        if self.trained_against { "yes" } else { "no" }
    }
}

/// The keys of the first of `rows`.
fn columns(rows: &Value) -> Vec<String> {
    rows[0].as_object().into_iter().flat_map(|row| row.keys().cloned()).collect()
}
