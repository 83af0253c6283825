//! The chance that the opponent is the shipped network, which needs no time to be learned.
//!
//! A race to ten points is over before the experts have found out a player who counters habits.

use parlor::{Evaluation, Evaluator};

use super::forecast::Forecast;
use crate::view::{Phase, Record, Round};
use crate::{Rps, Throw, View};

const PRIOR_LOG_ODDS: f32 = -1.0;
/// On less evidence, two copies of the agent would take each other for the network.
const CONVINCED: f32 = 1.5;
/// At these log-odds the network is asked no more.
const RULED_OUT: f32 = -10.0;
/// The most that the log-odds reach, so that a player who changes is soon noticed.
const SURE: f32 = 8.0;
/// The share of its throws that are taken to go by lot, so that a similar network fits too.
const SLIPS: f32 = 0.1;

pub(super) struct Known {
    network: Evaluator<Rps>,
    /// The rounds that it has learned from.
    record: Record,
    log_odds: f32,
    /// For this round: the experts' forecast, and the network's.
    forecasts: [Forecast; 2],
}

impl Known {
    pub fn new(network: Evaluator<Rps>) -> Self {
        Self {
            network,
            record: no_rounds(),
            log_odds: PRIOR_LOG_ODDS,
            forecasts: Default::default(),
        }
    }

    pub fn forget(&mut self) {
        (self.record, self.log_odds) = (no_rounds(), PRIOR_LOG_ODDS);
    }

    /// What the network would throw in `seat`, if that fits, and else the `experts`' forecast.
    pub fn forecast(
        &mut self,
        experts: Forecast,
        seat: usize,
        announced: [Option<Throw>; 2],
    ) -> Forecast {
        if self.log_odds < RULED_OUT {
            return experts;
        }
        let view = View { seat, record: Record { announced, ..self.record.clone() } };
        let mut play = Evaluation::default();
        self.network.evaluate_into(&view, &mut play);
        let chance =
            |throw: Throw| (1.0 - SLIPS) * play.probability(throw.action()) as f32 + SLIPS / 3.0;
        self.forecasts = [experts, Throw::ALL.map(chance)];
        self.forecasts[usize::from(self.log_odds > CONVINCED)]
    }

    pub fn learn(&mut self, round: Round, thrown: Throw) {
        if self.log_odds >= RULED_OUT {
            let [experts, network] = self.forecasts.map(|forecast| forecast[thrown as usize]);
            self.log_odds = (self.log_odds + libm::logf(network / experts)).min(SURE);
            self.record.remember(round);
            self.record.round += 1;
        }
    }
}

fn no_rounds() -> Record {
    let (score, announced, history, counts) = Default::default();
    Record { round: 1, phase: Phase::Throw, score, announced, history, counts }
}
