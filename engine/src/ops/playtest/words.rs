//! Figures in words.

use super::variant::Variant;
use crate::ops::record::rounded;
use crate::stats::Estimate;

pub(super) fn percent(share: Estimate) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| 100.0 * share);
    format!("{value:.1}% ({low:.1} to {high:.1})")
}

impl Variant {
    pub fn figure(&self, merit: f64) -> String {
        match self.is_for_points() {
            true => format!("{:+.3}", rounded(merit)),
            false => format!("{:.1}%", 100.0 * merit),
        }
    }

    pub fn interval(&self, merit: Estimate) -> String {
        let [value, low, high] = [merit.value, merit.low, merit.high].map(|x| self.figure(x));
        match self.is_for_points() {
            true if merit.low == merit.high => format!("{value} (by the solver)"),
            true => format!("{value} ({low} to {high})"),
            false => percent(merit),
        }
    }

    pub fn result(&self, merit: Estimate) -> String {
        let verb = if self.is_for_points() { "gets a payoff of" } else { "scores" };
        format!("{verb} {}", self.interval(merit))
    }

    pub fn difference(&self, gain: Estimate) -> String {
        let (verb, ends) = match gain.value < 0.0 {
            true => ("loses", [-gain.value, -gain.high, -gain.low]),
            false => ("gains", [gain.value, gain.low, gain.high]),
        };
        let (scale, unit, digits) =
            if self.is_for_points() { (1.0, "in payoff", 3) } else { (100.0, "points", 1) };
        let [value, low, high] = ends.map(|end| format!("{:.digits$}", scale * end));
        format!("{verb} {value} {unit} ({low} to {high})")
    }
}
