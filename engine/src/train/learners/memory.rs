//! What a run will take in memory, reckoned before any of it is asked for.

use super::Sizes;
use crate::base::error::{Error, Result};
use crate::base::job;
use crate::train::config::{Config, Method, Regrets};

const GIBIBYTE: f64 = (1 << 30) as f64;
/// For the samples, and again for the networks.
const MAX_GIBIBYTES: f64 = 4.0;
const NOTABLE_GIBIBYTES: f64 = 0.5;

/// Of each weight: its value, Adam's two moments, the frozen and averaged copies, and working room.
const COPIES: usize = 8;
/// Each of these many rows of a batch has its own copy of the gradients.
const ROWS_A_GRADIENT: usize = 512;

/// Refuses a run that would take too much, and tells the user of one that takes a lot.
pub(super) fn check(config: &Config, sizes: Sizes) -> Result<()> {
    let (keys, buffered) = match (config.learner, config.deep_cfr.regrets) {
        (Method::Advantage, _) => ("samples or advantage.buffer", config.advantage.buffer),
        (Method::DeepCfr, regrets) => {
            let reservoirs = if regrets == Regrets::Reservoir { 2 } else { 1 };
            ("samples or deep_cfr.buffer", reservoirs * config.deep_cfr.buffer)
        }
        (Method::PolicyGradient, _) => ("samples", 0),
        (Method::Search, _) => ("samples or search.buffer", config.search.buffer),
    };
    let fresh = if config.value.hidden.is_empty() { config.samples } else { 2 * config.samples };
    let samples = (buffered + fresh) * (sizes.inputs + sizes.hidden_inputs + 2 * sizes.outputs);
    let total = within_limit("samples", samples, keys)?
        + within_limit(
            "networks",
            network_floats(config, sizes),
            "network.hidden or optimizer.batch",
        )?;
    if total > NOTABLE_GIBIBYTES {
        job::note(format!(
            "this run will take about {total:.1} GiB of memory, and up to as much on disk"
        ));
    }
    Ok(())
}

/// The gibibytes that `floats` take.
fn within_limit(what: &str, floats: usize, keys: &str) -> Result<f64> {
    let gibibytes = (floats * size_of::<f32>()) as f64 / GIBIBYTE;
    if gibibytes > MAX_GIBIBYTES {
        return Err(Error::usage(format!(
            "the {what} would take {gibibytes:.1} GiB, and the limit is {MAX_GIBIBYTES}: lower {keys}"
        )));
    }
    Ok(gibibytes)
}

fn network_floats(config: &Config, sizes: Sizes) -> usize {
    let batch = config.optimizer.batch;
    let in_training = |hidden: &[usize], more_copies: usize| {
        let widths = [&[sizes.inputs + sizes.hidden_inputs], hidden, &[sizes.outputs]].concat();
        let weights: usize = widths.windows(2).map(|pair| pair[0] * pair[1]).sum();
        let activations_and_slopes = 2 * batch * widths.iter().sum::<usize>();
        weights * (COPIES + batch / ROWS_A_GRADIENT + more_copies) + activations_and_slopes
    };
    let Config { network, league, value, .. } = config;
    let past_selves = if league.past_share > 0.0 { league.past_kept } else { 0 };
    let strategy = in_training(&network.hidden, past_selves);
    let learner = match config.learner {
        Method::Advantage | Method::DeepCfr => strategy + in_training(&network.hidden, 0),
        Method::PolicyGradient => {
            let pairs = if league.exploiter_share > 0.0 { 2 } else { 1 };
            pairs * (strategy + in_training(&config.policy_gradient.critic_hidden, 0))
        }
        Method::Search => strategy,
    };
    learner + if value.hidden.is_empty() { 0 } else { in_training(&value.hidden, 0) }
}
