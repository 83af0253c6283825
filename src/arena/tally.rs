//! Running sums over blocks: exact, and of a size that does not depend on the number of games.

use std::{borrow::Cow, cmp::Ordering, collections::BTreeMap};

use arrayvec::ArrayVec;

use super::plan::Plan;
use super::record::{Record, SeatResult};
use super::schedule::Block;
use crate::game::MAX_SEATS;
use crate::stats::{Finishes, GROUPS, SHARES, Sums};

/// A selection of one agent's games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slice {
    All,
    /// Those in which this agent also sat.
    With(u16),
    /// Each meeting with a seat of this agent, where to finish ahead is to win.
    Against(u16),
    Seat(u8),
    Role(Cow<'static, str>),
}

/// An agent's totals in one slice of one block.
#[derive(Clone, Copy, Default)]
struct Totals {
    games: u32,
    wins: u32,
    half_points: u32,
    forfeits: u32,
    payoff: i64,
}

impl Totals {
    #[inline]
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.half_points += other.half_points;
        self.forfeits += other.forfeits;
        self.payoff += other.payoff;
    }

    #[inline]
    fn of_game(half_points: u8, payoff: i64, forfeited: bool) -> Self {
        let (wins, forfeits) = ((half_points == 2).into(), forfeited.into());
        Self { games: 1, wins, half_points: half_points.into(), forfeits, payoff }
    }
}

/// An agent's sums in one slice of one stratum.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub wins: Sums,
    pub half_points: Sums,
    pub payoff: Sums,
    pub forfeits: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub games: u64,
    /// Payoffs are summed as whole multiples of the inverse of this.
    pub payoff_scale: f64,
    /// By the blocks' stratum and the agent's games in each, both of which the schedule fixes.
    pub strata: BTreeMap<(usize, u32), BTreeMap<(u16, Slice), Cell>>,
    pub finishes: Finishes,
    pub first_forfeits: BTreeMap<u16, FirstForfeit>,
}

#[derive(Clone, Debug)]
pub(super) struct FirstForfeit {
    pub game: u64,
    pub reason: String,
}

impl Tally {
    pub fn new(plan: &Plan) -> Self {
        let largest = plan.payoff_range.0.abs().max(plan.payoff_range.1.abs());
        // About eleven digits of the largest payoff, at which 10^12 games fit in the sums.
        let payoff_scale = libm::scalbn(SHARES as f64, 20 - libm::ilogb(largest));
        let (strata, finishes, first_forfeits) = Default::default();
        Self { games: 0, payoff_scale, strata, finishes, first_forfeits }
    }

    /// Adds a whole block, whose `games` are in order of rotation.
    pub fn add_block(&mut self, block: &Block, games: &[Record]) {
        self.games += games.len() as u64;
        let mut agents = block.line_up.clone();
        agents.sort_unstable();
        let agents: ArrayVec<u16, MAX_SEATS> =
            agents.chunk_by(|a, b| a == b).map(|copies| copies[0]).collect();
        for &agent in &agents {
            self.add_agent(block, games, agent, &agents);
        }
        for (rotation, game) in games.iter().enumerate() {
            let mut order = ArrayVec::<_, MAX_SEATS>::new();
            for (seat, result) in game.seats.iter().enumerate() {
                let agent = block.agent(rotation, seat);
                order.push((result.rank(), agent));
                if let Some(reason) = &result.forfeit {
                    self.note_forfeit(agent, block.game_number(rotation), reason);
                }
            }
            self.finishes.add_game((block.index % GROUPS as u64) as usize, &mut order);
        }
    }

    fn add_agent(&mut self, block: &Block, games: &[Record], agent: u16, present: &[u16]) {
        let scale = self.payoff_scale;
        let units = |result: &SeatResult| (result.payoff * scale).round() as i64;
        let mut all = Totals::default();
        let mut by_seat = [Totals::default(); MAX_SEATS];
        let mut by_entry_met = [Totals::default(); MAX_SEATS];
        let mut by_role = ArrayVec::<(&Cow<str>, Totals), { MAX_SEATS * MAX_SEATS }>::new();
        for (rotation, game) in games.iter().enumerate() {
            for (seat, own) in game.seats.iter().enumerate() {
                if block.agent(rotation, seat) != agent {
                    continue;
                }
                let totals = Totals::of_game(own.half_points(), units(own), own.forfeit.is_some());
                all.add(totals);
                by_seat[seat].add(totals);
                match by_role.iter_mut().find(|role| *role.0 == own.role) {
                    Some(role) => role.1.add(totals),
                    None if own.role.is_empty() => {}
                    None => by_role.push((&own.role, totals)),
                }
                for (other_seat, other) in game.seats.iter().enumerate() {
                    let half_points = match own.rank().cmp(&other.rank()) {
                        Ordering::Less => 2,
                        Ordering::Equal => 1,
                        Ordering::Greater => 0,
                    };
                    let meeting = Totals::of_game(half_points, totals.payoff, false);
                    by_entry_met[block.entry(rotation, other_seat)].add(meeting);
                }
            }
        }

        let cells = self.strata.entry((block.stratum, all.games)).or_default();
        let mut add = |slice: Slice, totals: Totals| {
            let cell = cells.entry((agent, slice)).or_default();
            cell.wins.add_block(totals.wins.into(), totals.games);
            cell.half_points.add_block(totals.half_points.into(), totals.games);
            cell.payoff.add_block(totals.payoff, totals.games);
            cell.forfeits += u64::from(totals.forfeits);
        };
        add(Slice::All, all);
        (0..games.len()).for_each(|seat| add(Slice::Seat(seat as u8), by_seat[seat]));
        by_role.iter().for_each(|&(role, totals)| add(Slice::Role(role.clone()), totals));
        for &other in present.iter().filter(|&&other| other != agent) {
            let mut meetings = Totals::default();
            for (_, &met) in block.line_up.iter().zip(&by_entry_met).filter(|met| *met.0 == other) {
                meetings.add(met);
            }
            add(Slice::With(other), all);
            add(Slice::Against(other), meetings);
        }
    }

    fn note_forfeit(&mut self, agent: u16, game: u64, reason: &str) {
        if self.first_forfeits.get(&agent).is_none_or(|first| game < first.game) {
            self.first_forfeits.insert(agent, FirstForfeit { game, reason: reason.to_owned() });
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        for (stratum, other_cells) in other.strata {
            let cells = self.strata.entry(stratum).or_default();
            for (key, other) in other_cells {
                let cell = cells.entry(key).or_default();
                cell.wins.merge(&other.wins);
                cell.half_points.merge(&other.half_points);
                cell.payoff.merge(&other.payoff);
                cell.forfeits += other.forfeits;
            }
        }
        self.finishes.merge(other.finishes);
        for (agent, FirstForfeit { game, reason }) in other.first_forfeits {
            self.note_forfeit(agent, game, &reason);
        }
    }
}
