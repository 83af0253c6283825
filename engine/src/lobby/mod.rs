//! A game with its options resolved, and the agents that can be named for it.

mod blueprint;
mod description;
mod guest;
mod presets;

use std::path::Path;
use std::sync::Arc;

pub(crate) use blueprint::{Blueprint, Kind, PositionReader};
pub use description::{AgentDescription, Description, OptionDescription};
pub(crate) use guest::Guests;
pub use guest::JsonAgent;
pub(crate) use presets::Presets;

use crate::agent::{Agent, Factory};
use crate::base::error::{Error, Result};
use crate::base::options::{Declared, Options, spelled_out};
use crate::base::{files, job, spec::Spec};
use crate::game::Game;
use crate::protocol::{self, BotSettings};
use crate::solve;

/// A game, and its agents by name.
#[derive(Clone)]
pub struct Lobby<G: Game> {
    pub(crate) game: G,
    pub(crate) options: Vec<Declared>,
    pub(crate) blueprint: Arc<Blueprint<G>>,
    guests: Guests,
}

/// An agent that a user named.
pub(crate) struct NamedAgent<G: Game> {
    /// Its name in all output.
    pub label: String,
    /// Its name without the label, and with every option spelled out.
    pub resolved: String,
    pub factory: Factory<G>,
}

impl Guests {
    /// Whether `text` names one of these, or a bot.
    pub fn is_external(&self, text: &str) -> bool {
        Spec::labelled(text)
            .is_ok_and(|spec| spec.is_command() || self.names().any(|name| name == spec.unlabelled))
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
        blueprint: Arc<Blueprint<G>>,
        options: &str,
        guests: Guests,
    ) -> Result<Self> {
        let (game, options) = Options::build(options, |options| (blueprint.build)(options))
            .map_err(|error| error.within(&blueprint.name))?;
        Ok(Self { game, options, blueprint, guests })
    }

    /// The same game, with the `changes` (`key=value,...`) laid over its options.
    pub(crate) fn with_options(&self, changes: &str) -> Result<Self> {
        let options = Options::changed(&self.options, changes)?;
        Self::open(self.blueprint.clone(), &options, self.guests.clone())
    }

    /// The game's name with every option spelled out.
    pub(crate) fn spec(&self) -> String {
        spelled_out(self.game.name(), &self.options)
    }

    /// Builds the agent that `text` names: `[LABEL=]NAME[:...]`.
    pub(crate) fn named_agent(&self, text: &str, bots: &BotSettings) -> Result<NamedAgent<G>> {
        let (spec, wire) = (Spec::labelled(text)?, &self.blueprint.wire);
        let mut resolved = spec.unlabelled.to_owned();
        let factory = match spec.name {
            _ if let Some(guest) = self.guests.factory(spec.unlabelled, wire) => guest,
            "exec" => protocol::external(&self.game, wire, &self.options, &spec, bots)?,
            "model" if spec.argument.is_empty() => {
                return Err(Error::usage("the agent 'model' needs a file: write model:PATH"));
            }
            "model" => {
                let bytes = files::read_input(Path::new(spec.argument), "model")?;
                self.model(&bytes).map_err(|error| error.within(spec.argument))?
            }
            name => {
                let kind = self.kind(name)?;
                let (factory, options) =
                    Options::build(spec.argument, |options| (kind.build)(self, options))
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
        self.guests.is_external(text)
    }

    fn kind(&self, name: &str) -> Result<&Kind<G>> {
        let kinds = &self.blueprint.kinds;
        kinds.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let names = kinds.iter().map(|kind| kind.name.as_str());
            let names = names.chain(self.guests.names()).chain(["model:PATH", "exec:COMMAND"]);
            Error::unknown(&format!("{} agent", self.game.name()), name, names)
        })
    }

    fn model(&self, bytes: &[u8]) -> Result<Factory<G>> {
        // Safetensors opens with a 64-bit length, whose high bytes are zero. No text has four such.
        let is_binary = bytes.get(4..8).is_none_or(|high| high == [0; 4]);
        match self.blueprint.load_model {
            Some(load) if is_binary => load(&self.game, bytes),
            None if is_binary => Err(Error::usage(format!(
                "this is not a model for {0}, which has no networks: see `parlor list {0}`",
                self.game.name()
            ))),
            _ => solve::load_policy(&self.game, &self.blueprint.wire, &self.spec(), bytes),
        }
    }
}
