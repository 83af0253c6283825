//! The sums that are kept for one selection of games.

use super::{plan::Plan, record::SeatResult};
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

    /// One of a game's own figures, kept as so many wins in so many games.
    pub fn of_figure(count: u32, out_of: u32) -> Self {
        Self { games: out_of, wins: count, half_points: 2 * count, ..Self::default() }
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
    /// The totals of all seats in each block, once for each game of the selection.
    all_seats: WideTotals,
    /// By group, or empty where nothing needs them.
    groups: Vec<WideTotals>,
}

/// Totals over many blocks.
#[derive(Clone, Copy, Debug, Default)]
struct WideTotals {
    games: u64,
    wins: u64,
    half_points: u64,
    payoff: i128,
}

impl Cell {
    #[inline]
    pub fn add_block(&mut self, totals: Totals, all_seats: Totals, group: Option<usize>) {
        self.all_seats.add(&WideTotals::of(all_seats, totals.games));
        self.wins.add_block(totals.wins.into(), totals.games);
        self.half_points.add_block(totals.half_points.into(), totals.games);
        self.payoff.add_block(totals.payoff, totals.games);
        self.forfeits += u64::from(totals.forfeits);
        if let Some(group) = group {
            self.groups.resize(GROUPS, WideTotals::default());
            self.groups[group].add(&WideTotals::of(totals, 1));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.wins.merge(&other.wins);
        self.half_points.merge(&other.half_points);
        self.payoff.merge(&other.payoff);
        self.forfeits += other.forfeits;
        self.all_seats.add(&other.all_seats);
        add_groups(&mut self.groups, &other.groups);
    }
}

impl WideTotals {
    #[inline]
    fn of(totals: Totals, times: u32) -> Self {
        let [games, wins, half_points] = [totals.games, totals.wins, totals.half_points]
            .map(|x| u64::from(x) * u64::from(times));
        Self { games, wins, half_points, payoff: i128::from(totals.payoff) * i128::from(times) }
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.half_points += other.half_points;
        self.payoff += other.payoff;
    }
}

fn add_groups(sums: &mut Vec<WideTotals>, others: &[WideTotals]) {
    sums.resize(sums.len().max(others.len()), WideTotals::default());
    sums.iter_mut().zip(others).for_each(|(sum, other)| sum.add(other));
}

/// The sums over all strata.
pub(super) struct Joined {
    pub wins: Ratio,
    pub half_points: Ratio,
    pub payoff: Ratio,
    pub payoff_scale: f64,
    pub forfeits: u64,
    all_seats: WideTotals,
    groups: Vec<WideTotals>,
}

/// The mean results of an average agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Par {
    pub win_rate: f64,
    pub score: f64,
    pub payoff: f64,
}

/// The mean of what players of the game try to raise, for comparing with others.
pub(super) struct Merit {
    pub value: Measured,
    pub games: u64,
    /// What one more surprising game would change.
    pub upset: f64,
    pub error_of_repeats: f64,
}

impl Joined {
    /// `repeats` is how often a distinct game was played again.
    pub fn new(payoff_scale: f64, repeats: f64) -> Self {
        let [wins, half_points, payoff] = [repeats; 3].map(Ratio::with_repeats);
        let (forfeits, all_seats, groups) = Default::default();
        Self { wins, half_points, payoff, payoff_scale, forfeits, all_seats, groups }
    }

    pub fn add_stratum(&mut self, cell: &Cell) {
        self.wins.add_stratum(cell.wins);
        self.half_points.add_stratum(cell.half_points);
        self.payoff.add_stratum(cell.payoff);
        self.forfeits += cell.forfeits;
        self.all_seats.add(&cell.all_seats);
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

    /// The mean of all seats in the same games.
    pub fn par(&self) -> Par {
        let WideTotals { games, wins, half_points, payoff } = self.all_seats;
        let [win_rate, score, payoff] =
            [wins as f64, half_points as f64 / 2.0, payoff as f64 / self.payoff_scale]
                .map(|total| total / games as f64);
        Par { win_rate, score, payoff }
    }

    pub fn merit(&self, plan: &Plan) -> Merit {
        let (whole, grouped, scale, width) = match plan.aim {
            Aim::Wins => (&self.half_points, self.grouped(|x| x.half_points as f64), 2.0, 1.0),
            Aim::Payoff => {
                let width = plan.payoff_range.1 - plan.payoff_range.0;
                (&self.payoff, self.grouped(|x| x.payoff as f64), self.payoff_scale, width)
            }
        };
        let bare = || Measured::bare(whole.total() as f64 / whole.games() as f64);
        Merit {
            value: Measured::bare(0.0)
                .plus(1.0 / scale, &grouped.map_or_else(bare, |x| x.measure())),
            games: self.games(),
            upset: width / self.games() as f64,
            error_of_repeats: whole.error_of_repeats(scale, width),
        }
    }

    fn grouped(&self, total: fn(&WideTotals) -> f64) -> Option<Grouped> {
        let groups: &[WideTotals; GROUPS] = self.groups.as_slice().try_into().ok()?;
        Some(Grouped {
            totals: groups.each_ref().map(total),
            games: groups.map(|x| x.games as f64),
        })
    }
}
