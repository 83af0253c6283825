//! A tournament's results.

use std::collections::BTreeMap;

use super::balance::{Balance, Places};
use super::plan::Plan;
use super::ranking::{Merits, Ranking};
use super::standing::{Keyed, Standing};
use super::tally::{EVERYONE, Slice, Subject, Tally};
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
    /// The agents of a stopped run that have yet to meet some of those in the standings.
    pub(super) unranked: Vec<String>,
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
    /// Every agent's results, best first by the game's [`Aim`](crate::Aim). In a gauntlet, that is by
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
    pub(super) fn mean_par(&self) -> f64 {
        let weighted = |row: &Standing| row.par_merit(self.plan.aim) * row.games() as f64;
        let games: u64 = self.standings.iter().map(Standing::games).sum();
        self.standings.iter().map(weighted).sum::<f64>() / games.max(1) as f64
    }

    pub(super) fn new(plan: &Plan, tally: &Tally, sprt: Option<Sprt>, extent: Extent) -> Self {
        let has_idle_table = tally.variety.tables.len() < plan.schedule.tables();
        let is_ranked_by_leads =
            !plan.schedule.is_even() || extent == Extent::Ragged || has_idle_table;
        let (rows, merits) = measure(plan, tally, is_ranked_by_leads);
        let Ranking { order: ranked, chances } = match is_ranked_by_leads {
            true => merits.rank_by_leads(extent),
            false => merits.rank_by_totals(),
        };
        drop(merits);
        let unranked = (0..plan.labels.len() as u16).filter(|agent| !ranked.contains(agent));
        let order: Vec<u16> = ranked.iter().copied().chain(unranked).collect();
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
            standings: ranked
                .iter()
                .filter_map(|&agent| find(agent, Slice::All).cloned())
                .collect(),
            unranked: order[ranked.len()..].iter().map(|&agent| label(agent)).collect(),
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

/// Each slice with its intervals, and what the ranking needs. The sums are large, so only one agent's
/// are joined at a time. The slices of all agents together have no label and no rating.
fn measure<'a>(
    plan: &'a Plan,
    tally: &Tally,
    for_leads: bool,
) -> (BTreeMap<Subject, Standing>, Merits<'a>) {
    let (agents, repeats) = (plan.labels.len(), tally.variety.repeat_rates(plan));
    let elo = tally.finishes.elo(agents, plan.anchor, |a, b| repeats.between(a, b));
    let unrated = Estimate { value: 0.0, low: 0.0, high: 0.0 };
    let (mut rows, mut merits) = (BTreeMap::new(), Merits { plan, slices: BTreeMap::new() });
    for agent in [EVERYONE].into_iter().chain(0..agents as u16) {
        let label = plan.labels.get(usize::from(agent)).map_or("", String::as_str);
        let rating = elo.get(usize::from(agent)).copied().unwrap_or(unrated);
        for (slice, sums) in tally.joined(agent, plan, &repeats) {
            let mut row = Standing::new(label, &sums, rating, plan);
            if let Some(all) = rows.get(&Subject { agent: EVERYONE, slice: slice.clone() }) {
                row.measure_against(all);
            }
            let subject = Subject { agent, slice };
            if subject.slice == Slice::All || for_leads && matches!(subject.slice, Slice::With(_)) {
                merits.slices.insert(subject.clone(), sums.merit(plan));
            }
            rows.insert(subject, row);
        }
    }
    (rows, merits)
}
