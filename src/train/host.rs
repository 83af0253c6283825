//! What training needs of a game whose type is hidden.

use std::path::Path;

use super::judge::{Court, Judge};
use super::student::{SelfTaught, Student};
use super::{Config, Request, Summary};
use crate::base::error::Result;
use crate::lobby::Lobby;
use crate::nn::Trainable;
use crate::protocol::BotSettings;

/// The parts of a run that know its game.
pub(crate) struct Parts {
    /// With `game` and `encoding` spelled out.
    pub config: Config,
    pub student: Box<dyn Student>,
    pub judge: Box<dyn Judge>,
}

pub(crate) trait Host {
    /// Resolves every name in `config`, so that a wrong one is refused before any work.
    fn parts(&self, config: Config, bots: &BotSettings) -> Result<Parts>;

    #[allow(dead_code, reason = "`exploit` is moving to `ops::training::train`")]
    fn train(&self, config: Config, out: &Path, resume: bool) -> Result<Summary>;
}

impl<G: Trainable> Host for Lobby<G> {
    fn parts(&self, config: Config, bots: &BotSettings) -> Result<Parts> {
        let setup = self.setup(config, bots)?;
        let config = setup.config.clone();
        let judge = Box::new(Court::new(self, &config.evaluation.opponents, bots)?);
        Ok(Parts { config, student: Box::new(SelfTaught::new(setup)?), judge })
    }

    fn train(&self, config: Config, out: &Path, resume: bool) -> Result<Summary> {
        super::train(self, Request { config, out, resume, init: None })
    }
}
