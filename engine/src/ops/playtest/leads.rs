//! Who led a game when, by the players' own estimates of their chances.
//!
//! A search's estimates need not be calibrated, so they only name the leader. How safe a lead is,
//! the results say.

use super::variant::Variant;
use crate::agent::Decision;
use crate::arena::record::SeatResult;
use crate::game::Seat;

/// The leader is noted after each tenth of a game but the last.
pub(super) const STAGES: usize = 9;
pub(super) const HALFWAY: usize = STAGES / 2;
/// In moves. A shorter game has no course to speak of.
pub(super) const SHORTEST: usize = 8;
/// It takes this share of the stake to gain the lead, so that noise does not pass it to and fro.
const MARGIN: f64 = 0.1;

pub(super) struct Leads {
    pub changes: usize,
    /// The share of the game that had gone when a winner took the lead for good, or else 1.
    pub settled: f64,
    pub leader_wins: [bool; STAGES],
}

impl Leads {
    /// Nothing for a game that nobody won, or whose players gave no estimates.
    pub fn of(decisions: &[Decision], seats: &[SeatResult], variant: &Variant) -> Option<Self> {
        let is_winner = |seat: Seat| seats[seat].place == 1;
        if (0..seats.len()).all(is_winner) || decisions.iter().all(|x| x.prospect.is_none()) {
            return None;
        }
        let (least, most) = variant.range();
        let leaders =
            leaders(decisions, seats.len(), MARGIN * variant.pilot.stake / (most - least));
        let are_allies = |a: Seat, b: Seat| {
            a == b
                || is_winner(a) && is_winner(b)
                || !seats[a].role.is_empty() && seats[a].role == seats[b].role
        };
        let is_change = |pair: &&[Option<Seat>]| {
            pair[0].zip(pair[1]).is_some_and(|(old, new)| !are_allies(old, new))
        };
        let will_win = |leader: &Option<Seat>| leader.is_some_and(is_winner);
        let open = leaders.iter().rposition(|leader| !will_win(leader)).map_or(0, |last| last + 1);
        Some(Self {
            changes: leaders.windows(2).filter(is_change).count(),
            settled: open as f64 / leaders.len() as f64,
            leader_wins: std::array::from_fn(|stage| {
                will_win(&leaders[(stage + 1) * leaders.len() / (STAGES + 1)])
            }),
        })
    }
}

/// The leader after each decision, by each seat's latest prospect.
fn leaders(decisions: &[Decision], seats: usize, margin: f64) -> Vec<Option<Seat>> {
    let (mut prospects, mut leader) = (vec![None; seats], None);
    let after = |decision: &Decision| {
        prospects[decision.seat] = decision.prospect.or(prospects[decision.seat]);
        let known = || (0..seats).filter_map(|seat| Some((seat, prospects[seat]?)));
        let (best, highest) = known().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let to_beat = match leader {
            Some(leader) => prospects[leader],
            None => known().map(|(_, prospect)| prospect).reduce(f64::min),
        };
        if to_beat.is_some_and(|to_beat| highest > to_beat + margin) {
            leader = Some(best);
        }
        leader
    };
    decisions.iter().map(after).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lead_passes_only_by_a_clear_margin() {
        let estimates = [(0, 0.5), (1, 0.52), (0, 0.7), (1, 0.75), (0, 0.3), (1, 0.9)];
        let decisions = estimates.map(|(seat, prospect)| Decision {
            seat,
            prospect: Some(prospect),
            ..Decision::default()
        });
        assert_eq!(leaders(&decisions, 2, 0.1), [None, None, Some(0), Some(0), Some(1), Some(1)]);
    }
}
