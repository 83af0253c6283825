//! A game with its options resolved, and the agents that can be named for it.

mod definition;
mod description;
mod json_agent;
mod presets;
mod searches;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(crate) use definition::{AgentEntry, Definition, PositionReader};
pub use description::{AgentDescription, Description, OptionDescription};
pub(crate) use json_agent::JsonAgents;
pub use json_agent::{JsonAgent, Question};
pub(crate) use presets::Presets;
pub(crate) use searches::Briefing;

use crate::agent::{Agent, Factory};
use crate::base::error::{Error, Result};
use crate::base::options::{Declared, Options, spelled_out};
use crate::base::{files, job, job::Job, spec::Spec};
use crate::game::{Disclosure, Game};
use crate::protocol::{self, BotSettings};
use crate::search::mcts::Survey;
use crate::solve;

/// A game, and its agents by name.
#[derive(Clone)]
pub struct Lobby<G: Game> {
    pub(crate) game: G,
    pub(crate) options: Vec<Declared>,
    pub(crate) definition: Arc<Definition<G>>,
    /// Found when a person is first told of another's move.
    pub(crate) disclosure: Arc<OnceLock<Disclosure>>,
    json_agents: JsonAgents,
    survey: Arc<OnceLock<Survey>>,
}

/// An agent that a user named.
pub(crate) struct NamedAgent<G: Game> {
    /// Its name in all output.
    pub label: String,
    /// Its name without the label, and with every option spelled out.
    pub resolved: String,
    pub factory: Factory<G>,
}

impl JsonAgents {
    /// Whether `text` names one of these, or a bot.
    pub fn is_external(&self, text: &str) -> bool {
        Spec::labelled(text)
            .is_ok_and(|spec| spec.is_code() || self.names().any(|name| name == spec.unlabelled))
    }
}

impl<G: Game> Lobby<G> {
    /// The game's rules, with its options.
    pub fn game(&self) -> G {
        self.game.clone()
    }

    /// A maker of the agent that `name` names on the command line, such as `minimax:depth=3`,
    /// `model:PATH` or `exec:COMMAND`.
    pub fn agent(
        &self,
        name: &str,
    ) -> Result<impl Fn() -> Box<dyn Agent<G>> + Send + Sync + use<G>> {
        let factory = self.named_agent(name, &BotSettings::default())?.factory;
        Ok(move || factory())
    }

    pub(crate) fn open(
        definition: Arc<Definition<G>>,
        options: &str,
        json_agents: JsonAgents,
    ) -> Result<Self> {
        let (game, options) = Options::build(options, |options| (definition.build)(options))
            .map_err(|error| error.within(&definition.name))?;
        let (disclosure, survey) = Default::default();
        Ok(Self { game, options, definition, disclosure, json_agents, survey })
    }

    /// The same game, with the `changes` (`key=value,...`) laid over its options.
    pub(crate) fn with_options(&self, changes: &str) -> Result<Self> {
        let options = Options::changed(&self.options, changes)?;
        Self::open(self.definition.clone(), &options, self.json_agents.clone())
    }

    /// The game's name with every option spelled out.
    pub(crate) fn spec(&self) -> String {
        spelled_out(&self.definition.name, &self.options)
    }

    /// Builds the agent that `text` names: `[LABEL=]NAME[:...]`.
    pub(crate) fn named_agent(&self, text: &str, bots: &BotSettings) -> Result<NamedAgent<G>> {
        let (spec, wire) = (Spec::labelled(text)?, &self.definition.wire);
        let mut resolved = spec.unlabelled.to_owned();
        if spec.is_command() {
            Job::current().note_bot();
        } else if self.game.is_interpreted() || self.is_external(text) {
            Job::current().note_python();
        }
        let factory = match spec.name {
            _ if let Some(factory) = self.json_agents.factory(spec.unlabelled, wire) => factory,
            "exec" => protocol::external(&self.game, wire, &self.options, &spec, bots)?,
            "py" => self.json_agents.import(spec.argument, wire)?,
            "model" if spec.argument.is_empty() => {
                return Err(Error::usage("the agent 'model' needs a file: write model:PATH"));
            }
            "model" => {
                let bytes = files::read_input(Path::new(spec.argument), "model")?;
                self.model(&bytes).map_err(|error| error.within(spec.argument))?
            }
            name => {
                let entry = self.entry(name)?;
                let (factory, options) =
                    Options::build(spec.argument, |options| (entry.build)(self, options))
                        .map_err(|error| error.within(name))?;
                resolved = spelled_out(name, &options);
                factory
            }
        };
        // A build that was cut short may have settled for a weaker agent.
        job::check()?;
        Ok(NamedAgent { label: spec.shown(), resolved, factory })
    }

    /// Whether `text` names outside code: a bot, or a [`JsonAgent`]. Nothing is started.
    pub(crate) fn is_external(&self, text: &str) -> bool {
        self.json_agents.is_external(text)
    }

    fn entry(&self, name: &str) -> Result<&AgentEntry<G>> {
        let agents = &self.definition.agents;
        agents.iter().find(|entry| entry.name == name).ok_or_else(|| {
            let names = agents.iter().map(|entry| entry.name.as_str());
            let names = names.chain(self.json_agents.names()).chain(["model:PATH", "exec:COMMAND"]);
            Error::unknown(&format!("{} agent", self.game.name()), name, names)
        })
    }

    fn model(&self, bytes: &[u8]) -> Result<Factory<G>> {
        // Safetensors opens with a 64-bit length, whose high bytes are zero. No text has four such.
        let is_binary = bytes.get(4..8).is_none_or(|high| high == [0; 4]);
        match self.definition.load_model {
            Some(load) if is_binary => load(&self.game, bytes),
            None if is_binary => Err(Error::usage(format!(
                "this is not a model for {0}, which has no networks: see `parlor list {0}`",
                self.game.name()
            ))),
            _ => {
                let spec = spelled_out(self.game.name(), &self.options);
                solve::load_policy(&self.game, &self.definition.wire, &spec, bytes)
            }
        }
    }
}
