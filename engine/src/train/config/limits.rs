//! The values that each training setting may take.

use super::{Config, Method, Schedule};
use crate::base::error::{Error, Result};
use crate::base::settings::check_range;
use crate::protocol::BotSettings;

impl Schedule {
    fn ends(self) -> [f64; 2] {
        match self {
            Self::Constant(value) => [value; 2],
            Self::Linear(start, end) => [start, end],
        }
    }
}

impl Config {
    pub(super) fn check(&self) -> Result<()> {
        let Self { network, optimizer, reward, advantage, deep_cfr, league, evaluation, .. } = self;
        let (gradient, search) = (&self.policy_gradient, &self.search);
        if self.iterations.is_some() && self.minutes.is_some() {
            return Err(Error::usage("both iterations and minutes are set: keep one"));
        }
        check_range("iterations", self.iterations.unwrap_or(1), 1..=1_000_000_000)?;
        check_range("minutes", self.minutes.unwrap_or(1.0), 0.001..=100_000.0)?;
        check_range("checkpoint_seconds", self.checkpoint_seconds, 0.0..=86_400.0)?;
        BotSettings::timed(Some(self.move_time), Some(self.start_time))?;
        for (key, widths, fewest) in [
            ("network.hidden", &network.hidden, 1),
            ("policy_gradient.critic_hidden", &gradient.critic_hidden, 1),
            ("value.hidden", &self.value.hidden, 0),
        ] {
            check_range(&format!("the length of {key}"), widths.len(), fewest..=8)?;
            widths.iter().try_for_each(|&width| check_range(key, width, 1..=2048))?;
        }
        for (key, value, range) in [
            ("samples", self.samples, 1..=1_000_000),
            ("the length of tables", self.tables.len(), 0..=100),
            ("optimizer.batch", optimizer.batch, 2..=16_384),
            ("advantage.buffer", advantage.buffer, 1..=100_000_000),
            ("advantage.steps", advantage.steps, 1..=10_000),
            ("deep_cfr.buffer", deep_cfr.buffer, 1..=100_000_000),
            ("deep_cfr.steps", deep_cfr.steps, 1..=10_000),
            ("deep_cfr.traversal_nodes", deep_cfr.traversal_nodes, 1..=10_000),
            ("policy_gradient.epochs", gradient.epochs, 1..=100),
            ("search.buffer", search.buffer, 1..=100_000_000),
            ("search.steps", search.steps, 1..=10_000),
            ("league.past_kept", league.past_kept, 1..=100),
        ] {
            check_range(key, value, range)?;
        }
        for (key, value) in [
            ("search.nodes", search.nodes),
            ("league.past_every", league.past_every),
            ("league.exploiter_restart", league.exploiter_restart),
            ("evaluation.every", evaluation.every),
            ("evaluation.games", evaluation.games),
            ("evaluation.closing_games", evaluation.closing_games),
        ] {
            check_range(key, value, 1..=1_000_000_000)?;
        }
        for (key, schedule, most) in [
            ("optimizer.learning_rate", optimizer.learning_rate, 1e9),
            ("policy_gradient.barrier", gradient.barrier, 100.0),
            ("advantage.sharpness", advantage.sharpness, 1000.0),
            ("advantage.correction", advantage.correction, 1000.0),
            ("policy_gradient.temperature", gradient.temperature, 100.0),
        ] {
            schedule
                .ends()
                .into_iter()
                .try_for_each(|value| check_range(key, value, 0.0..=most))?;
        }
        for (key, value, most) in [
            ("decisiveness", self.decisiveness, 100.0),
            ("network.dropout", network.dropout, 0.9),
            ("optimizer.momentum", optimizer.momentum, 0.99),
            ("optimizer.averaging", optimizer.averaging, 1.0),
            ("policy_gradient.magnet", gradient.magnet, 100.0),
            ("reward.shaping", reward.shaping, 1.0),
            ("reward.shaping_scale", reward.shaping_scale, 100.0),
            ("reward.fade", reward.fade, 1.0),
            ("policy_gradient.proximity", gradient.proximity, 100.0),
            ("policy_gradient.clip", gradient.clip, 100.0),
            ("policy_gradient.lambda", gradient.lambda, 1.0),
            ("policy_gradient.ratings", gradient.ratings, 1.0),
            ("policy_gradient.belief", gradient.belief, 100.0),
            ("advantage.long_shot", advantage.long_shot, 1.0),
            ("advantage.long_shot_share", advantage.long_shot_share, 1.0),
            ("search.exploration", search.exploration, 1.0),
            ("search.lambda", search.lambda, 1.0),
            ("league.share", league.share, 1.0),
            ("league.alone", league.alone, 1.0),
            ("league.mixed", league.mixed, 1.0),
            ("league.past_share", league.past_share, 1.0),
            ("league.exploiter_share", league.exploiter_share, 1.0),
        ] {
            check_range(key, value, 0.0..=most)?;
        }
        if league.share > 0.0 && league.opponents.is_empty() && league.past_share == 0.0 {
            return Err(Error::usage(
                "the league has no opponents: name some, or set league.share = 0",
            ));
        }
        if league.exploiter_share > 0.0 && self.learner != Method::PolicyGradient {
            return Err(Error::usage(
                "only the policy-gradient learner has an exploiter: set league.exploiter_share = 0",
            ));
        }
        if self.learner == Method::Search && (league.share > 0.0 || !self.value.hidden.is_empty()) {
            return Err(Error::usage(
                "the search learner plays only itself, and its one network is a value: set \
                 league.share = 0 and value.hidden = []",
            ));
        }
        Ok(())
    }
}
