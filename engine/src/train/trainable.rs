//! A game that networks can learn, with its type hidden.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Config;
use super::identity::Identity;
use super::judge::{Judge, MODEL_LABEL};
use super::trainer::{Trainer, TypedTrainer};
use crate::arena::distinct;
use crate::base::fingerprints::Fingerprints;
use crate::base::{error::Result, files::Fingerprint, spec::Spec};
use crate::lobby::Lobby;
use crate::nn::{self, DynEncoder, Features};
use crate::protocol::BotSettings;

/// The parts of a run that know its game.
pub(crate) struct Parts {
    pub resolved: Resolved,
    pub trainer: Box<dyn Trainer>,
    pub judge: Judge,
}

/// What a config comes to, once its names are resolved.
#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    pub identity: Identity,
    /// Those of the evaluation, in its order.
    pub opponents: Vec<Opponent>,
    /// The settings that shape the model. Configs that agree in these train equal models.
    pub in_effect: toml::Table,
}

/// An agent that the model is measured against.
#[derive(Clone, Debug)]
pub(crate) struct Opponent {
    /// As the config has it, which for a bot is not fit to be shared.
    pub name: String,
    /// Its name in all output. No other opponent has it.
    pub label: String,
    /// Whether the league seats the same agent, under whatever name.
    pub trained_against: bool,
    pub is_external: bool,
}

/// What training, imitation and environments need of a game with [`Features`].
pub(crate) trait DynTrainable: Send + Sync {
    /// The default comes first.
    fn encoding_names(&self) -> Vec<&'static str>;

    /// The encodings that an imitation tries, in order.
    fn imitation_encodings(&self) -> Vec<&'static str>;

    /// See [`Features::general_imitation`].
    fn general_imitation(&self) -> Option<&'static [u8]>;

    fn encoder(&self, encoding: &str) -> Result<Box<dyn DynEncoder>>;

    /// Resolves every name in `config`, so that a wrong one is refused before any work. The bots'
    /// stderr goes to `log_folder`.
    fn parts(&self, config: Config, log_folder: Option<&Path>) -> Result<Parts>;

    /// Fills in the settings whose names are the game's own.
    fn spell_out(&self, config: &mut Config) -> Result<()>;

    /// The content of the model file of the agent called `name`, if it is a network.
    fn model_file(&self, name: &str) -> Result<Option<Vec<u8>>>;
}

impl<G: Features> DynTrainable for Lobby<G> {
    fn encoding_names(&self) -> Vec<&'static str> {
        G::encodings().iter().map(|encoding| encoding.name).collect()
    }

    fn imitation_encodings(&self) -> Vec<&'static str> {
        let encodings = if G::IMITATIONS.is_empty() { &G::encodings()[..1] } else { G::IMITATIONS };
        encodings.iter().map(|encoding| encoding.name).collect()
    }

    fn general_imitation(&self) -> Option<&'static [u8]> {
        G::general_imitation()
    }

    fn encoder(&self, encoding: &str) -> Result<Box<dyn DynEncoder>> {
        nn::dyn_encoder(&self.game, encoding)
    }

    fn parts(&self, config: Config, log_folder: Option<&Path>) -> Result<Parts> {
        let mut bots = BotSettings::timed(Some(config.move_time), Some(config.start_time))?;
        bots.log_folder = log_folder.map(Path::to_owned);
        let setup = self.setup(config, &bots)?;
        let config = setup.config.clone();
        let is_external = |name: &str| self.is_external(name);
        let (identity, opponents) = resolve(config, &|name| identify(self, name), &is_external)?;
        let judge = Judge::new(self, &opponents, &bots)?;
        let in_effect = setup.in_effect(self)?;
        let trainer = Box::new(TypedTrainer::new(setup)?);
        let resolved = Resolved { identity, opponents, in_effect };
        Ok(Parts { resolved, trainer, judge })
    }

    fn spell_out(&self, config: &mut Config) -> Result<()> {
        config.spell_out_for(&self.game)
    }

    fn model_file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        // To build a bot is to run its command.
        if self.is_external(name) { Ok(None) } else { Ok(self.agent(name)?().model_file()) }
    }
}

/// An agent's name with every option spelled out, and the SHA-256 of its model if it has one.
type AgentIdentity = (String, Option<String>);

/// Who the opponents in `config` are. It is not generic, so that it is compiled only once.
fn resolve(
    config: Config,
    identify: &dyn Fn(&str) -> Result<AgentIdentity>,
    is_external: &dyn Fn(&str) -> bool,
) -> Result<(Identity, Vec<Opponent>)> {
    let (mut models, mut agents) = (BTreeMap::new(), BTreeMap::new());
    for name in config.opponents().collect::<BTreeSet<_>>() {
        let (agent, model) = identify(name)?;
        agents.insert(name, model.clone().unwrap_or(agent));
        models.extend(model.map(|model| (name.clone(), model)));
    }
    let names = &config.evaluation.opponents;
    let opponent = |(name, label): (&String, String)| Opponent {
        name: name.clone(),
        label,
        trained_against: config.league_opponents().iter().any(|met| agents[met] == agents[name]),
        is_external: is_external(name),
    };
    let opponents = names.iter().zip(labels(names)?).map(opponent).collect();
    Ok((Identity { config, models }, opponents))
}

fn identify<G: Features>(lobby: &Lobby<G>, name: &str) -> Result<AgentIdentity> {
    let spec = Spec::labelled(name)?;
    if spec.name == "model" {
        return Ok((spec.unlabelled.to_owned(), Fingerprints::of([name])?.0.remove(spec.argument)));
    }
    let built =
        (!lobby.is_external(name)).then(|| lobby.named_agent(name, &BotSettings::default()));
    // A wrong name is refused elsewhere. This one may play at the varied tables alone.
    Ok(match built {
        Some(Ok(agent)) => {
            (agent.resolved, (agent.factory)().model_file().map(|file| Fingerprint::of(&file)))
        }
        _ => (spec.unlabelled.to_owned(), None),
    })
}

/// The labels that these agents have in a gauntlet with the model.
fn labels(names: &[String]) -> Result<Vec<String>> {
    let mut labels = vec![MODEL_LABEL.to_owned()];
    for name in names {
        labels.push(Spec::labelled(name)?.shown());
    }
    Ok(distinct(&labels).split_off(1))
}
