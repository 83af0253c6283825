//! What learning adds to a helper: the model's results beside those of its helper alone.

use serde_json::Value;

use super::scores::Scores;
use crate::arena::text::by_aim;
use crate::game::Aim;
use crate::report::TextTable;
use crate::report::sheet;
use crate::stats::Estimate;

pub(super) const EXPLANATION: &str =
    "The helper alone is the same player with no network: it draws among the open moves by lot.";

/// Of `gauntlet.csv`: the helper's score or payoff, and the model's less that.
pub(super) const COLUMNS: [&str; 6] =
    ["helper", "helper_low", "helper_high", "gain", "gain_low", "gain_high"];

impl Scores {
    /// The score or payoff of the helper alone, that of the model, and the model's gain.
    fn beside_helper(&self, opponent: &str) -> Option<[Estimate; 3]> {
        let alone = self.helper_alone.as_ref()?.against(opponent)?;
        let [alone, model] = [alone, self.against(opponent)?].map(|it| it.merit(self.aim));
        // Newcombe's interval, as if the two were independent. Shared deals only make it cautious.
        let value = model.value - alone.value;
        let low = value - libm::hypot(model.value - model.low, alone.high - alone.value);
        let high = value + libm::hypot(model.high - model.value, alone.value - alone.low);
        Some([alone, model, Estimate { value, low, high }])
    }

    pub(super) fn helper_table(&self) -> Option<TextTable> {
        let header = match self.aim {
            Aim::Wins => ["helper alone, score %", "model, score %"],
            Aim::Payoff => ["helper alone, payoff", "model, payoff"],
        };
        let cell = |merit| by_aim(merit, self.aim);
        let row = |label: &String| {
            Some([label.clone()].into_iter().chain(self.beside_helper(label)?.map(cell)).collect())
        };
        let rows: Vec<_> = self.opponents.iter().filter_map(|them| row(&them.label)).collect();
        let header = vec!["opponent", header[0], header[1], "learning adds"];
        (!rows.is_empty()).then_some(TextTable { name_columns: 1, header, rows })
    }

    /// The value of one of the [`COLUMNS`].
    pub(super) fn helper_cell(&self, opponent: &str, column: &str) -> Value {
        let Some([alone, _, gain]) = self.beside_helper(opponent) else { return Value::Null };
        let figures = [alone, gain].into_iter().flat_map(|it| [it.value, it.low, it.high]);
        let found = COLUMNS.into_iter().zip(figures).find(|(name, _)| *name == column);
        found.map_or(Value::Null, |(_, figure)| sheet::number(figure))
    }
}
