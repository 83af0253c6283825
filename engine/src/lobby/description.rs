//! A game's options and agents, as `parlor list` and the browser show them.

use serde::Serialize;
use serde_json::Value;

use super::{AgentEntry, Lobby};
use crate::base::error::Result;
use crate::base::options::{Declared, Options, spelled_out};
use crate::game::Game;

/// A game, with all that can be set and named for it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The name that users type.
    pub name: String,
    /// What the game is, in a line.
    pub summary: String,
    /// The name with every option spelled out.
    pub spec: String,
    /// Its options, with their present values.
    pub options: Vec<OptionDescription>,
    /// The number of seats, with these options.
    pub seats: usize,
    /// Its agents, and last the forms `model:PATH` and `exec:COMMAND`.
    pub agents: Vec<AgentDescription>,
    /// Who meets in a tournament when no agents are named.
    pub field: Vec<String>,
    /// Whom a person meets when no agents are named.
    pub opponent: String,
}

/// An agent that can be named.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AgentDescription {
    /// The name that users type.
    pub name: String,
    /// How it plays, in a line.
    pub summary: String,
    /// The name with every option spelled out.
    pub spec: String,
    /// Its options, with their defaults.
    pub options: Vec<OptionDescription>,
    /// Why it cannot play with the game's options.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unavailable: Option<String>,
}

/// An option of a game or an agent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OptionDescription {
    /// The name that users type.
    pub key: String,
    /// A number or a string.
    pub value: Value,
    /// Its value when it is not given.
    pub default: Value,
    /// What it sets, and the values that it may take.
    pub help: String,
}

impl<G: Game> Lobby<G> {
    pub(crate) fn describe(&self) -> Result<Description> {
        let definition = &self.definition;
        let (_, defaults) = Options::build("", |options| (definition.build)(options))?;
        let agents = definition.agents.iter().map(|entry| self.describe_agent(entry));
        let mut agents = agents.collect::<Result<Vec<_>>>()?;
        let can_play =
            |name: &&String| agents.iter().all(|it| it.name != **name || it.unavailable.is_none());
        let field = definition.field.iter().filter(can_play).cloned().collect();
        agents.extend([
            AgentDescription::new(
                "model:PATH",
                "a file from `parlor train` or `parlor solve`",
                &[],
            ),
            AgentDescription::new(
                "exec:COMMAND",
                "your own program, speaking the bot protocol",
                &[],
            ),
        ]);
        Ok(Description {
            name: definition.name.clone(),
            summary: definition.summary.clone(),
            spec: self.spec(),
            options: describe_options(&self.options, &defaults),
            seats: self.game.seats(),
            agents,
            field,
            opponent: "champion".to_owned(),
        })
    }

    fn describe_agent(&self, entry: &AgentEntry<G>) -> Result<AgentDescription> {
        // The agent's refusal is kept as a value, so that the options that it read survive.
        let (refusal, options) =
            Options::build("", |options| Ok((entry.build)(self, options).err()))?;
        let unavailable = refusal.map(|error| error.to_string());
        Ok(AgentDescription {
            unavailable,
            ..AgentDescription::new(&entry.name, &entry.summary, &options)
        })
    }
}

impl AgentDescription {
    fn new(name: &str, summary: &str, options: &[Declared]) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            spec: spelled_out(name, options),
            options: describe_options(options, options),
            unavailable: None,
        }
    }
}

fn describe_options(options: &[Declared], defaults: &[Declared]) -> Vec<OptionDescription> {
    let describe = |option: &Declared| OptionDescription {
        key: option.key.clone(),
        value: option.json(),
        default: defaults.iter().find(|it| it.key == option.key).unwrap_or(option).json(),
        help: option.help.clone(),
    };
    options.iter().map(describe).collect()
}
