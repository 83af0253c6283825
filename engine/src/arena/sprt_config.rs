//! The settings of a sequential test.

use serde::{Deserialize, Serialize};

use super::{Shard, plan::Plan};
use crate::base::error::{Error, Result};
use crate::base::settings::check_range;
use crate::game::Aim;
use crate::stats::{Sprt, score_of_elo};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SprtConfig {
    /// The first agent's lead under each hypothesis: in Elo, or in payoff where that is the aim.
    pub bounds: Option<[f64; 2]>,
    pub alpha: f64,
    pub beta: f64,
}

impl Default for SprtConfig {
    fn default() -> Self {
        Self { bounds: None, alpha: 0.05, beta: 0.05 }
    }
}

impl SprtConfig {
    pub(super) fn resolve(&mut self, plan: &Plan) -> Result<Sprt> {
        if plan.labels.len() != 2 {
            return Err(Error::usage("--sprt compares two agents: name exactly two"));
        }
        if plan.schedule.shard != Shard::WHOLE {
            return Err(Error::usage("--sprt must see every game in turn: leave out --shard"));
        }
        check_range("sprt.alpha", self.alpha, 1e-9..=0.4)?;
        check_range("sprt.beta", self.beta, 1e-9..=0.4)?;
        let width = plan.payoff_range.1 - plan.payoff_range.0;
        let (margin, limit) = match plan.aim {
            Aim::Wins => (10.0, 1000.0),
            Aim::Payoff => (width / 200.0, width / 2.0),
        };
        let bounds = *self.bounds.get_or_insert([0.0, margin]);
        bounds.iter().try_for_each(|&bound| check_range("sprt.bounds", bound, -limit..=limit))?;
        if bounds[0] >= bounds[1] {
            return Err(Error::usage("the SPRT's bounds must rise, as in --sprt=0,10"));
        }
        let scores = bounds.map(|lead| match plan.aim {
            Aim::Wins => score_of_elo(lead),
            Aim::Payoff => 0.5 + lead / width,
        });
        Ok(Sprt::new(scores, self.alpha, self.beta))
    }
}
