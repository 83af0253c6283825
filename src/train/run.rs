//! The training loop.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::journal::Journal;
use super::judge::{Judge, closing_gauntlet};
use super::selfplay::{Iteration, SelfPlay};
use super::{PAST_SELVES_STREAM, Setup};
use crate::arena::Gauntlet;
use crate::base::error::{Error, Result};
use crate::base::files::{read_input, write_atomically};
use crate::base::{
    job::{self, Meter},
    rng::Rng,
    run_folder::RunFolder,
};
use crate::nn::{Model, Trainable};

pub(crate) const CONFIG_FILE: &str = "config.toml";
pub(crate) const MODEL_FILE: &str = "model.safetensors";
const CHECKPOINT_FILE: &str = "checkpoint.safetensors";
/// No reward is above 10,000, so no sound loss comes near this.
const DIVERGED_LOSS: f32 = 1e12;
const BAR_STEPS: f64 = 10_000.0;

/// A run that is ready to start: making one refuses all that can be refused without a folder.
pub(crate) struct Training<G: Trainable> {
    setup: Setup<G>,
    self_play: SelfPlay<G>,
    judge: Judge<G>,
    state: Checkpoint<G>,
    phases: Phases,
}

/// Where this process's time went, in seconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Phases {
    self_play: f64,
    fitting: f64,
    evaluation: f64,
    checkpoints: f64,
    closing_gauntlet: f64,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub game: String,
    pub iterations: u64,
    pub games: u64,
    pub samples: u64,
    pub seconds: f64,
    pub phases: Phases,
    pub exploitability: Option<f64>,
    #[serde(skip)]
    pub gauntlet: Option<Gauntlet>,
}

impl<G: Trainable> Training<G> {
    pub fn new(mut setup: Setup<G>) -> Result<Self> {
        Ok(Self {
            state: Checkpoint::fresh(&setup)?,
            judge: Judge::new(&setup.game),
            self_play: SelfPlay::new(std::mem::take(&mut setup.variants)),
            setup,
            phases: Phases::default(),
        })
    }

    /// Trains in `folder`, from its checkpoint if it has one, and then plays the closing gauntlet.
    pub fn run(mut self, folder: &RunFolder) -> Result<Summary> {
        let checkpoint = folder.file(CHECKPOINT_FILE);
        if checkpoint.exists() {
            let loaded =
                self.state.load(&read_input(&checkpoint, "checkpoint")?, &self.setup.config);
            loaded.map_err(|error| error.within(checkpoint.display()))?;
        }
        write_atomically(&folder.file(CONFIG_FILE), self.setup.config.to_toml().as_bytes())?;
        let mut journal =
            Journal::open(folder.file("training.csv"), &self.columns(), self.state.journal_bytes)?;
        self.save(folder, &mut journal)?;
        let trained = self.train(folder, &mut journal);
        if let Ok(()) | Err(Error::Interrupted(_)) = trained {
            self.save(folder, &mut journal)?;
        }
        let (model, start) = (self.model(), Instant::now());
        let closed = trained.and_then(|()| closing_gauntlet(&self.setup, &model, folder));
        let gauntlet = closed.map_err(|error| match error {
            Error::Interrupted(_) => Error::Interrupted(format!(
                "iteration {} is saved in {}; add --resume to continue",
                self.state.iterations,
                folder.path().display()
            )),
            other => other,
        })?;
        self.phases.closing_gauntlet = start.elapsed().as_secs_f64();
        let Checkpoint { iterations, games, samples, seconds, .. } = self.state;
        let exploitability = self.judge.exploitability(&self.setup, &model)?;
        let game = self.setup.config.game.unwrap_or_default();
        Ok(Summary {
            game,
            iterations,
            games,
            samples,
            seconds,
            phases: self.phases,
            exploitability,
            gauntlet,
        })
    }

    fn train(&mut self, folder: &RunFolder, journal: &mut Journal) -> Result<()> {
        let meter =
            Meter::resumed("training", (self.progress() * BAR_STEPS) as u64, BAR_STEPS as u64);
        let (start, earlier_seconds) = (Instant::now(), self.state.seconds);
        let (mut saved_at, mut saved_iteration, mut pause) =
            (start, self.state.iterations, Duration::ZERO);
        loop {
            if let Some(measured) = self.log(journal)? {
                meter.set_detail(measured);
            }
            meter.set_done((self.progress() * BAR_STEPS) as u64);
            if self.progress() >= 1.0 {
                return Ok(());
            }
            if job::cancelled() {
                return Err(Error::Interrupted(String::new()));
            }
            if saved_at.elapsed()
                >= Duration::from_secs_f64(self.setup.config.checkpoint_seconds).max(pause)
            {
                // Large buffers are slow to write, and saving should not crowd out training.
                pause = 10 * self.save(folder, journal)?;
                (saved_at, saved_iteration) = (Instant::now(), self.state.iterations);
            }
            let Some(cells) = self.iterate()? else {
                return Err(Error::failure(format!(
                    "the loss diverged in iteration {}: lower optimizer.learning_rate; {} keeps iteration {saved_iteration}",
                    self.state.iterations,
                    folder.file(CHECKPOINT_FILE).display()
                )));
            };
            self.state.seconds = earlier_seconds + start.elapsed().as_secs_f64();
            let Checkpoint { iterations, seconds, games, samples, .. } = self.state;
            self.state.unlogged = format!("{iterations},{seconds:.3},{games},{samples},{cells}");
        }
    }

    /// Runs one iteration, and returns its losses and statistics as cells, or `None` if it diverged.
    fn iterate(&mut self) -> Result<Option<String>> {
        let (start, progress) = (Instant::now(), self.progress());
        let (config, state) = (&self.setup.config, &mut self.state);
        let number = state.iterations + 1;
        let iteration = Iteration {
            config,
            number,
            progress,
            self_play: &self.self_play,
            past: &state.past,
            averaged: &state.averaged,
        };
        let lesson = state.learner.iterate(&iteration)?;
        state.iterations = number;
        let (span, latest) = (config.optimizer.averaging * number as f64, state.learner.strategy());
        state.averaged = if span > 1.0 {
            state.averaged.towards(&latest, 1.0 / span as f32).into()
        } else {
            latest
        };
        state.games += lesson.figures.games;
        state.samples += lesson.figures.samples;
        if config.league.past_share > 0.0 && number.is_multiple_of(config.league.past_every) {
            let mut rng = Rng::stream(config.seed, &[PAST_SELVES_STREAM, number]);
            state.past.keep(state.learner.strategy(), config.league.past_kept, &mut rng);
        }
        let sound = lesson.losses.iter().all(|loss| loss.abs() < DIVERGED_LOSS)
            && state.learner.is_finite();
        self.phases.self_play += lesson.playing.as_secs_f64();
        self.phases.fitting += (start.elapsed() - lesson.playing).as_secs_f64();
        let losses = lesson.losses.map(|loss| Some(f64::from(loss)));
        let cells: Vec<_> =
            losses.into_iter().chain(lesson.figures.statistics::<G>()).map(cell).collect();
        Ok(sound.then(|| cells.join(",")))
    }

    /// Logs the last iteration if that is still to do. If it is evaluated, returns the figures in brief.
    fn log(&mut self, journal: &mut Journal) -> Result<Option<String>> {
        if self.state.unlogged.is_empty() {
            return Ok(None);
        }
        let (start, number) = (Instant::now(), self.state.iterations);
        let due = number == 1
            || number.is_multiple_of(self.setup.config.evaluation.every)
            || self.progress() >= 1.0;
        let figures =
            if due { self.judge.measure(&self.setup, &self.model())? } else { Vec::new() };
        let columns = self.judge.columns(&self.setup);
        let cells: Vec<_> =
            (0..columns.len()).map(|index| cell(figures.get(index).copied())).collect();
        journal.append(self.state.unlogged.split(',').chain(cells.iter().map(String::as_str)))?;
        self.state.unlogged.clear();
        self.phases.evaluation += start.elapsed().as_secs_f64();
        let brief = columns.iter().zip(figures).map(|(name, figure)| {
            match name.strip_prefix("win_rate_") {
                Some(opponent) => format!("{opponent} {:.0}%", 100.0 * figure),
                None => format!("{name} {figure:.3}"),
            }
        });
        Ok(due.then(|| brief.collect::<Vec<_>>().join(", ")))
    }

    /// Writes the checkpoint and the model, and returns how long that took.
    fn save(&mut self, folder: &RunFolder, journal: &mut Journal) -> Result<Duration> {
        let start = Instant::now();
        self.state.journal_bytes = journal.sync()?;
        write_atomically(&folder.file(CHECKPOINT_FILE), &self.state.save(&self.setup.config))?;
        write_atomically(&folder.file(MODEL_FILE), &self.model().to_bytes())?;
        self.phases.checkpoints += start.elapsed().as_secs_f64();
        Ok(start.elapsed())
    }

    fn columns(&self) -> Vec<String> {
        let fixed = ["iteration", "seconds", "games", "samples"]
            .into_iter()
            .chain(self.state.learner.losses());
        let named = fixed.chain(G::STATISTICS.iter().map(|statistic| statistic.0));
        named.map(str::to_owned).chain(self.judge.columns(&self.setup)).collect()
    }

    /// The share of the run that is done.
    fn progress(&self) -> f64 {
        match (self.setup.config.minutes, self.setup.config.iterations) {
            (Some(minutes), _) => self.state.seconds / (60.0 * minutes),
            (None, iterations) => self.state.iterations as f64 / iterations.unwrap_or(1) as f64,
        }
    }

    fn model(&self) -> Model {
        self.setup.model(&self.state.averaged)
    }
}

fn cell(figure: Option<f64>) -> String {
    figure.map_or_else(String::new, |figure| format!("{figure:.6}"))
}
