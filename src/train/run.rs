//! The training loop.

use std::path::Path;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::evaluation::Evaluator;
use super::folder::{self, CHECKPOINT_FILE, MODEL_FILE, SUMMARY_FILE};
use super::host::{Host, Parts};
use super::identity::{Identity, familiarity};
use super::journal::Journal;
use super::student::{Ending, Outcome, Student};
use super::summary::{Phases, Summary};
use super::{Config, init, report};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Meter};
use crate::base::{files::write_atomically, run_folder::RunFolder};
use crate::protocol::BotSettings;

/// The first columns of the log: totals so far.
pub(super) const COUNTERS: [&str; 4] = ["iteration", "seconds", "games", "samples"];
/// The student's last columns. They follow the evaluation's, which so keep their released places.
const LATE_COLUMNS: [&str; 2] = ["entropy", "kl"];
const BAR_STEPS: f64 = 10_000.0;
/// Large buffers are slow to write, so a run trains this many times as long before it saves again.
const WORK_PER_SAVE: u32 = 10;

/// A run to make.
pub(crate) struct Request<'a> {
    pub config: Config,
    pub out: &'a Path,
    pub resume: bool,
}

struct Run {
    identity: Identity,
    student: Box<dyn Student>,
    evaluator: Evaluator,
    folder: RunFolder,
    journal: Journal,
    state: Checkpoint,
    /// The iteration that the checkpoint on disk holds.
    saved_iteration: u64,
    next_save: Instant,
    phases: Phases,
}

/// Trains, plays the closing gauntlet, and leaves a report.
pub(crate) fn train(game: &dyn Host, request: Request) -> Result<Summary> {
    let mut run = Run::open(game, request)?;
    run.train().and_then(|()| run.close()).map_err(|error| match error {
        Error::Interrupted(_) => Error::Interrupted(format!(
            "iteration {} is saved in {}; add --resume to continue",
            run.saved_iteration,
            run.folder.path().display()
        )),
        other => other,
    })
}

/// Refuses all that a new run would refuse before it takes its folder.
pub(crate) fn check(game: &dyn Host, config: Config) -> Result<Identity> {
    let Parts { identity, mut student, .. } = game.parts(config, &BotSettings::default())?;
    init::apply(game, &identity.config, &mut *student)?;
    Ok(identity)
}

impl Run {
    fn open(game: &dyn Host, request: Request) -> Result<Self> {
        let Request { config, out, resume } = request;
        let bots = BotSettings { log_folder: Some(out.to_owned()), ..BotSettings::default() };
        let Parts { identity, mut student, judge } = game.parts(config, &bots)?;
        if !(resume && out.join(CHECKPOINT_FILE).exists()) {
            init::apply(game, &identity.config, &mut *student)?;
        }
        job::check()?;
        let folder = if resume { RunFolder::reopen(out) } else { RunFolder::create(out) }?;
        let evaluator = Evaluator::new(judge, &identity.config);
        let own = COUNTERS.into_iter().chain(student.columns()).map(str::to_owned).collect();
        let columns = row(&*student, own, evaluator.columns());
        let (state, journal) = folder::take_up(&folder, &identity, &mut *student, &columns)?;
        Ok(Self {
            saved_iteration: state.iterations,
            next_save: Instant::now() + Duration::from_secs_f64(identity.config.checkpoint_seconds),
            phases: Phases::default(),
            identity,
            student,
            evaluator,
            folder,
            journal,
            state,
        })
    }

    fn train(&mut self) -> Result<()> {
        if self.state.iterations == 0 {
            self.save()?;
        }
        let steps = |progress: f64| (progress.min(1.0) * BAR_STEPS) as u64;
        let meter = Meter::resumed("training", steps(self.progress()), steps(1.0));
        let (start, earlier_seconds) = (Instant::now(), self.state.seconds);
        loop {
            let outcome = match self.step(&meter) {
                Ok(Some(outcome)) => outcome,
                Ok(None) => return self.save(),
                Err(stop @ Error::Interrupted(_)) => return self.save().and(Err(stop)),
                Err(fault) => return Err(fault),
            };
            match outcome.ending {
                Ending::Whole => {}
                Ending::CutShort => return job::check(),
                Ending::Diverged => return Err(self.divergence()),
            }
            self.state.seconds = earlier_seconds + start.elapsed().as_secs_f64();
            self.count(outcome);
            meter.set_done(steps(self.progress()));
        }
    }

    /// Logs the last iteration and, unless that ended the run, does the next.
    fn step(&mut self, meter: &Meter) -> Result<Option<Outcome>> {
        self.log(meter)?;
        if self.progress() >= 1.0 {
            return Ok(None);
        }
        job::check()?;
        if Instant::now() >= self.next_save {
            self.save()?;
        }
        let start = Instant::now();
        let outcome = self.student.iterate(self.state.iterations + 1, self.progress())?;
        self.phases.self_play += outcome.playing.as_secs_f64();
        self.phases.fitting += start.elapsed().saturating_sub(outcome.playing).as_secs_f64();
        Ok(Some(outcome))
    }

    fn count(&mut self, outcome: Outcome) {
        let state = &mut self.state;
        state.iterations += 1;
        state.games += outcome.games;
        state.samples += outcome.samples;
        state.unlogged = vec![
            state.iterations.to_string(),
            format!("{:.3}", state.seconds),
            state.games.to_string(),
            state.samples.to_string(),
        ];
        state.unlogged.extend(outcome.figures.into_iter().map(cell));
    }

    /// Logs the last iteration, if that is still to do, with its evaluation if one is due.
    fn log(&mut self, meter: &Meter) -> Result<()> {
        if self.state.unlogged.is_empty() {
            return Ok(());
        }
        let mut figures = Vec::new();
        if self.evaluator.is_due(self.state.iterations, self.progress()) {
            figures = self.evaluator.measure(&self.student.model(), self.progress())?;
            meter.set_detail(self.evaluator.in_brief(&figures));
        }
        figures.resize(self.evaluator.columns().len(), None);
        let mut own = std::mem::take(&mut self.state.unlogged);
        // An earlier release's checkpoint has fewer cells.
        own.resize(COUNTERS.len() + self.student.columns().len(), String::new());
        self.journal.append(&row(&*self.student, own, figures.into_iter().map(cell).collect()))
    }

    fn save(&mut self) -> Result<()> {
        let start = Instant::now();
        self.state.log_checksum = Some(self.journal.sync()?);
        self.state.save(&self.folder.file(CHECKPOINT_FILE), &self.identity, &mut *self.student)?;
        self.saved_iteration = self.state.iterations;
        write_atomically(&self.folder.file(MODEL_FILE), &self.student.model().to_bytes())?;
        self.phases.checkpoints += start.elapsed().as_secs_f64();
        let interval = Duration::from_secs_f64(self.identity.config.checkpoint_seconds);
        self.next_save = Instant::now() + interval.max(WORK_PER_SAVE * start.elapsed());
        Ok(())
    }

    fn close(&mut self) -> Result<Summary> {
        let (model, start) = (self.student.model(), Instant::now());
        let gauntlet = self.evaluator.close(&model, &self.folder)?;
        self.phases.closing_gauntlet = start.elapsed().as_secs_f64();
        self.phases.evaluation = self.evaluator.spent.as_secs_f64();
        let Checkpoint { iterations, games, samples, seconds, .. } = self.state;
        let summary = Summary {
            game: self.identity.config.game.clone().unwrap_or_default(),
            iterations,
            games,
            samples,
            seconds,
            exploitability: self.evaluator.exploitability(&model)?,
            model: self.folder.file(MODEL_FILE),
            out: self.folder.path().to_owned(),
            familiarity: familiarity(&self.identity.familiar_opponents()),
            phases: self.phases,
            gauntlet,
        };
        report::write(&summary)?;
        write_atomically(&self.folder.file(SUMMARY_FILE), summary.to_file().as_bytes())?;
        Ok(summary)
    }

    /// The share of the run that is done.
    fn progress(&self) -> f64 {
        let config = &self.identity.config;
        match config.minutes {
            Some(minutes) => self.state.seconds / (60.0 * minutes),
            None => self.state.iterations as f64 / config.iterations.unwrap_or(1) as f64,
        }
    }

    fn divergence(&self) -> Error {
        Error::failure(format!(
            "the loss diverged in iteration {}: lower optimizer.learning_rate; {} keeps iteration {}",
            self.state.iterations + 1,
            self.folder.file(CHECKPOINT_FILE).display(),
            self.saved_iteration
        ))
    }
}

/// A row of the log, or its header, from the counters' and student's part and the evaluation's.
fn row(student: &dyn Student, mut own: Vec<String>, evaluation: Vec<String>) -> Vec<String> {
    let late = student.columns().iter().filter(|name| LATE_COLUMNS.contains(name)).count();
    let late = own.split_off(own.len() - late);
    [own, evaluation, late].concat()
}

fn cell(figure: Option<f64>) -> String {
    figure.map_or_else(String::new, |figure| format!("{figure:.6}"))
}
