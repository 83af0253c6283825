//! From the agents' names to agents.

use std::{path::Path, time::Duration};

use crate::arena::config::Config;
use crate::base::error::{Error, Result};
use crate::base::{job, spec::Spec};
use crate::protocol::BotSettings;
use crate::registry::{AnyAgent, AnyGame};

/// Enters the game's usual field if the config names no agents, and gives each agent a label.
pub(super) fn label(config: &mut Config, game: &AnyGame) -> Result<()> {
    let Config { agents, labels, .. } = config;
    if agents.is_empty() {
        *agents = usual_field(game);
    }
    if labels.is_empty() {
        for agent in agents.iter() {
            labels.push(Spec::labelled(agent)?.label.to_owned());
        }
    }
    if labels.len() != agents.len() {
        return Err(Error::usage(format!(
            "the config has {} agents and {} labels: give a label for each, or none",
            agents.len(),
            labels.len()
        )));
    }
    Ok(())
}

fn usual_field(game: &AnyGame) -> Vec<String> {
    // A model may not cover the game's options, and a game may be too large for `solver`.
    let can_play = |name: &&String| {
        game.agent(name)
            .inspect_err(|cause| job::warn(format!("{name} is left out: {cause}")))
            .is_ok()
    };
    let mut field: Vec<String> = game.hosted.field().iter().filter(can_play).cloned().collect();
    // Even `random` against itself shows whether the game is fair.
    field.resize(field.len().max(2), "random".to_owned());
    field
}

/// Builds the agents, and puts their full names and fingerprints in the config.
pub(super) fn build(config: &mut Config, game: &AnyGame, folder: &Path) -> Result<Vec<AnyAgent>> {
    let move_time = Duration::from_secs_f64(config.move_time);
    let bots = BotSettings::logging_to(folder).with_move_time(move_time);
    config.fingerprints.clear();
    let mut agents = Vec::new();
    for name in &mut config.agents {
        let agent = game.hosted.agent(name, &bots)?;
        name.clone_from(&agent.resolved);
        if let Some(fingerprint) = &agent.fingerprint {
            config.fingerprints.insert(name.clone(), fingerprint.clone());
        }
        agents.push(agent);
    }
    Ok(agents)
}
