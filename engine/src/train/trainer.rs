//! The side of a run that learns: a learner, its self-play, and the strategies that it has had.

use std::sync::Arc;
use std::time::Duration;

use super::config::Method;
use super::learners::{self, Learner, Update, ValueNetwork};
use super::selfplay::{Iteration, PastSelves, PolicyStep, SelfPlay};
use super::{PAST_SELVES_STREAM, Setup};
use crate::base::error::{Error, Result};
use crate::base::{job, rng::Rng};
use crate::nn::{Archive, Features, Model, Network};

/// No reward is above 10,000, so no sound loss comes near this.
const DIVERGED_LOSS: f32 = 1e12;
/// So many of a game's statistics follow the losses, and any more go last. Checkpoints hold a row
/// of the log in this order.
const EARLY_STATISTICS: usize = 3;

/// A learner whose game's type is hidden, so that the run around it is compiled only once.
pub(crate) trait Trainer: Send {
    /// The names of [`Outcome::figures`], as columns of `training.csv`. New ones go last.
    fn columns(&self) -> Vec<&'static str>;

    /// Plays and fits. `number` counts from 1, and `progress` is the share of the run that is done.
    /// After [`Error::Interrupted`], the trainer is as it was before.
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

/// How an iteration ended. Only a whole one leaves a trainer that is fit to be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Whole,
    Diverged,
    /// The job was cancelled in the middle of a long fit.
    CutShort,
}

pub(super) struct TypedTrainer<G: Features> {
    setup: Setup<G>,
    self_play: SelfPlay<G>,
    learner: Box<dyn Learner<G>>,
    /// The moving average of the strategy, which is the model.
    averaged: Arc<Network>,
    past: PastSelves,
    value: Option<ValueNetwork>,
}

impl<G: Features> TypedTrainer<G> {
    pub fn new(mut setup: Setup<G>) -> Result<Self> {
        let sizes = setup.sizes()?;
        let learner = learners::build(&setup.config, sizes)?;
        Ok(Self {
            value: ValueNetwork::new(&setup.config, sizes)?,
            self_play: SelfPlay::new(std::mem::take(&mut setup.variants)),
            setup,
            averaged: learner.strategy(),
            learner,
            past: PastSelves::default(),
        })
    }

    fn has_policy(&self) -> bool {
        self.setup.config.learner != Method::Search
    }

    fn ending(&mut self, losses: impl IntoIterator<Item = f32>) -> Ending {
        let mut networks: Vec<_> = self.learner.parts().0.into_iter().map(|part| part.1).collect();
        networks.extend(self.value.as_mut().map(|value| &mut value.0));
        let is_sound = losses.into_iter().all(|loss| loss.abs() < DIVERGED_LOSS)
            && networks.iter().all(|network| network.is_finite());
        match networks.iter().any(|network| network.is_cut_short()) {
            true => Ending::CutShort,
            false if is_sound => Ending::Whole,
            false => Ending::Diverged,
        }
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

impl<G: Features> Trainer for TypedTrainer<G> {
    fn columns(&self) -> Vec<&'static str> {
        let mut columns = self.learner.losses().to_vec();
        let mut statistics = G::STATISTICS.iter().map(|statistic| statistic.0);
        columns.extend(statistics.by_ref().take(EARLY_STATISTICS));
        columns.extend(self.value.as_ref().map(|_| "value_loss"));
        if self.has_policy() {
            columns.extend(["entropy", "kl"]);
        }
        columns.extend(statistics);
        columns
    }

    fn iterate(&mut self, number: u64, progress: f64) -> Result<Outcome> {
        let iteration = Iteration {
            config: &self.setup.config,
            number,
            progress,
            self_play: &self.self_play,
            past: &self.past,
            averaged: &self.averaged,
        };
        let before = self.learner.strategy();
        let Update { played, losses } = self.learner.iterate(&iteration)?;
        let value_loss = self.value.as_mut().map(|value| value.fit(&iteration, &played.positions));
        self.remember_strategy(number);

        let mut figures: Vec<_> = losses.iter().map(|&loss| Some(loss.into())).collect();
        let mut statistics = played.figures.statistics::<G>();
        figures.extend(statistics.by_ref().take(EARLY_STATISTICS));
        figures.extend(value_loss.map(|loss| Some(loss.into())));
        if self.has_policy() {
            let step = PolicyStep::between(&before, &self.learner.strategy(), &played.positions);
            figures.extend([step.map(|step| step.entropy), step.map(|step| step.kl)]);
        }
        figures.extend(statistics);
        Ok(Outcome {
            ending: self.ending(losses.into_iter().chain(value_loss)),
            games: played.figures.games,
            samples: played.figures.samples,
            figures,
            playing: played.time,
        })
    }

    fn model(&self) -> Model {
        let value = self.value.as_ref().map(|value| value.0.frozen.clone());
        // A critic learns the shaped reward, which is no value of a position.
        let is_plain = self.setup.config.reward.shaping == 0.0;
        let value = value.or_else(|| self.learner.value().filter(|_| is_plain));
        Model { value, ..self.setup.model(&self.averaged) }
    }

    fn start_from(&mut self, model: &Model) -> Result<()> {
        // The run's models are multiplied by this again, so that the first plays as `model` does.
        let decisiveness = self.setup.config.decisiveness as f32;
        let factor = if decisiveness > 0.0 { 1.0 / decisiveness } else { 1.0 };
        self.learner.start_from(&model.network.scaled(factor))?;
        self.averaged = self.learner.strategy();
        if let Some((value, given)) = self.value.as_mut().zip(model.value.as_ref())
            && value.0.start_from(given).is_err()
        {
            job::note("the model's value network has other layers, so a new one is trained");
        }
        Ok(())
    }

    fn save<'a>(&'a mut self, archive: &mut Archive<'a>) {
        archive.put_network("averaged", &self.averaged);
        self.past.save(archive);
        self.learner.save(archive);
        self.value.iter().for_each(|value| value.0.save("value", archive));
    }

    fn load(&mut self, archive: &mut Archive) -> Result<()> {
        // The past selves are read without a model of their shape, so all are checked first.
        let past = (0..archive.get::<usize>("past")?).map(|index| format!("past.{index}"));
        for name in past.chain(["averaged".to_owned()]) {
            archive.check_network(&name, &self.averaged)?;
        }
        self.averaged = Arc::new(archive.take_network("averaged")?);
        self.past = PastSelves::load(archive)?;
        self.value.iter_mut().try_for_each(|value| value.0.load("value", archive))?;
        self.learner.load(archive)?;
        if self.ending([]) == Ending::Diverged {
            return Err(Error::usage(
                "the file is damaged (a weight is not a finite number): copy or train it again",
            ));
        }
        Ok(())
    }
}
