//! The sums that are kept for one selection of games.

use super::record::SeatResult;
use crate::game::Aim;
use crate::stats::{GROUPS, Grouped, Measured, Ratio, Sums};

/// The totals in one block.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub games: u32,
    wins: u32,
    half_points: u32,
    forfeits: u32,
    payoff: i64,
}

impl Totals {
    /// The payoff is kept as a whole multiple of `1 / payoff_scale`.
    #[inline]
    pub fn of_seat(result: &SeatResult, payoff_scale: f64) -> Self {
        let payoff = (result.payoff * payoff_scale).round() as i64;
        let own = Self { payoff, ..Self::default() }.meeting(result.half_points());
        Self { forfeits: result.forfeit.is_some().into(), ..own }
    }

    /// The same seat, with the result of its meeting with one other.
    #[inline]
    pub fn meeting(self, half_points: u8) -> Self {
        let wins = (half_points == 2).into();
        Self { games: 1, wins, half_points: half_points.into(), forfeits: 0, payoff: self.payoff }
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.half_points += other.half_points;
        self.forfeits += other.forfeits;
        self.payoff += other.payoff;
    }
}

/// The sums over the blocks of one stratum.
#[derive(Clone, Debug, Default)]
pub(super) struct Cell {
    wins: Sums,
    half_points: Sums,
    payoff: Sums,
    forfeits: u64,
    /// By group, or empty where nothing needs them.
    groups: Vec<GroupTotals>,
}

#[derive(Clone, Copy, Debug, Default)]
struct GroupTotals {
    games: u64,
    wins: u64,
    half_points: u64,
    payoff: i128,
}

impl Cell {
    #[inline]
    pub fn add_block(&mut self, totals: Totals, group: Option<usize>) {
        self.wins.add_block(totals.wins.into(), totals.games);
        self.half_points.add_block(totals.half_points.into(), totals.games);
        self.payoff.add_block(totals.payoff, totals.games);
        self.forfeits += u64::from(totals.forfeits);
        if let Some(group) = group {
            self.groups.resize(GROUPS, GroupTotals::default());
            self.groups[group].add(&GroupTotals {
                games: totals.games.into(),
                wins: totals.wins.into(),
                half_points: totals.half_points.into(),
                payoff: totals.payoff.into(),
            });
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.half_points.merge(&other.half_points);
        self.payoff.merge(&other.payoff);
        self.forfeits += other.forfeits;
        add_groups(&mut self.groups, &other.groups);
    }
}

impl GroupTotals {
    #[inline]
    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.half_points += other.half_points;
        self.payoff += other.payoff;
    }
}

fn add_groups(sums: &mut Vec<GroupTotals>, others: &[GroupTotals]) {
    sums.resize(sums.len().max(others.len()), GroupTotals::default());
    sums.iter_mut().zip(others).for_each(|(sum, other)| sum.add(other));
}

/// The sums over all strata.
pub(super) struct Joined {
    pub wins: Ratio,
    pub half_points: Ratio,
    pub payoff: Ratio,
    pub payoff_scale: f64,
    pub forfeits: u64,
    groups: Vec<GroupTotals>,
}

impl Joined {
    pub fn new(payoff_scale: f64) -> Self {
        let (wins, half_points, payoff, forfeits, groups) = Default::default();
        Self { wins, half_points, payoff, payoff_scale, forfeits, groups }
    }

    pub fn add_stratum(&mut self, cell: &Cell) {
        self.wins.add_stratum(cell.wins);
        self.half_points.add_stratum(cell.half_points);
        self.payoff.add_stratum(cell.payoff);
        self.forfeits += cell.forfeits;
        add_groups(&mut self.groups, &cell.groups);
    }

    /// Makes the intervals allow for strata that had the same deals.
    pub fn allow_for_shared_deals(&mut self) {
        self.wins.groups = self.grouped(|group| group.wins as f64);
        self.half_points.groups = self.grouped(|group| group.half_points as f64);
        self.payoff.groups = self.grouped(|group| group.payoff as f64);
    }

    pub fn games(&self) -> u64 {
        self.wins.games()
    }

    /// The mean of what players of a game with this aim try to raise.
    pub fn merit(&self, aim: Aim) -> Measured {
        let (whole, grouped, scale) = match aim {
            Aim::Wins => (&self.half_points, self.grouped(|x| x.half_points as f64), 2.0),
            Aim::Payoff => (&self.payoff, self.grouped(|x| x.payoff as f64), self.payoff_scale),
        };
        let bare = || Measured::bare(whole.total() as f64 / whole.games() as f64);
        Measured::bare(0.0).plus(1.0 / scale, &grouped.map_or_else(bare, |x| x.measure()))
    }

    fn grouped(&self, total: fn(&GroupTotals) -> f64) -> Option<Grouped> {
        let groups: &[GroupTotals; GROUPS] = self.groups.as_slice().try_into().ok()?;
        Some(Grouped {
            totals: groups.each_ref().map(total),
            games: groups.map(|x| x.games as f64),
        })
    }
}
