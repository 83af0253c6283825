//! What training needs of a game whose type is hidden.

use std::collections::{BTreeMap, BTreeSet};

use super::Config;
use super::identity::Identity;
use super::judge::{Court, Judge};
use super::student::{SelfTaught, Student};
use crate::base::{error::Result, files::Fingerprint, spec::Spec};
use crate::lobby::Lobby;
use crate::nn::Trainable;
use crate::protocol::BotSettings;

/// The parts of a run that know its game.
pub(crate) struct Parts {
    pub identity: Identity,
    pub student: Box<dyn Student>,
    pub judge: Box<dyn Judge>,
}

pub(crate) trait Host {
    /// Resolves every name in `config`, so that a wrong one is refused before any work.
    fn parts(&self, config: Config, bots: &BotSettings) -> Result<Parts>;

    /// The content of the model file of the agent called `name`, if it is a network.
    fn model_file(&self, name: &str) -> Result<Option<Vec<u8>>>;
}

impl<G: Trainable> Host for Lobby<G> {
    fn parts(&self, config: Config, bots: &BotSettings) -> Result<Parts> {
        let setup = self.setup(config, bots)?;
        let config = setup.config.clone();
        let judge = Box::new(Court::new(self, &config.evaluation.opponents, bots)?);
        let mut models = BTreeMap::new();
        for name in opponents(&config) {
            // This fails only for an agent that plays at the varied tables alone.
            if let Ok(agent) = self.named_agent(name, bots) {
                let shipped = || Some(Fingerprint::of(&(agent.factory)().model_file()?));
                let model = agent.fingerprint.clone().or_else(shipped);
                models.extend(model.map(|model| (name.clone(), model)));
            }
        }
        let student = Box::new(SelfTaught::new(setup)?);
        Ok(Parts { identity: Identity { config, models }, student, judge })
    }

    fn model_file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.agent(name)?().model_file())
    }
}

/// The run's opponents, but for external bots, which have no model that Parlor could know.
fn opponents(config: &Config) -> BTreeSet<&String> {
    let league = config.league.opponents.iter().filter(|_| config.league.share > 0.0);
    let is_own = |name: &&String| Spec::labelled(name).is_ok_and(|spec| spec.name != "exec");
    league.chain(&config.evaluation.opponents).filter(is_own).collect()
}
