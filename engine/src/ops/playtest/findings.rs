//! From a variant's figures to findings in plain words.

use statrs::distribution::{ContinuousCDF, Normal};

use super::leads::{HALFWAY, SHORTEST};
use super::mean::Mean;
use super::tally::{Side, Sort, Tally};
use super::variant::Variant;
use super::words::percent;
use super::{moves, schedule};
use crate::stats::Estimate;

/// Nothing is concluded from fewer values than this.
const LEAST_COUNT: u64 = 10;
/// The tests of a variant, but for those of its sides and moves.
const OTHER_TESTS: usize = 6;
/// As shares of the stake: the least advantage that is worth telling, and the most that may go
/// unseen in a game that is called fair.
const LEAST_ADVANTAGE: f64 = 0.01;
const FAIR: f64 = 0.05;
/// As shares of par: the gain among random players below which a game is luck, and the gain that
/// must be ruled out.
const LITTLE_SKILL: f64 = 0.05;
const REAL_SKILL: f64 = 0.2;
const MANY_DRAWS: f64 = 0.4;
const MANY_FORCED: f64 = 0.5;
const MANY_LONG: f64 = 0.1;
const SAFE_LEAD: f64 = 0.85;
/// In moves. A shorter game cannot drag.
const SHORT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    SeatAdvantage,
    Drawish,
    Luck,
    UselessMove,
    DominantMove,
    DecidedEarly,
    Drags,
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub kind: Kind,
    /// The name of the move, if it is about one.
    pub action: Option<String>,
    pub text: String,
    pub shown_by: Sort,
}

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Found,
    Absent,
    Unsure,
}

pub(super) struct Judge<'a> {
    pub variant: &'a Variant,
    pub tally: &'a Tally,
    /// How much wider than at 95% an interval must be, to allow for the number of tests.
    stretch: f64,
    pub findings: Vec<Finding>,
    /// What there were not enough games to tell.
    pub unsure: Vec<Finding>,
}

/// A seat or a role.
pub(super) struct Standing {
    pub name: String,
    pub side: Side,
    pub merit: Estimate,
    /// The same, allowing for the number of tests.
    pub sure: Estimate,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::SeatAdvantage => "seat-advantage",
            Self::Drawish => "drawish",
            Self::Luck => "luck",
            Self::UselessMove => "useless-move",
            Self::DominantMove => "dominant-move",
            Self::DecidedEarly => "decided-early",
            Self::Drags => "drags",
        }
    }
}

impl Verdict {
    pub fn of(is_found: bool, is_absent: bool) -> Self {
        match (is_found, is_absent) {
            (true, _) => Self::Found,
            (_, true) => Self::Absent,
            _ => Self::Unsure,
        }
    }

    fn above(estimate: Estimate, limit: f64) -> Self {
        Self::of(estimate.low > limit, estimate.high <= limit)
    }
}

/// Judges each variant. By Bonferroni's rule, chance gives at most 1 run in 20 any false finding.
pub(super) fn judge<'a>(variants: &'a [Variant], tallies: &'a [Tally]) -> Vec<Judge<'a>> {
    let tests = |tally: &Tally| tally.seats.len() + tally.roles.len() + moves::MOST_TRIALS;
    let tests: usize = tallies.iter().map(|tally| tests(tally) + OTHER_TESTS).sum();
    let quantile = |tests: usize| Normal::standard().inverse_cdf(1.0 - 0.025 / tests as f64);
    let stretch = quantile(tests) / quantile(1);
    let judge = |(variant, tally)| {
        let mut judge = Judge { variant, tally, stretch, findings: Vec::new(), unsure: Vec::new() };
        judge.judge_sides();
        judge.judge_luck();
        judge.judge_moves();
        judge.judge_course();
        judge
    };
    variants.iter().zip(tallies).map(judge).collect()
}

impl Judge<'_> {
    /// The interval that decides a test. Its ends are NaN, and pass none, until it has some games.
    pub fn sure(&self, mean: &Mean) -> Estimate {
        let estimate = mean.stretched(self.stretch);
        let unknown = Estimate { low: f64::NAN, high: f64::NAN, ..estimate };
        if mean.count() < LEAST_COUNT { unknown } else { estimate }
    }

    pub fn conclude(
        &mut self,
        verdict: Verdict,
        kind: Kind,
        action: Option<String>,
        text: String,
        shown_by: Sort,
    ) {
        let finding = Finding { kind, action, text, shown_by };
        match verdict {
            Verdict::Found => self.findings.push(finding),
            Verdict::Unsure => self.unsure.push(finding),
            Verdict::Absent => {}
        }
    }

    pub fn seats(&self) -> Vec<Standing> {
        let seat = |(seat, side)| {
            let standing = self.standing(format!("seat {seat}"), side);
            let Some(payoffs) = &self.variant.exact_payoffs else { return standing };
            let exact = Estimate { value: payoffs[seat], low: payoffs[seat], high: payoffs[seat] };
            Standing { merit: exact, sure: exact, ..standing }
        };
        self.tally.seats.iter().enumerate().map(seat).collect()
    }

    pub fn roles(&self) -> Vec<Standing> {
        self.tally.roles.iter().map(|(role, side)| self.standing(role.clone(), side)).collect()
    }

    fn standing(&self, name: String, side: &Side) -> Standing {
        let mean = if self.variant.is_for_points() { &side.payoff } else { &side.score };
        Standing { name, side: *side, merit: mean.estimate(), sure: self.sure(mean) }
    }

    /// The merit of an average seat.
    pub fn par(&self) -> f64 {
        let seats = self.seats();
        seats.iter().map(|seat| seat.merit.value).sum::<f64>() / seats.len() as f64
    }

    /// How far the best seat or role is ahead of the worst, as a share of the stake.
    pub fn gap(&self) -> f64 {
        let gap = |sides: Vec<Standing>| {
            extremes(&sides).map_or(0.0, |[best, worst]| best.merit.value - worst.merit.value)
        };
        gap(self.seats()).max(gap(self.roles())) / self.variant.pilot.stake
    }

    /// About half the width of the gap's 95% interval.
    pub fn gap_error(&self) -> f64 {
        let sides = self.seats().into_iter().chain(self.roles());
        let width = sides.map(|side| side.merit.high - side.merit.low).fold(0.0, f64::max);
        width / self.variant.pilot.stake
    }

    fn judge_sides(&mut self) {
        let (stake, par) = (self.variant.pilot.stake, self.par());
        for (sides, are_seats) in [(self.roles(), false), (self.seats(), true)] {
            let Some([best, worst]) = extremes(&sides) else { continue };
            // Roles differ in size, so that their mean is no par.
            let (is_clear, middle) = match are_seats {
                true => (best.sure.low > par || worst.sure.high < par, par),
                false => {
                    (best.sure.low > worst.sure.high, best.merit.value.midpoint(worst.merit.value))
                }
            };
            let verdict = Verdict::of(
                is_clear && best.merit.value - worst.merit.value > 2.0 * LEAST_ADVANTAGE * stake,
                sides.iter().all(|Standing { sure, .. }| {
                    sure.high < middle + FAIR * stake && sure.low > middle - FAIR * stake
                }),
            );
            let text = format!(
                "It is best to be {}, which {}, while {} {}.",
                best.name,
                self.variant.result(best.merit),
                worst.name,
                self.variant.result(worst.merit),
            );
            self.conclude(verdict, Kind::SeatAdvantage, None, text, Sort::WonBy(best.name.clone()));
        }
    }

    fn judge_luck(&mut self) {
        let (variant, table) = (self.variant, schedule::skill(self.variant));
        let gain = self.sure(&self.tally.contest(table).gain);
        let par = variant.pilot.stake / variant.game.seats() as f64;
        let verdict = Verdict::of(
            gain.value < LITTLE_SKILL * par && gain.high < REAL_SKILL * par,
            gain.value >= LITTLE_SKILL * par && gain.low > 0.0,
        );
        let text = format!(
            "Skill counts for next to nothing{}. {}",
            if variant.is_exact { "" } else { ", unless it lies deeper than these players see" },
            self.strength()
        );
        self.conclude(verdict, Kind::Luck, None, text, Sort::At(table, false));
    }

    /// How good the strongest player is, in a sentence.
    pub fn strength(&self) -> String {
        let (variant, contest) = (self.variant, self.tally.contest(schedule::skill(self.variant)));
        let (merit, player) = (contest.merit.estimate(), variant.strongest().label());
        if contest.rounds == 0 {
            return format!("There was no time to measure {player} among random players.");
        }
        let par = variant.figure(merit.value - contest.gain.estimate().value);
        format!("Among random players, {player} {}, where par is {par}.", variant.result(merit))
    }

    fn judge_course(&mut self) {
        let tally = self.tally;
        let text = format!("{} of the games are drawn.", percent(tally.draws.estimate()));
        let verdict = Verdict::above(self.sure(&tally.draws), MANY_DRAWS);
        self.conclude(verdict, Kind::Drawish, None, text, Sort::Drawn);

        let (median, halfway) = (tally.length_at(0.5), &tally.leader_wins[HALFWAY]);
        if median >= SHORTEST && halfway.count() > 0 {
            let text = format!(
                "Whoever leads halfway wins {} of the games that have a winner. On average the \
                 lead changes {:.1} times, and is settled after {:.0}% of the moves.",
                percent(halfway.estimate()),
                tally.lead_changes.estimate().value,
                100.0 * tally.settled.estimate().value,
            );
            let verdict = Verdict::above(self.sure(halfway), SAFE_LEAD);
            self.conclude(verdict, Kind::DecidedEarly, None, text, Sort::DecidedEarly);
        }

        let (long, patience) = ((2 * median).max(SHORT), self.variant.pilot.patience);
        let (tail, stalled) = (tally.share_longer_than(long), tally.share_longer_than(patience));
        let text = format!(
            "{} of the games were not over after {patience} moves, and were finished at random.",
            percent(stalled.estimate())
        );
        let verdict = Verdict::of(self.sure(&stalled).low > 0.01, true);
        self.conclude(verdict, Kind::Drags, None, text, Sort::Longest);
        let text = format!(
            "Half of the games are over in {median} moves, but {} take more than {long}.",
            percent(tail.estimate())
        );
        let verdict = Verdict::above(self.sure(&tail), MANY_LONG);
        self.conclude(verdict, Kind::Drags, None, text, Sort::Longest);
        if median >= SHORT {
            let text =
                format!("{} of the turns allow only one move.", percent(tally.forced.estimate()));
            let verdict = Verdict::above(self.sure(&tally.forced), MANY_FORCED);
            self.conclude(verdict, Kind::Drags, None, text, Sort::Any);
        }
    }
}

/// The best and the worst of two sides or more.
fn extremes(sides: &[Standing]) -> Option<[&Standing; 2]> {
    let by_merit = |a: &&Standing, b: &&Standing| a.merit.value.total_cmp(&b.merit.value);
    let both = sides.iter().max_by(by_merit).zip(sides.iter().min_by(by_merit));
    both.filter(|_| sides.len() > 1).map(Into::into)
}
