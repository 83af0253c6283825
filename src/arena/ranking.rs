//! The order of the agents, and how sure each step of it is.

use std::collections::BTreeMap;

use super::cell::Joined;
use super::plan::Plan;
use super::tally::{Slice, Subject};
use crate::game::Aim;
use crate::stats::{Lead, Measured, strengths};

pub(super) struct Ranking {
    /// The agents that have played, best first.
    pub order: Vec<u16>,
    /// For each but the last, the chance that it is truly better than the next.
    pub chances: Vec<Option<f64>>,
}

/// Ranks by merit over all games, or else, if the agents met different opposition, `by_leads` in the
/// games that they shared.
pub(super) fn rank(plan: &Plan, slices: &BTreeMap<Subject, Joined>, by_leads: bool) -> Ranking {
    let agents = plan.labels.len() as u16;
    let find = |agent: u16, slice: Slice| slices.get(&Subject { agent, slice });
    let merits: Vec<Measured> = if by_leads {
        let lead = |agent: u16, other: u16| {
            let (own, others) =
                (find(agent, Slice::With(other))?, find(other, Slice::With(agent))?);
            let size = own.merit(plan.aim).plus(-1.0, &others.merit(plan.aim));
            let games = own.games().min(others.games()) as f64;
            Some(Lead { agent: agent.into(), other: other.into(), games, size })
        };
        let leads = (0..agents).flat_map(|a| (0..a).filter_map(move |b| lead(a, b)));
        strengths(agents.into(), &leads.collect::<Vec<_>>())
    } else {
        let merit = |agent| find(agent, Slice::All).map(|all| all.merit(plan.aim));
        (0..agents).map(|agent| merit(agent).unwrap_or(Measured::bare(0.0))).collect()
    };
    let merit = |agent: u16| &merits[usize::from(agent)];
    let games = |agent: u16| find(agent, Slice::All).map_or(0, Joined::games);
    let mut order: Vec<u16> = (0..agents).filter(|&agent| games(agent) > 0).collect();
    order.sort_by(|&a, &b| merit(b).value.total_cmp(&merit(a).value));

    let width = match plan.aim {
        Aim::Wins => 1.0,
        Aim::Payoff => plan.payoff_range.1 - plan.payoff_range.0,
    };
    let chance = |&[own, next]: &[u16; 2]| {
        let upset = width / games(own) as f64 + width / games(next) as f64;
        merit(own).clone().plus(-1.0, merit(next)).chance_above_zero(upset)
    };
    Ranking { chances: order.array_windows().map(chance).collect(), order }
}
