//! Running sums over blocks: exact, and of a size that does not depend on the number of games.

use std::{borrow::Cow, cmp::Ordering, collections::BTreeMap};

use arrayvec::ArrayVec;

use super::block::Block;
use super::cell::{Cell, Joined, Totals};
use super::plan::Plan;
use super::record::Record;
use super::variety::{RepeatRates, Variety};
use crate::game::MAX_SEATS;
use crate::stats::{Finishes, SHARES};

/// In place of an agent's index: all agents together.
pub(super) const EVERYONE: u16 = u16::MAX;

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
    /// The occasions for one of the game's own figures, where for it to happen is to win.
    Figure(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subject {
    pub agent: u16,
    pub slice: Slice,
}

/// One agent's blocks that are alike in what the schedule fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stratum {
    agent: u16,
    table: u32,
    /// The agent's games in each block.
    games: u16,
}

/// A stratum has few slices, and each block brings them in much the same order.
type Cells = Vec<(Slice, Cell)>;

#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub games: u64,
    /// Payoffs are summed as whole multiples of the inverse of this.
    payoff_scale: f64,
    /// Whether every slice needs its sums by group, and not only an agent's whole results.
    groups_every_slice: bool,
    tables: usize,
    strata: BTreeMap<Stratum, Cells>,
    pub finishes: Finishes,
    pub variety: Variety,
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
        Self {
            games: 0,
            // About eleven digits of the largest payoff, at which 10^12 games fit in the sums.
            payoff_scale: libm::scalbn(SHARES as f64, 20 - libm::ilogb(largest)),
            groups_every_slice: !plan.schedule.is_even(),
            tables: plan.schedule.tables(),
            strata: BTreeMap::new(),
            finishes: Finishes::default(),
            variety: Variety::new(),
            first_forfeits: BTreeMap::new(),
        }
    }

    /// Adds a whole block, whose `games` are in order of rotation.
    pub fn add_block(&mut self, block: &Block, games: &[Record]) {
        self.games += games.len() as u64;
        let mut totals = ArrayVec::<Totals, { MAX_SEATS * MAX_SEATS }>::new();
        for (rotation, game) in games.iter().enumerate() {
            let mut order = ArrayVec::<_, MAX_SEATS>::new();
            for (seat, result) in game.seats.iter().enumerate() {
                let agent = block.agent(rotation, seat);
                order.push((result.rank(), agent));
                totals.push(Totals::of_seat(result, self.payoff_scale));
                if let Some(reason) = &result.forfeit {
                    self.note_forfeit(agent, block.game_number(rotation), reason);
                }
            }
            self.finishes.add_game(block.group, &mut order);
        }
        self.variety.add(block, games, self.tables);
        let mut agents = block.line_up.clone();
        agents.sort_unstable();
        let agents: ArrayVec<u16, MAX_SEATS> =
            agents.chunk_by(|a, b| a == b).map(|copies| copies[0]).collect();
        let mut all_seats = Totals::default();
        totals.iter().for_each(|&seat| all_seats.add(seat));
        let played = Played { block, games, totals: &totals, all_seats };
        agents.iter().for_each(|&agent| self.add_agent(&played, agent, &agents));
        // The whole block is left out, so that each agent still counts equally in every seat.
        if !games.iter().any(Record::has_forfeit) {
            self.add_agent(&played, EVERYONE, &[]);
        }
    }

    fn add_agent(&mut self, played: &Played, agent: u16, opponents: &[u16]) {
        let (block, seats) = (played.block, played.games.len());
        let mut all = Totals::default();
        let mut by_seat = [Totals::default(); MAX_SEATS];
        let mut by_entry_met = [Totals::default(); MAX_SEATS];
        let mut by_role = ArrayVec::<(&Cow<str>, Totals), { MAX_SEATS * MAX_SEATS }>::new();
        let mut by_figure: Vec<(&str, Totals)> = Vec::new();
        for (rotation, game) in played.games.iter().enumerate() {
            for (seat, own) in game.seats.iter().enumerate() {
                if agent != EVERYONE && block.agent(rotation, seat) != agent {
                    continue;
                }
                let totals = played.totals[rotation * seats + seat];
                all.add(totals);
                by_seat[seat].add(totals);
                match by_role.iter_mut().find(|role| *role.0 == own.role) {
                    Some(role) => role.1.add(totals),
                    None if own.role.is_empty() => {}
                    None => by_role.push((&own.role, totals)),
                }
                if opponents.is_empty() {
                    continue;
                }
                for &(name, count, out_of) in own.figures.iter().filter(|figure| figure.2 > 0) {
                    let totals = Totals::of_figure(count, out_of);
                    match by_figure.iter_mut().find(|figure| figure.0 == name) {
                        Some(figure) => figure.1.add(totals),
                        None => by_figure.push((name, totals)),
                    }
                }
                for (other_seat, other) in game.seats.iter().enumerate() {
                    let half_points = match own.rank().cmp(&other.rank()) {
                        Ordering::Less => 2,
                        Ordering::Equal => 1,
                        Ordering::Greater => 0,
                    };
                    by_entry_met[block.entry(rotation, other_seat)]
                        .add(totals.meeting(half_points));
                }
            }
        }

        let stratum = Stratum { table: block.stratum as u32, games: all.games as u16, agent };
        let (cells, mut next) = (self.strata.entry(stratum).or_default(), 0);
        let group = self.groups_every_slice.then_some(block.group);
        let mut add = |slice, totals, group| {
            cell(cells, &mut next, slice).add_block(totals, played.all_seats, group);
        };
        if agent != EVERYONE {
            add(Slice::All, all, Some(block.group));
        }
        for (seat, &totals) in by_seat[..seats].iter().enumerate() {
            add(Slice::Seat(seat as u8), totals, group);
        }
        for &other in opponents.iter().filter(|&&other| other != agent) {
            let mut meetings = Totals::default();
            for (_, &met) in block.line_up.iter().zip(&by_entry_met).filter(|met| *met.0 == other) {
                meetings.add(met);
            }
            add(Slice::With(other), all, group);
            add(Slice::Against(other), meetings, None);
        }
        by_role.iter().for_each(|&(role, totals)| add(Slice::Role(role.clone()), totals, group));
        by_figure.iter().for_each(|&(name, totals)| add(Slice::Figure(name), totals, group));
    }

    fn note_forfeit(&mut self, agent: u16, game: u64, reason: &str) {
        if self.first_forfeits.get(&agent).is_none_or(|first| game < first.game) {
            self.first_forfeits.insert(agent, FirstForfeit { game, reason: reason.to_owned() });
        }
    }

    pub fn merge(&mut self, other: Self) {
        if self.games == 0 {
            *self = other;
            return;
        }
        self.games += other.games;
        for (stratum, other_cells) in other.strata {
            let (cells, mut next) = (self.strata.entry(stratum).or_default(), 0);
            for (slice, other) in other_cells {
                cell(cells, &mut next, slice).merge(&other);
            }
        }
        self.finishes.merge(other.finishes);
        self.variety.merge(other.variety);
        for (agent, FirstForfeit { game, reason }) in other.first_forfeits {
            self.note_forfeit(agent, game, &reason);
        }
    }

    /// Joins the strata of each of one agent's slices.
    pub fn joined(&self, agent: u16, plan: &Plan, rates: &RepeatRates) -> BTreeMap<Slice, Joined> {
        let repeats = |slice: &Slice| match *slice {
            _ if agent == EVERYONE => rates.overall(),
            Slice::With(other) | Slice::Against(other) => rates.between(agent.into(), other.into()),
            _ => rates.between(agent.into(), agent.into()),
        };
        let mut slices = BTreeMap::new();
        let from_agent = self.strata.range(Stratum { agent, table: 0, games: 0 }..);
        for (slice, cell) in from_agent.take_while(|x| x.0.agent == agent).flat_map(|x| x.1) {
            let new = || Joined::new(self.payoff_scale, repeats(slice));
            slices.entry(slice.clone()).or_insert_with(new).add_stratum(cell);
        }
        // Only the first agent of a gauntlet sits at several tables.
        if plan.schedule.tables_share_deals && self.tables > 1 && matches!(agent, 0 | EVERYONE) {
            let is_at_one = |slice: &Slice| matches!(slice, Slice::With(_) | Slice::Against(_));
            let spanning = slices.iter_mut().filter(|(slice, _)| !is_at_one(slice));
            spanning.for_each(|(_, joined)| joined.allow_for_shared_deals());
        }
        slices
    }
}

struct Played<'a> {
    block: &'a Block,
    games: &'a [Record],
    /// By rotation, then by seat.
    totals: &'a [Totals],
    all_seats: Totals,
}

/// The cell of `slice`, looked for first at `next`, which is then set to the place after it.
#[inline(always)]
fn cell<'a>(cells: &'a mut Cells, next: &mut usize, slice: Slice) -> &'a mut Cell {
    let is_next = cells.get(*next).is_some_and(|(known, _)| *known == slice);
    let place = if is_next { *next } else { find_or_add(cells, slice) };
    *next = place + 1;
    &mut cells[place].1
}

#[inline(never)]
fn find_or_add(cells: &mut Cells, slice: Slice) -> usize {
    cells.iter().position(|(known, _)| *known == slice).unwrap_or_else(|| {
        cells.push((slice, Cell::default()));
        cells.len() - 1
    })
}
