//! The side of a run that learns: a learner, its self-play, and the strategies that it has had.

use std::sync::Arc;
use std::time::Duration;

use super::learners::{self, Learner};
use super::selfplay::{Iteration, PastSelves, SelfPlay};
use super::{PAST_SELVES_STREAM, Setup};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::nn::{Archive, Model, Network, Trainable};

/// No reward is above 10,000, so no sound loss comes near this.
const DIVERGED_LOSS: f32 = 1e12;

/// A learner whose game's type is hidden, so that the run around it is compiled only once.
pub(crate) trait Student: Send {
    /// The names of [`Outcome::figures`], as columns of `training.csv`. New ones go last.
    fn columns(&self) -> Vec<&'static str>;

    /// Plays and fits. `number` counts from 1, and `progress` is the share of the run that is done.
    /// After [`Error::Interrupted`], the student is as it was before.
    fn iterate(&mut self, number: u64, progress: f64) -> Result<Outcome>;

    fn model(&self) -> Model;

    /// Takes its first weights from `model`, whose layers have the right sizes.
    fn start_from(&mut self, model: &Model) -> Result<()>;

    fn save<'a>(&'a mut self, archive: &mut Archive<'a>);

    fn load(&mut self, archive: &mut Archive) -> Result<()>;
}

/// What one iteration did.
pub(crate) struct Outcome {
    pub ending: Ending,
    pub games: u64,
    pub samples: u64,
    /// `None` for one that was not observed.
    pub figures: Vec<Option<f64>>,
    /// How long self-play took. The rest of the iteration is fitting.
    pub playing: Duration,
}

/// How an iteration ended. Only a whole one leaves a student that is fit to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Whole,
    Diverged,
    /// The job was cancelled in the middle of a long fit.
    #[allow(dead_code, reason = "no fit stops early yet")]
    CutShort,
}

pub(super) struct SelfTaught<G: Trainable> {
    setup: Setup<G>,
    self_play: SelfPlay<G>,
    learner: Box<dyn Learner<G>>,
    /// The moving average of the strategy, which is the model.
    averaged: Arc<Network>,
    past: PastSelves,
}

impl<G: Trainable> SelfTaught<G> {
    pub fn new(mut setup: Setup<G>) -> Result<Self> {
        let learner = learners::build(&setup.config, setup.sizes()?)?;
        Ok(Self {
            self_play: SelfPlay::new(std::mem::take(&mut setup.variants)),
            setup,
            averaged: learner.strategy(),
            learner,
            past: PastSelves::default(),
        })
    }

    /// Adds the latest strategy to the average and, now and then, to the past selves.
    fn remember_strategy(&mut self, number: u64) {
        let (config, latest) = (&self.setup.config, self.learner.strategy());
        if config.league.past_share > 0.0 && number.is_multiple_of(config.league.past_every) {
            let mut rng = Rng::stream(config.seed, &[PAST_SELVES_STREAM, number]);
            self.past.keep(latest.clone(), config.league.past_kept, &mut rng);
        }
        let span = config.optimizer.averaging * number as f64;
        self.averaged = if span > 1.0 {
            self.averaged.towards(&latest, 1.0 / span as f32).into()
        } else {
            latest
        };
    }
}

impl<G: Trainable> Student for SelfTaught<G> {
    fn columns(&self) -> Vec<&'static str> {
        let statistics = G::STATISTICS.iter().map(|statistic| statistic.0);
        self.learner.losses().into_iter().chain(statistics).collect()
    }

    fn iterate(&mut self, number: u64, progress: f64) -> Result<Outcome> {
        let lesson = self.learner.iterate(&Iteration {
            config: &self.setup.config,
            number,
            progress,
            self_play: &self.self_play,
            past: &self.past,
            averaged: &self.averaged,
        })?;
        self.remember_strategy(number);
        let is_sound =
            lesson.losses.iter().all(|loss| loss.abs() < DIVERGED_LOSS) && self.learner.is_finite();
        let losses = lesson.losses.map(|loss| Some(f64::from(loss)));
        Ok(Outcome {
            ending: if is_sound { Ending::Whole } else { Ending::Diverged },
            games: lesson.figures.games,
            samples: lesson.figures.samples,
            figures: losses.into_iter().chain(lesson.figures.statistics::<G>()).collect(),
            playing: lesson.playing,
        })
    }

    fn model(&self) -> Model {
        self.setup.model(&self.averaged)
    }

    fn start_from(&mut self, _: &Model) -> Result<()> {
        Err(Error::usage("this learner cannot start from a model: leave out --init"))
    }

    fn save<'a>(&'a mut self, archive: &mut Archive<'a>) {
        archive.put_network("averaged", &self.averaged);
        self.past.save(archive);
        self.learner.save(archive);
    }

    fn load(&mut self, archive: &mut Archive) -> Result<()> {
        // The past selves are read without a model of their shape, so all are checked first.
        let past = (0..archive.get::<usize>("past")?).map(|index| format!("past.{index}"));
        for name in past.chain(["averaged".to_owned()]) {
            archive.check_network(&name, &self.averaged)?;
        }
        self.averaged = Arc::new(archive.take_network("averaged")?);
        self.past = PastSelves::load(archive)?;
        self.learner.load(archive)
    }
}
