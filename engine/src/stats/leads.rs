//! Comparing agents that met different opponents: each gets the strength that best explains the
//! leads measured between pairs, by least squares (Massey 1997).

use super::Measured;
use super::matrix::invert_centred;

/// An imagined level result between every two agents, for those whom no chain of games links.
const FAINT_LINK: f64 = 1e-7;

/// How far `agent` was ahead of `other` in the games that they shared.
pub(crate) struct Lead {
    pub agent: usize,
    pub other: usize,
    pub games: f64,
    pub size: Measured,
}

/// The strength of each of two or more `agents`. Their mean is 0.
pub(crate) fn strengths(agents: usize, leads: &[Lead]) -> Vec<Measured> {
    let mut links = vec![vec![-FAINT_LINK; agents]; agents];
    (0..agents).for_each(|agent| links[agent][agent] += FAINT_LINK * agents as f64);
    let mut totals = vec![Measured::bare(0.0); agents];
    for Lead { agent, other, games, size } in leads {
        for (own, opponent, sign) in [(*agent, *other, 1.0), (*other, *agent, -1.0)] {
            links[own][own] += games;
            links[own][opponent] -= games;
            totals[own] = totals[own].clone().plus(sign * games, size);
        }
    }
    let strength = |row: &Vec<f64>| {
        let terms = row.iter().zip(&totals);
        terms.fold(Measured::bare(0.0), |sum, (&weight, total)| sum.plus(weight, total))
    };
    invert_centred(links).iter().map(strength).collect()
}
