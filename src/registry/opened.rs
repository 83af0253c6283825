//! A game with its options resolved, and the agents that can be named for it.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Hosted, presets::Preset};
use crate::agent::{Catalog, Factory};
use crate::base::error::{Error, Result};
use crate::base::options::{Declared, Options, spelled_out};
use crate::base::{files, spec::Spec};
use crate::game::Game;
use crate::protocol::{self, BotSettings};
use crate::solve;

/// Makes an agent from the content of a network's file.
type ModelLoader<G> = fn(&G, &[u8]) -> Result<Factory<G>>;

pub(crate) struct Opened<G: Game> {
    pub game: G,
    pub options: Vec<Declared>,
    pub catalog: Catalog<G>,
    /// Its training configs, the default first. Empty if it cannot be trained.
    pub presets: &'static [Preset],
    pub(super) load_model: Option<ModelLoader<G>>,
}

/// An agent that a user named.
pub(crate) struct NamedAgent<G: Game> {
    /// Its name in all output.
    pub label: String,
    /// Its name without the label, and with every option spelled out.
    pub resolved: String,
    /// The SHA-256 of its model file, if it has one.
    pub fingerprint: Option<String>,
    pub factory: Factory<G>,
}

impl<G: Hosted> Opened<G> {
    pub(super) fn new(options: &str) -> Result<Self> {
        let (game, options) =
            Options::build(options, G::from_options).map_err(|error| error.within(G::NAME))?;
        Ok(Self { game, options, catalog: G::catalog(), presets: &[], load_model: None })
    }

    /// The game's name with every option spelled out.
    pub fn spec(&self) -> String {
        spelled_out(G::NAME, &self.options)
    }

    /// Builds the agent that `text` names: `[LABEL=]NAME[:...]`.
    pub fn agent(&self, text: &str, bots: &BotSettings) -> Result<NamedAgent<G>> {
        let spec = Spec::labelled(text)?;
        let (mut resolved, mut fingerprint) = (spec.unlabelled.to_owned(), None);
        let factory = match spec.name {
            "exec" => protocol::external(&self.game, &self.options, &spec, bots)?,
            "model" if spec.argument.is_empty() => {
                return Err(Error::usage("the agent 'model' needs a file: write model:PATH"));
            }
            "model" => {
                let bytes = files::read_input(Path::new(spec.argument), "model")?;
                let digest = Sha256::digest(&bytes);
                fingerprint = Some(digest.iter().map(|byte| format!("{byte:02x}")).collect());
                self.model(&bytes).map_err(|error| error.within(spec.argument))?
            }
            _ => {
                let (factory, options) = self.catalog.build(&self.game, &spec)?;
                resolved = spelled_out(spec.name, &options);
                factory
            }
        };
        Ok(NamedAgent { label: spec.label.to_owned(), resolved, fingerprint, factory })
    }

    fn model(&self, bytes: &[u8]) -> Result<Factory<G>> {
        // Safetensors opens with a 64-bit length, whose high bytes are zero. No text has four such.
        let is_binary = bytes.get(4..8).is_none_or(|high| high == [0; 4]);
        match self.load_model {
            Some(load) if is_binary => load(&self.game, bytes),
            None if is_binary => Err(Error::usage(format!(
                "this is not a model for {0}, which has no networks: see `parlor list {0}`",
                G::NAME
            ))),
            _ => solve::load_policy(&self.game, &self.spec(), bytes),
        }
    }
}
