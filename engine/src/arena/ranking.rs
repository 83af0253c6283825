//! The order of the agents, and how sure each step of it is.

use std::collections::BTreeMap;

use super::Format;
use super::cell::Merit;
use super::plan::Plan;
use super::results::Extent;
use super::tally::{Slice, Subject};
use crate::stats::{Lead, Measured, strengths};

pub(super) struct Ranking {
    /// Best first.
    pub order: Vec<u16>,
    /// For each but the last, the chance that it is truly better than the next.
    pub chances: Vec<Option<f64>>,
}

/// Each agent's merit over all its games and, to rank by leads, in those with each opponent.
pub(super) struct Merits<'a> {
    pub plan: &'a Plan,
    pub slices: BTreeMap<Subject, Merit>,
}

impl Merits<'_> {
    /// For agents that all met the same opposition.
    pub fn rank_by_totals(&self) -> Ranking {
        let value = |agent| self.find(agent, Slice::All).map(|all| all.value.clone());
        let values = self.agents().map(|agent| value(agent).unwrap_or(Measured::bare(0.0)));
        self.rank(self.that_played().collect(), &values.collect::<Vec<_>>(), 1.0)
    }

    /// Ranks by the leads in the games that two agents shared.
    pub fn rank_by_leads(&self, extent: Extent) -> Ranking {
        let agents = self.comparable();
        let lead = |agent: u16, other: u16| {
            let own = self.find(agent, Slice::With(other))?;
            let others = self.find(other, Slice::With(agent))?;
            let size = own.value.clone().plus(-1.0, &others.value);
            // In a stopped run each pair weighs the same, as it will at the end.
            let games = if extent == Extent::Finished { own.games.min(others.games) } else { 1 };
            Some(Lead { agent: agent.into(), other: other.into(), games: games as f64, size })
        };
        let pairs = agents.iter().flat_map(|&a| agents.iter().map(move |&b| (a, b)));
        let leads: Vec<_> = pairs.filter(|(a, b)| b < a).filter_map(|(a, b)| lead(a, b)).collect();
        // What one agent gains in a shared game, the other loses.
        self.rank(agents, &strengths(self.plan.labels.len(), &leads), 2.0)
    }

    /// In a round robin, agents that have all met each other, with the earliest named preferred. In a
    /// gauntlet all have the same yardstick, the first agent.
    fn comparable(&self) -> Vec<u16> {
        let mut kept = Vec::new();
        for agent in self.that_played() {
            let has_met = |&other: &u16| self.find(agent, Slice::With(other)).is_some();
            if self.plan.schedule.format == Format::Gauntlet || kept.iter().all(has_met) {
                kept.push(agent);
            }
        }
        kept
    }

    /// `leverage` is how far a change in an agent's merit moves its entry in `values`.
    fn rank(&self, mut order: Vec<u16>, values: &[Measured], leverage: f64) -> Ranking {
        let value = |agent: u16| &values[usize::from(agent)];
        order.sort_by(|&a, &b| value(b).value.total_cmp(&value(a).value));
        let doubt = |agent| {
            let all = self.find(agent, Slice::All)?;
            Some(all.upset + leverage * all.error_of_repeats)
        };
        let chance = |&[own, next]: &[u16; 2]| {
            value(own).clone().plus(-1.0, value(next)).chance_above_zero(doubt(own)? + doubt(next)?)
        };
        Ranking { chances: order.array_windows().map(chance).collect(), order }
    }

    fn agents(&self) -> std::ops::Range<u16> {
        0..self.plan.labels.len() as u16
    }

    fn that_played(&self) -> impl Iterator<Item = u16> {
        self.agents().filter(|&agent| self.find(agent, Slice::All).is_some())
    }

    fn find(&self, agent: u16, slice: Slice) -> Option<&Merit> {
        self.slices.get(&Subject { agent, slice })
    }
}
