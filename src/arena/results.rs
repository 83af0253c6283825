//! A tournament's standings, with intervals.

use std::collections::BTreeMap;

use super::plan::Plan;
use super::tally::{Cell, Slice, Tally};
use crate::game::Aim;
use crate::stats::{Estimate, Ratio, Sprt, find_cycles};

/// One agent's results. Counts are per seat occupied, so copies at one table count once each.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    agent: String,
    games: u64,
    wins: u64,
    draws: u64,
    forfeits: u64,
    win_rate: Estimate,
    score: Estimate,
    mean_payoff: Estimate,
    elo: Estimate,
}

impl Standing {
    /// The agent's label.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    /// Games played.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Games won.
    pub fn wins(&self) -> u64 {
        self.wins
    }

    /// Games drawn.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// Games lost, forfeits included.
    pub fn losses(&self) -> u64 {
        self.games - self.wins - self.draws
    }

    /// Games forfeited.
    pub fn forfeits(&self) -> u64 {
        self.forfeits
    }

    /// The share of games won, from 0 to 1.
    pub fn win_rate(&self) -> Estimate {
        self.win_rate
    }

    /// The share of games won, with a draw as half a win.
    pub fn score(&self) -> Estimate {
        self.score
    }

    /// The mean payoff per game.
    pub fn mean_payoff(&self) -> Estimate {
        self.mean_payoff
    }

    /// The agent's rating over the whole tournament, in which the mean rating is 0.
    pub fn elo(&self) -> Estimate {
        self.elo
    }

    /// Whether the interval of its merit lies wholly above the other's.
    pub(crate) fn is_above(&self, other: &Self, aim: Aim) -> bool {
        self.merit(aim).low > other.merit(aim).high
    }

    /// The measure that players of a game with this aim try to raise.
    pub(crate) fn merit(&self, aim: Aim) -> Estimate {
        match aim {
            Aim::Wins => self.score,
            Aim::Payoff => self.mean_payoff,
        }
    }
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
    pub(crate) plan: Plan,
    pub(crate) games: u64,
    standings: Vec<Standing>,
    /// By opponent, over the games in which both sat. These lists follow the standings' order.
    pub(crate) matchups: Vec<(String, Standing)>,
    /// By opponent, over each meeting of two seats, where to finish ahead is to win.
    pub(crate) crosstable: Vec<(String, Standing)>,
    pub(crate) seats: Vec<(u8, Standing)>,
    pub(crate) roles: Vec<(String, Standing)>,
    /// In each, an agent is significantly ahead of the next, and the last of the first.
    pub(crate) cycles: Vec<Vec<String>>,
    pub(crate) forfeits: Vec<Forfeits>,
    pub(crate) sprt: Option<Sprt>,
}

impl Results {
    /// Every agent's results, best first by the game's [`Aim`].
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The results of `agent` over the games in which `opponent` also sat, if there were any.
    pub fn matchup(&self, agent: &str, opponent: &str) -> Option<&Standing> {
        let found =
            self.matchups.iter().find(|(other, row)| row.agent == agent && other == opponent);
        found.map(|(_, row)| row)
    }

    pub(super) fn new(plan: &Plan, tally: &Tally, sprt: Option<Sprt>) -> Self {
        let rows = summarise(plan, tally);
        let label = |agent: u16| plan.labels[usize::from(agent)].clone();
        let overall = |agent: u16| rows.get(&(agent, Slice::All));
        let mut ranked: Vec<u16> =
            (0..plan.labels.len() as u16).filter(|&agent| overall(agent).is_some()).collect();
        let merit = |agent| overall(agent).map_or(0.0, |row| row.merit(plan.aim).value);
        ranked.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));

        let by_opponent = |slice: fn(u16) -> Slice| {
            let pairs = ranked.iter().flat_map(|&a| ranked.iter().map(move |&b| (a, b)));
            pairs.filter_map(|(a, b)| Some((label(b), rows.get(&(a, slice(b)))?.clone()))).collect()
        };
        let (mut seats, mut roles) = (Vec::new(), Vec::new());
        for &agent in &ranked {
            for ((_, slice), row) in rows.range((agent, Slice::All)..(agent + 1, Slice::All)) {
                match slice {
                    Slice::Seat(seat) => seats.push((*seat, row.clone())),
                    Slice::Role(role) => roles.push((role.to_string(), row.clone())),
                    _ => {}
                }
            }
        }
        let against = |a: usize, b: usize| rows.get(&(ranked[a], Slice::Against(ranked[b])));
        let beats = |a, b| match (against(a, b), against(b, a)) {
            (Some(own), Some(other)) => own.is_above(other, plan.aim),
            _ => false,
        };
        let cycles = (find_cycles(ranked.len(), beats).iter())
            .map(|cycle| cycle.iter().map(|&rank| label(ranked[rank])).collect())
            .collect();
        Self {
            plan: plan.clone(),
            games: tally.games,
            standings: ranked.iter().filter_map(|&agent| overall(agent).cloned()).collect(),
            matchups: by_opponent(Slice::With),
            crosstable: by_opponent(Slice::Against),
            seats,
            roles,
            cycles,
            forfeits: (tally.first_forfeits.iter())
                .map(|(&agent, first)| Forfeits {
                    agent: label(agent),
                    count: overall(agent).map_or(0, Standing::forfeits),
                    games: overall(agent).map_or(0, Standing::games),
                    first_game: first.game,
                    reason: first.reason.clone(),
                })
                .collect(),
            sprt,
        }
    }
}

/// Joins the strata of each slice.
fn summarise(plan: &Plan, tally: &Tally) -> BTreeMap<(u16, Slice), Standing> {
    let mut slices = BTreeMap::<_, Vec<&Cell>>::new();
    for (key, cell) in tally.strata.values().flatten() {
        slices.entry(key).or_default().push(cell);
    }
    let elo = tally.finishes.elo(plan.labels.len());
    let standing = |agent: usize, cells: &[&Cell]| {
        let [mut wins, mut half_points, mut payoff] = <[Ratio; 3]>::default();
        for cell in cells {
            wins.add_stratum(cell.wins);
            half_points.add_stratum(cell.half_points);
            payoff.add_stratum(cell.payoff);
        }
        Standing {
            agent: plan.labels[agent].clone(),
            games: wins.games(),
            wins: wins.total() as u64,
            draws: (half_points.total() - 2 * wins.total()) as u64,
            forfeits: cells.iter().map(|cell| cell.forfeits).sum(),
            win_rate: wins.rate(1.0),
            score: half_points.rate(2.0),
            mean_payoff: payoff.mean(tally.payoff_scale, plan.payoff_range),
            elo: elo[agent],
        }
    };
    slices.into_iter().map(|(key, cells)| (key.clone(), standing(key.0.into(), &cells))).collect()
}
