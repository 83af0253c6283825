//! The state of a run between iterations, and its file.
//!
//! No random generator is stored: every stream is derived from the seed and the iteration.

use std::sync::Arc;

use super::learners::{self, Learner};
use super::selfplay::PastSelves;
use super::{Config, Setup};
use crate::base::error::{Error, Result};
use crate::base::settings;
use crate::nn::{Archive, Network, Trainable};

const FORMAT_VERSION: u32 = 1;

pub(super) struct Checkpoint<G: Trainable> {
    pub learner: Box<dyn Learner<G>>,
    /// The moving average of the strategy, which is the model.
    pub averaged: Arc<Network>,
    pub past: PastSelves,
    pub iterations: u64,
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
    /// The length of `training.csv`.
    pub journal_bytes: u64,
    /// The last iteration's cells, joined by commas, until its evaluation is done and logged.
    pub unlogged: String,
}

impl<G: Trainable> Checkpoint<G> {
    /// The state before the first iteration.
    pub fn fresh(setup: &Setup<G>) -> Result<Self> {
        let learner = learners::build(&setup.config, setup.sizes()?)?;
        Ok(Self {
            averaged: learner.strategy(),
            learner,
            past: PastSelves::default(),
            iterations: 0,
            games: 0,
            samples: 0,
            seconds: 0.0,
            journal_bytes: 0,
            unlogged: String::new(),
        })
    }

    pub fn save(&mut self, config: &Config) -> Vec<u8> {
        let mut archive = Archive::new("checkpoint", FORMAT_VERSION);
        archive.set("config", config.to_toml());
        archive.set("iterations", self.iterations);
        archive.set("games", self.games);
        archive.set("samples", self.samples);
        archive.set("seconds", self.seconds);
        archive.set("journal_bytes", self.journal_bytes);
        archive.set("unlogged", &self.unlogged);
        self.learner.save(&mut archive);
        archive.put_network("averaged", &self.averaged);
        self.past.save(&mut archive);
        archive.to_bytes()
    }

    /// Takes up the state in `bytes`, which must come from a run with the same settings.
    pub fn load(&mut self, bytes: &[u8], config: &Config) -> Result<()> {
        let mut archive = Archive::read(bytes, "checkpoint", FORMAT_VERSION)?;
        let stored = Config::layered([settings::parse(&archive.get::<String>("config")?)?])?;
        if let Some(key) = config.first_difference(&stored) {
            return Err(Error::usage(format!(
                "the run began with another value of '{key}': resume with its own settings, or start anew in another --out"
            )));
        }
        self.iterations = archive.get("iterations")?;
        self.games = archive.get("games")?;
        self.samples = archive.get("samples")?;
        self.seconds = archive.get("seconds")?;
        self.journal_bytes = archive.get("journal_bytes")?;
        self.unlogged = archive.get("unlogged")?;
        self.averaged = Arc::new(archive.take_network("averaged")?);
        self.past = PastSelves::load(&mut archive)?;
        self.learner.load(&mut archive)
    }
}
