//! The training loop.

use std::path::Path;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::host::{Host, Parts};
use super::journal::Journal;
use super::judge::{Judge, Trial};
use super::student::{Ending, Student};
use super::summary::{Phases, Summary};
use super::{CLOSING_STREAM, Config, EVALUATION_STREAM, report};
use crate::base::error::{Error, Result};
use crate::base::files::write_atomically;
use crate::base::job::{self, Meter};
use crate::base::{rng::derive_seed, run_folder::RunFolder};
use crate::nn::Model;
use crate::protocol::BotSettings;

pub(crate) const CONFIG_FILE: &str = "config.toml";
pub(crate) const MODEL_FILE: &str = "model.safetensors";
const CHECKPOINT_FILE: &str = "checkpoint.safetensors";
const BAR_STEPS: f64 = 10_000.0;

/// A run to make.
pub(crate) struct Request<'a> {
    pub config: Config,
    pub out: &'a Path,
    pub resume: bool,
    /// The model whose weights a new run starts from.
    pub init: Option<Model>,
}

struct Run {
    config: Config,
    student: Box<dyn Student>,
    judge: Box<dyn Judge>,
    folder: RunFolder,
    journal: Journal,
    state: Checkpoint,
    phases: Phases,
}

/// Trains, plays the closing gauntlet, and leaves a report.
pub(crate) fn train(game: &dyn Host, request: Request) -> Result<Summary> {
    let Request { config, out, resume, init } = request;
    let bots = BotSettings { log_folder: Some(out.to_owned()), ..BotSettings::default() };
    let Parts { config, mut student, judge } = game.parts(config, &bots)?;
    if let Some(model) = init {
        student.start_from(&model)?;
    }
    let folder = if resume { RunFolder::reopen(out) } else { RunFolder::create(out) }?;
    let checkpoint = folder.file(CHECKPOINT_FILE);
    let state = match checkpoint.exists() {
        true => Checkpoint::load(&checkpoint, &config, &mut *student)
            .map_err(|error| error.within(checkpoint.display()))?,
        false => Checkpoint::default(),
    };
    write_atomically(&folder.file(CONFIG_FILE), config.to_toml().as_bytes())?;
    let own = ["iteration", "seconds", "games", "samples"].into_iter().chain(student.columns());
    let columns: Vec<_> = own.map(str::to_owned).chain(judged_columns(&*judge)).collect();
    let journal = Journal::open(folder.file("training.csv"), &columns, state.journal_bytes)?;
    let mut run = Run { config, student, judge, folder, journal, state, phases: Phases::default() };
    run.save()?;
    run.train().and_then(|()| run.close()).map_err(|error| match error {
        Error::Interrupted(_) => Error::Interrupted(format!(
            "iteration {} is saved in {}; add --resume to continue",
            run.state.iterations,
            out.display()
        )),
        other => other,
    })
}

impl Run {
    fn train(&mut self) -> Result<()> {
        let trained = self.iterate_to_the_end();
        if let Ok(()) | Err(Error::Interrupted(_)) = trained {
            self.save()?;
        }
        trained
    }

    fn iterate_to_the_end(&mut self) -> Result<()> {
        let meter =
            Meter::resumed("training", (self.progress() * BAR_STEPS) as u64, BAR_STEPS as u64);
        let (start, earlier_seconds) = (Instant::now(), self.state.seconds);
        let (mut saved_at, mut saved_iteration, mut pause) =
            (start, self.state.iterations, Duration::ZERO);
        loop {
            if let Some(measured) = self.log()? {
                meter.set_detail(measured);
            }
            meter.set_done((self.progress() * BAR_STEPS) as u64);
            if self.progress() >= 1.0 {
                return Ok(());
            }
            job::check()?;
            if saved_at.elapsed()
                >= Duration::from_secs_f64(self.config.checkpoint_seconds).max(pause)
            {
                // Large buffers are slow to write, and saving should not crowd out training.
                pause = 10 * self.save()?;
                (saved_at, saved_iteration) = (Instant::now(), self.state.iterations);
            }
            let (began, number) = (Instant::now(), self.state.iterations + 1);
            let outcome = self.student.iterate(number, self.progress())?;
            if outcome.ending != Ending::Whole {
                return Err(Error::failure(format!(
                    "the loss diverged in iteration {number}: lower optimizer.learning_rate; {} keeps iteration {saved_iteration}",
                    self.folder.file(CHECKPOINT_FILE).display()
                )));
            }
            self.phases.self_play += outcome.playing.as_secs_f64();
            self.phases.fitting += began.elapsed().saturating_sub(outcome.playing).as_secs_f64();
            self.state.iterations = number;
            self.state.games += outcome.games;
            self.state.samples += outcome.samples;
            self.state.seconds = earlier_seconds + start.elapsed().as_secs_f64();
            let cells = outcome.figures.into_iter().map(cell).collect::<Vec<_>>().join(",");
            let Checkpoint { seconds, games, samples, .. } = self.state;
            self.state.unlogged = format!("{number},{seconds:.3},{games},{samples},{cells}");
        }
    }

    /// Logs the last iteration if that is still to do. If it is evaluated, returns the figures in brief.
    fn log(&mut self) -> Result<Option<String>> {
        if self.state.unlogged.is_empty() {
            return Ok(None);
        }
        let (start, number) = (Instant::now(), self.state.iterations);
        let due = number == 1
            || number.is_multiple_of(self.config.evaluation.every)
            || self.progress() >= 1.0;
        let figures = if due { self.measure()? } else { Vec::new() };
        let columns = judged_columns(&*self.judge);
        let cells: Vec<_> =
            (0..columns.len()).map(|index| cell(figures.get(index).copied())).collect();
        let row = self.state.unlogged.split(',').chain(cells.iter().map(String::as_str));
        self.journal.append(row)?;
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

    /// Every measurement uses the same deals, so that a curve shows learning and not luck.
    fn measure(&self) -> Result<Vec<f64>> {
        let (model, mut figures) = (self.student.model(), Vec::new());
        if !self.judge.opponents().is_empty() {
            let seed = derive_seed(self.config.seed, &[EVALUATION_STREAM]);
            let trial = Trial { games: self.config.evaluation.games, seed, folder: None };
            let gauntlet = self.judge.gauntlet(&model, trial)?;
            let own = gauntlet.opponents().map(|(_, own)| own.wins() as f64 / own.games() as f64);
            figures.extend(own);
        }
        figures.extend(self.judge.exploitability(&model)?);
        Ok(figures)
    }

    fn close(&mut self) -> Result<Summary> {
        let (model, start) = (self.student.model(), Instant::now());
        let trial = Trial {
            games: self.config.evaluation.closing_games,
            seed: derive_seed(self.config.seed, &[CLOSING_STREAM]),
            folder: Some(&self.folder),
        };
        let has_opponents = !self.judge.opponents().is_empty();
        let gauntlet = has_opponents.then(|| self.judge.gauntlet(&model, trial)).transpose()?;
        self.phases.closing_gauntlet = start.elapsed().as_secs_f64();
        let game = self.config.game.clone().unwrap_or_default();
        report::write(self.folder.path(), &format!("Training: {game}"), gauntlet.as_ref())?;
        let Checkpoint { iterations, games, samples, seconds, .. } = self.state;
        Ok(Summary {
            game,
            iterations,
            games,
            samples,
            seconds,
            exploitability: self.judge.exploitability(&model)?,
            model: self.folder.file(MODEL_FILE),
            out: self.folder.path().to_owned(),
            phases: self.phases,
            gauntlet,
        })
    }

    /// Writes the checkpoint and the model, and returns how long that took.
    fn save(&mut self) -> Result<Duration> {
        let start = Instant::now();
        self.state.journal_bytes = self.journal.sync()?;
        self.state.save(&self.folder.file(CHECKPOINT_FILE), &self.config, &mut *self.student)?;
        write_atomically(&self.folder.file(MODEL_FILE), &self.student.model().to_bytes())?;
        self.phases.checkpoints += start.elapsed().as_secs_f64();
        Ok(start.elapsed())
    }

    /// The share of the run that is done.
    fn progress(&self) -> f64 {
        match (self.config.minutes, self.config.iterations) {
            (Some(minutes), _) => self.state.seconds / (60.0 * minutes),
            (None, iterations) => self.state.iterations as f64 / iterations.unwrap_or(1) as f64,
        }
    }
}

fn judged_columns(judge: &dyn Judge) -> Vec<String> {
    let win_rates = judge.opponents().into_iter().map(|label| format!("win_rate_{label}"));
    win_rates.chain(judge.is_exact().then(|| "exploitability".to_owned())).collect()
}

fn cell(figure: Option<f64>) -> String {
    figure.map_or_else(String::new, |figure| format!("{figure:.6}"))
}
