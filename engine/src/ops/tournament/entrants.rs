//! From the agents' names to agents.

use std::{path::Path, time::Duration};

use super::braces;
use crate::arena::{config::Config, schedule::MAX_AGENTS};
use crate::base::error::{Error, Result};
use crate::base::{fingerprints::Fingerprints, spec::Spec};
use crate::protocol::BotSettings;
use crate::registry::{AnyAgent, AnyGame};

/// Gives each agent a label, and makes one agent of each value in braces.
pub(super) fn expand(config: &mut Config, in_commands: bool) -> Result<()> {
    let (names, labels) = (std::mem::take(&mut config.agents), std::mem::take(&mut config.labels));
    if !labels.is_empty() && labels.len() != names.len() {
        return Err(miscount(&names, &labels));
    }
    for (index, name) in names.iter().enumerate() {
        let spec = Spec::labelled(name)?;
        let given = (spec.label != spec.unlabelled).then_some(spec.label);
        enter(config, &spec, labels.get(index).map(String::as_str).or(given), in_commands)?;
    }
    Ok(())
}

/// A config with nothing but the agents and labels that `names` stand for.
pub(super) fn expanded(names: &[String], in_commands: bool) -> Result<Config> {
    let mut config = Config { agents: names.to_vec(), ..Config::default() };
    expand(&mut config, in_commands).map(|()| config)
}

/// Enters more agents in a run that is extended.
pub(super) fn add(config: &mut Config, names: &[String], in_commands: bool) -> Result<()> {
    let mut added = expanded(names, in_commands)?;
    // Two commands without labels may start one program.
    let is_in = |(name, label): &(&String, &String)| {
        config.labels.contains(label)
            && (config.agents.contains(name) || !is_named_for_its_program(name, label))
    };
    if let Some((_, label)) = added.agents.iter().zip(&added.labels).find(is_in) {
        return Err(Error::usage(format!(
            "{label} is in the run already: leave out --add, or write --add LABEL=AGENT with a new label"
        )));
    }
    config.agents.append(&mut added.agents);
    config.labels.append(&mut added.labels);
    Ok(())
}

fn is_named_for_its_program(name: &str, label: &str) -> bool {
    let spec = Spec::plain(name);
    spec.is_command() && spec.shown() == label
}

fn enter(config: &mut Config, spec: &Spec, label: Option<&str>, in_commands: bool) -> Result<()> {
    let is_literal = match spec.name {
        "exec" => !in_commands,
        "model" => Path::new(spec.argument).exists(),
        _ => false,
    };
    let choices = match is_literal {
        true => vec![braces::Choice::of(spec.unlabelled)],
        false => braces::expand(spec.unlabelled, MAX_AGENTS)?,
    };
    // A label may have braces of its own, with as many values.
    let own_labels = label.and_then(|label| braces::expand(label, MAX_AGENTS).ok());
    let own_labels = own_labels.filter(|labels| labels.len() == choices.len());
    for (index, choice) in choices.into_iter().enumerate() {
        config.labels.push(match (&own_labels, label) {
            (Some(labels), _) => labels[index].text.clone(),
            (None, Some(label)) => with_values(label.to_owned(), &choice),
            (None, None) if spec.is_command() => with_values(spec.shown(), &choice),
            (None, None) => Spec::labelled(&choice.text)?.shown(),
        });
        config.agents.push(choice.text);
    }
    Ok(())
}

fn with_values(label: String, choice: &braces::Choice) -> String {
    [&[label], &choice.values[..]].concat().join("-")
}

/// Gives the agents their usual labels, if the config has none.
pub(crate) fn label(config: &mut Config) -> Result<()> {
    if config.labels.is_empty() {
        let labels = config.agents.iter().map(|name| Ok(Spec::labelled(name)?.shown()));
        config.labels = labels.collect::<Result<_>>()?;
    }
    match config.labels.len() == config.agents.len() {
        true => Ok(()),
        false => Err(miscount(&config.agents, &config.labels)),
    }
}

fn miscount(agents: &[String], labels: &[String]) -> Error {
    let (agents, labels) = (agents.len(), labels.len());
    Error::usage(format!(
        "there are {agents} agents and {labels} labels: give a label for each, or none"
    ))
}

/// Builds the agents, and puts their full names, kinds and fingerprints in the config.
pub(crate) fn build(config: &mut Config, game: &AnyGame, folder: &Path) -> Result<Vec<AnyAgent>> {
    let mut bots = BotSettings::logging_to(folder);
    bots.start_time = Duration::from_secs_f64(config.start_time);
    let mut agents = Vec::new();
    for (name, label) in config.agents.iter_mut().zip(&config.labels) {
        let seconds = config.move_times.get(label).unwrap_or(&config.move_time);
        bots.move_time = Duration::from_secs_f64(*seconds);
        bots.label = Some(label.clone());
        let agent = game.inner.agent(name, &bots)?;
        name.clone_from(&agent.resolved);
        // Spelled out, the name also has the files that the agent reads by default.
        if !Spec::plain(name).is_command() {
            config.fingerprints.join(Fingerprints::of([&*name])?);
        }
        config.kinds.push(agent.kind());
        agents.push(agent);
    }
    Ok(agents)
}
