//! Who plays when no agents are named.

use std::mem::take;

use crate::arena::config::Config;
use crate::base::error::{Error, Result};
use crate::base::{job, spec::Spec};
use crate::registry::{AnyGame, Registry};

/// If the config names no agents, enters those of the usual field that can play all the `variants`
/// of one game, for as many games as suit that field.
pub(super) fn fill(games: &Registry, config: &mut Config, variants: &[AnyGame]) -> Result<()> {
    if !config.agents.is_empty() {
        return Ok(());
    }
    let game = &variants[0];
    // An agent that the game never has, as `solver` in a large one, is not missed.
    let spec = game.spec();
    let is_missed =
        |name| games.open(Spec::plain(&spec).name).is_ok_and(|usual| usual.agent(name).is_ok());
    for name in game.inner.field() {
        match variants.iter().find_map(|variant| variant.agent(name).err()) {
            None => config.agents.push(name.clone()),
            Some(cause) if is_missed(name) => job::warn(format!("{name} is left out: {cause}")),
            Some(_) => job::check()?,
        }
    }
    // Even `random` against itself shows whether the game is fair.
    config.agents.resize(config.agents.len().max(2), "random".to_owned());
    config.labels.clone_from(&config.agents);
    if config.sprt.is_none() {
        config.games = config.games.or(game.inner.field_games());
    }
    Ok(())
}

/// Puts the game's own field before the agents that `config` enters in every game. A run that has
/// `begun` keeps the field that it had.
pub(super) fn join_own(
    games: &Registry,
    config: &mut Config,
    game: &AnyGame,
    begun: Option<&Config>,
) -> Result<()> {
    let (mut agents, mut labels) = (take(&mut config.agents), take(&mut config.labels));
    // These count only the agents that all the games share.
    config.extended_from.clear();
    config.earlier_deals.clear();
    config.usual_fields = false;
    match begun {
        Some(begun) => {
            let all = begun.agents.iter().cloned().zip(begun.labels.iter().cloned());
            (config.agents, config.labels) = all.filter(|(_, it)| !labels.contains(it)).unzip();
            config.games = config.games.or(begun.games);
        }
        None => fill(games, config, std::slice::from_ref(game))?,
    }
    if let Some(label) = labels.iter().find(|label| game.inner.field().contains(label)) {
        return Err(Error::usage(format!(
            "{label} is in the usual field already: write --add LABEL=AGENT with a new label"
        )));
    }
    config.agents.append(&mut agents);
    config.labels.append(&mut labels);
    Ok(())
}
