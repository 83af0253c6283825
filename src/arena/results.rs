//! A tournament's results.

use std::collections::BTreeMap;

use super::balance::{Balance, Places};
use super::cell::Joined;
use super::plan::Plan;
use super::ranking::{self, Ranking};
use super::standing::{Keyed, Standing};
use super::tally::{Slice, Subject, Tally};
use crate::game::Aim;
use crate::stats::{Estimate, Sprt, find_cycles};

/// How much of a tournament has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Finished,
    /// The same part of every table's games.
    Level,
    /// More at some tables than at others.
    Ragged,
}

/// The games that one agent forfeited. `Display` gives a sentence.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Forfeits {
    pub agent: String,
    pub count: u64,
    /// All the games that it played.
    pub games: u64,
    pub first_game: u64,
    /// The reason for the first.
    pub reason: String,
}

/// The results of a tournament. `Display` gives the table that `parlor tournament` prints.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) plan: Plan,
    pub(crate) games: u64,
    pub(super) extent: Extent,
    standings: Vec<Standing>,
    /// Whether the agents met different opposition, and so are ranked by their leads head to head.
    pub(super) is_ranked_by_leads: bool,
    /// For each agent but the last, the chance that it is truly better than the next.
    pub(super) chances: Vec<Option<f64>>,
    /// By opponent, over the games in which both sat. These lists follow the standings' order.
    pub(super) matchups: Vec<Keyed<String>>,
    /// By opponent, over each meeting of two seats, where to finish ahead is to win.
    pub(super) crosstable: Vec<Keyed<String>>,
    pub(super) places: Places,
    /// In each, an agent is significantly ahead of the next, and the last of the first.
    pub(super) cycles: Vec<Vec<String>>,
    pub(super) balance: Balance,
    pub(super) forfeits: Vec<Forfeits>,
    pub(super) sprt: Option<Sprt>,
}

impl Results {
    /// Every agent's results, best first by the game's [`Aim`]. In a gauntlet, that is by
    /// how each did against the first agent.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The results of `agent` over the games in which `opponent` also sat, if there were any.
    pub fn matchup(&self, agent: &str, opponent: &str) -> Option<&Standing> {
        let mut rows = self.matchups.iter();
        rows.find(|row| row.standing.agent() == agent && row.key == opponent).map(|x| &x.standing)
    }

    /// The mean merit of all seats.
    pub(super) fn par(&self, aim: Aim) -> f64 {
        let total: f64 =
            self.standings.iter().map(|row| row.merit(aim).value * row.games() as f64).sum();
        total / (self.games.max(1) as f64 * self.plan.schedule.seats as f64)
    }

    pub(super) fn new(plan: &Plan, tally: &Tally, sprt: Option<Sprt>, extent: Extent) -> Self {
        let slices = tally.joined(plan);
        let is_ranked_by_leads = !plan.schedule.is_even() || extent == Extent::Ragged;
        let Ranking { order, chances } = ranking::rank(plan, &slices, is_ranked_by_leads);
        let rows = standings(plan, tally, &slices);
        let find = |agent: u16, slice: Slice| rows.get(&Subject { agent, slice });
        let label = |agent: u16| plan.labels[usize::from(agent)].clone();

        let by_opponent = |slice: fn(u16) -> Slice| {
            let pairs = order.iter().flat_map(|&a| order.iter().map(move |&b| (a, b)));
            let row = |(a, b)| Some(Keyed { key: label(b), standing: find(a, slice(b))?.clone() });
            pairs.filter_map(row).collect()
        };
        let mut places = Places::default();
        order.iter().for_each(|&agent| places.add(&rows, agent));
        let against = |a: usize, b: usize| find(order[a], Slice::Against(order[b]));
        let beats = |a, b| match (against(a, b), against(b, a)) {
            (Some(own), Some(other)) => own.is_above(other, plan.aim),
            _ => false,
        };
        let cycles = (find_cycles(order.len(), beats).iter())
            .map(|cycle| cycle.iter().map(|&rank| label(order[rank])).collect())
            .collect();
        let forfeits = tally.first_forfeits.iter().map(|(&agent, first)| Forfeits {
            agent: label(agent),
            count: find(agent, Slice::All).map_or(0, Standing::forfeits),
            games: find(agent, Slice::All).map_or(0, Standing::games),
            first_game: first.game,
            reason: first.reason.clone(),
        });
        Self {
            plan: plan.clone(),
            games: tally.games,
            extent,
            standings: order.iter().filter_map(|&agent| find(agent, Slice::All).cloned()).collect(),
            is_ranked_by_leads,
            chances,
            matchups: by_opponent(Slice::With),
            crosstable: by_opponent(Slice::Against),
            places,
            cycles,
            balance: Balance::new(tally, &rows),
            forfeits: forfeits.collect(),
            sprt,
        }
    }
}

/// Each slice, with intervals. Those of all agents together have no label and no rating.
fn standings(
    plan: &Plan,
    tally: &Tally,
    slices: &BTreeMap<Subject, Joined>,
) -> BTreeMap<Subject, Standing> {
    let elo = tally.finishes.elo(plan.labels.len(), plan.anchor);
    let standing = |(subject, sums): (&Subject, &Joined)| {
        let agent = usize::from(subject.agent);
        let label = plan.labels.get(agent).map_or("", String::as_str);
        let rating =
            elo.get(agent).copied().unwrap_or(Estimate { value: 0.0, low: 0.0, high: 0.0 });
        (subject.clone(), Standing::new(label, sums, rating, plan))
    };
    slices.iter().map(standing).collect()
}
