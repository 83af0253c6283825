//! One agent's results, with intervals.

use super::cell::{Joined, Par};
use super::plan::Plan;
use crate::game::Aim;
use crate::stats::Estimate;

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
    par: Par,
}

/// An agent's results against one opponent, or in one seat or role: the `key`.
#[derive(Clone, Debug)]
pub(crate) struct Keyed<K> {
    pub key: K,
    pub standing: Standing,
}

impl Standing {
    pub(super) fn new(agent: &str, sums: &Joined, elo: Estimate, plan: &Plan) -> Self {
        Self {
            agent: agent.to_owned(),
            games: sums.games(),
            wins: sums.wins.total() as u64,
            draws: (sums.half_points.total() - 2 * sums.wins.total()) as u64,
            forfeits: sums.forfeits,
            win_rate: sums.wins.rate(1.0),
            score: sums.half_points.rate(2.0),
            mean_payoff: sums.payoff.mean(sums.payoff_scale, plan.payoff_range),
            elo,
            par: sums.par(),
        }
    }

    /// Takes its par from the results of `all` agents in the same seat or role.
    pub(super) fn measure_against(&mut self, all: &Self) {
        let [win_rate, score, payoff] = [all.win_rate, all.score, all.mean_payoff].map(|x| x.value);
        self.par = Par { win_rate, score, payoff };
    }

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

    /// The win rate of an average agent in the same seats: 1/6 at a table of six with one winner.
    pub fn par(&self) -> f64 {
        self.par.win_rate
    }

    /// The score of an average agent in the same seats.
    pub(crate) fn par_score(&self) -> f64 {
        self.par.score
    }

    /// The merit of an average agent in the same seats.
    pub(crate) fn par_merit(&self, aim: Aim) -> f64 {
        match aim {
            Aim::Wins => self.par_score(),
            Aim::Payoff => self.par.payoff,
        }
    }

    /// The share of games won, with a draw as half a win.
    pub fn score(&self) -> Estimate {
        self.score
    }

    /// The mean payoff per game.
    pub fn mean_payoff(&self) -> Estimate {
        self.mean_payoff
    }

    /// The agent's rating over the whole tournament, in which the mean rating is 0 unless one is
    /// anchored.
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
