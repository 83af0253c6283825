//! Choosing the seed and the kind of deals, which depend on whether outside code plays.

use super::Settings;
use crate::arena::{Dealing, config::Config};
use crate::base::error::{Error, Result};
use crate::base::{job, rng};
use crate::registry::Registry;

/// Settles what `config` leaves open. `earlier` is the run that it continues or repeats, whose
/// deals stay unless outside code joins.
pub(super) fn settle(
    games: &Registry,
    settings: &Settings,
    config: &mut Config,
    earlier: Option<&Config>,
) -> Result<()> {
    let external: Vec<_> = config.agents.iter().filter(|agent| games.is_external(agent)).collect();
    let is_external = !external.is_empty();
    if let Some(earlier) = earlier {
        // A run's config records its defaults too, and those vouch for no bot that is written in later.
        let was_chosen = earlier.one_way_seeds.is_some() || settings.resume || settings.extend;
        if external.iter().all(|agent| was_chosen && earlier.agents.contains(agent)) {
            config.seed = config.seed.or(earlier.seed);
            config.duplicate_deals = config.duplicate_deals.or(earlier.duplicate_deals);
            config.one_way_seeds = earlier.one_way_seeds;
            if config.one_way_seeds == Some(false) && config.duplicate_deals == Some(true) {
                job::warn(
                    "this run keeps its duplicate deals, so a bot that remembers cards gains by it",
                );
            }
            return Ok(());
        }
        config.seed = settings.seed.or(earlier.seed.filter(|&seed| seed != 0));
        config.duplicate_deals = settings.duplicate_deals()?;
    }
    if is_external && config.seed.is_none() && config.shard.is_some() {
        return Err(Error::usage(format!(
            "shards must share a seed, and a bot could work out the deals from the default: \
             give every shard the same --seed, such as {}",
            rng::draw_seed()?
        )));
    }
    config.seed = Some(rng::choose_seed(config.seed, is_external)?);
    let is_duplicate = *config.duplicate_deals.get_or_insert(!is_external);
    config.separate_deals |= is_external && !is_duplicate;
    config.one_way_seeds = is_external.then_some(true);
    Ok(())
}

/// Keeps outside code from meeting the deals of one variant again in the next.
pub(super) fn of_variant(config: &Config, index: usize) -> Config {
    let mut config = config.clone();
    let own_seed = |dealing: Dealing| match dealing.one_way_seeds && !dealing.duplicate_deals {
        true => dealing.seed ^ index as u64,
        false => dealing.seed,
    };
    config.seed = Some(own_seed(config.dealing()));
    config.earlier_deals.iter_mut().for_each(|dealing| dealing.seed = own_seed(*dealing));
    config
}
