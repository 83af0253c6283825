//! The chance of winning a race to the target, for the coach.

use super::forecast::Forecast;
use crate::{Rps, Throw, View};

/// With fewer rounds than this for each point of the target, the rounds may run out first.
const ROUNDS_A_POINT: u32 = 6;

/// Whether the game is all but sure to end at its target.
pub(super) fn is_race(game: &Rps) -> bool {
    game.target > 0 && game.rounds >= ROUNDS_A_POINT * game.target
}

/// The chance of winning after each throw, for a player who nets `edge` points in each later round.
/// With no `forecast` nothing is thrown yet, and all are alike.
pub(super) fn win_chances(
    game: &Rps,
    view: &View,
    forecast: Option<Forecast>,
    edge: f64,
) -> [f64; 3] {
    // As if it were sure in a share `edge` of the rounds, and guessed in the rest.
    let share = (1.0 + 2.0 * edge) / (2.0 + edge);
    let [own, theirs] =
        [view.seat, view.opponent()].map(|seat| game.target.saturating_sub(view.score()[seat]));
    let level = first_to(own, theirs, share);
    let Some(forecast) = forecast else { return [level; 3] };
    let (ahead, behind) = (
        first_to(own.saturating_sub(1), theirs, share),
        first_to(own, theirs.saturating_sub(1), share),
    );
    let chance = |throw: Throw| f64::from(forecast[throw as usize]);
    Throw::ALL.map(|throw| {
        chance(throw.prey()) * ahead + chance(throw) * level + chance(throw.counter()) * behind
    })
}

/// The chance of `own` points before `theirs`, for a player who wins this `share` of the points.
fn first_to(own: u32, theirs: u32, share: f64) -> f64 {
    if own == 0 {
        return 1.0;
    }
    // A negative binomial sum, in logarithms because a long race would underflow.
    let (mut log_term, mut sum) = (f64::from(own) * libm::log(share), 0.0);
    for lost in 0..theirs {
        sum += libm::exp(log_term);
        log_term += libm::log((1.0 - share) * f64::from(own + lost) / f64::from(lost + 1));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::first_to;

    #[test]
    fn races_have_their_known_chances() {
        // Pascal's problem of points, the best of three, and a long even race.
        for (own, theirs, share, known) in
            [(2, 3, 0.5, 11.0 / 16.0), (2, 2, 0.6, 0.648), (5000, 5000, 0.5, 0.5), (1, 0, 0.9, 0.0)]
        {
            assert!((first_to(own, theirs, share) - known).abs() < 1e-6, "{own} to {theirs}");
        }
    }
}
