//! The chance of winning the whole game, from the lives that are left.
//!
//! Rounds are taken as a race in which each player loses lives at a steady rate. A player's time in
//! the game then has an Erlang distribution, and the one with the longest time wins.

use parlor::Seat;

use super::MAX_PLAYERS;

type Lives = [u8; MAX_PLAYERS];

/// Steps of the integral over time.
const STEPS: usize = 120;

/// The chance that `seat` outlives all others, each of whom loses lives 1 + its `edge` times as fast.
pub(super) fn win_chance(lives: &Lives, seat: Seat, edges: &[f64]) -> f64 {
    let others = || (0..MAX_PLAYERS).filter(|&other| other != seat && lives[other] > 0);
    let all_are_out = |time: f64| -> f64 {
        others().map(|other| 1.0 - survival(lives[other], (1.0 + edges[other]) * time)).product()
    };
    let own = f64::from(lives[seat]);
    let time = |step: f64| (step / STEPS as f64).powi(2) * (own + 6.0 * own.sqrt() + 8.0);
    let part = |step: f64| {
        let goes_out = survival(lives[seat], time(step)) - survival(lives[seat], time(step + 1.0));
        goes_out * all_are_out(time(step + 0.5))
    };
    (0..STEPS).map(|step| part(step as f64)).sum()
}

/// The chance of fewer losses than `lives`, when `expected` are expected.
fn survival(lives: u8, expected: f64) -> f64 {
    let (mut term, mut sum) = (libm::exp(-expected), 0.0);
    for losses in 1..=lives {
        sum += term;
        term *= expected / f64::from(losses);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Round by round, over everybody who may lose it.
    fn exact(lives: Lives, edges: &[f64]) -> f64 {
        let living: Vec<_> = (0..MAX_PLAYERS).filter(|&seat| lives[seat] > 0).collect();
        if lives[0] == 0 || living.len() == 1 {
            return f64::from(lives[0].min(1));
        }
        let rate = |seat: Seat| 1.0 + edges[seat];
        let after = |&loser: &Seat| {
            let mut lives = lives;
            lives[loser] -= 1;
            rate(loser) * exact(lives, edges)
        };
        living.iter().map(after).sum::<f64>() / living.iter().map(|&seat| rate(seat)).sum::<f64>()
    }

    #[test]
    fn the_race_gives_the_chance_that_the_rounds_do() {
        for table in [&[1, 1][..], &[3, 1], &[0, 2, 1], &[2, 0, 0], &[1, 3, 2, 2], &[12, 9]] {
            let lives = std::array::from_fn(|seat| table.get(seat).copied().unwrap_or(0));
            for edges in [[0.0; 4], [0.0, 1.5, 0.0, 0.8]] {
                let (found, exact) = (win_chance(&lives, 0, &edges), exact(lives, &edges));
                assert!((found - exact).abs() < 1e-3, "{table:?}: {found}, not {exact}");
            }
        }
    }
}
