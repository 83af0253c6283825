//! The training loop.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::evaluation::Evaluator;
use super::folder::{self, CHECKPOINT_FILE, CONFIG_FILE, LOG_FILE, MODEL_FILE, SUMMARY_FILE};
use super::identity::Identity;
use super::journal::Journal;
use super::summary::{Phases, Summary};
use super::trainable::{DynTrainable, Parts};
use super::trainer::{Ending, Outcome, Trainer};
use super::with_search::WithSearch;
use super::{Config, Log, init};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Meter};
use crate::base::{files::write_atomically, fingerprints::Fingerprints};
use crate::base::{run_folder::RunFolder, spec::Spec};

/// The first columns of the log: totals so far.
pub(super) const COUNTERS: [&str; 4] = ["iteration", "seconds", "games", "samples"];
const BAR_STEPS: f64 = 10_000.0;
/// Large buffers are slow to write, so a run trains this many times as long before it saves again.
const WORK_PER_SAVE: u32 = 10;

/// A run to make.
pub(crate) struct Request<'a> {
    pub config: Config,
    pub out: &'a Path,
    pub resume: bool,
    /// Resume even if an opponent's model or program has changed.
    pub accept_changes: bool,
    /// Also measure the model as the search's guide.
    pub tries_search: bool,
}

struct TrainingRun {
    identity: Identity,
    trainer: Box<dyn Trainer>,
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
pub(crate) fn train(game: &dyn DynTrainable, request: Request) -> Result<Summary> {
    let tries_search = request.tries_search;
    let mut run = TrainingRun::open(game, request)?;
    run.train().and_then(|()| run.close(tries_search)).map_err(|error| match error {
        Error::Interrupted(_) => Error::Interrupted(run.how_to_resume()),
        other => other,
    })
}

impl TrainingRun {
    fn open(game: &dyn DynTrainable, request: Request) -> Result<Self> {
        let Request { config, out, resume, accept_changes, .. } = request;
        let files = Fingerprints::of(config.named_code())?;
        let Parts { resolved, mut trainer, judge } = game.parts(config, Some(out))?;
        let (evaluator, identity) = (Evaluator::new(judge, &resolved), resolved.identity);
        let checkpoint = out.join(CHECKPOINT_FILE);
        if !(resume && checkpoint.exists())
            && let Some(model) = init::first_model(game, &identity.config)?
        {
            trainer.start_from(&model)?;
        }
        job::check()?;

        // A refusal leaves every file as it was.
        let folder = if resume { RunFolder::reopen(out) } else { RunFolder::create(out) }?;
        let mut log = Log::read(&folder.file(LOG_FILE))?;
        let mut state = match checkpoint.exists() {
            true => Checkpoint::load(&checkpoint, &identity, &mut *trainer, accept_changes)
                .map_err(|error| error.within(checkpoint.display()))?,
            false => folder::untrained(out, &log)?,
        };
        state.files = Some(state.files.as_ref().map_or(Ok(files), Fingerprints::renewed)?);

        // The config comes first: with it alone, a run that is killed can be resumed.
        write_atomically(&folder.file(CONFIG_FILE), identity.config.to_toml().as_bytes())?;
        let own = COUNTERS.into_iter().chain(trainer.columns()).map(str::to_owned);
        let columns: Vec<_> = own.chain(evaluator.columns()).collect();
        log.relabel(&resolved.opponents);
        let journal = Journal::open(folder.file(LOG_FILE), log, &columns, state.mark())?;
        Ok(Self {
            saved_iteration: state.iterations,
            next_save: Instant::now() + Duration::from_secs_f64(identity.config.checkpoint_seconds),
            phases: Phases::default(),
            identity,
            trainer,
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
                Err(Error::Failure(cause)) if self.save().is_ok() => {
                    return Err(Error::Failure(format!("{cause}; {}", self.how_to_resume())));
                }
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
        // A finished run that goes on should not look finished for long.
        let is_outdated = self.is_ahead_of_disk() && self.folder.file(SUMMARY_FILE).exists();
        if is_outdated || Instant::now() >= self.next_save {
            self.save()?;
        }
        let start = Instant::now();
        let outcome = self.trainer.iterate(self.state.iterations + 1, self.progress())?;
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
            let model = self.trainer.model();
            figures = self.evaluator.measure(&model, self.state.iterations, self.progress())?;
            meter.set_detail(self.evaluator.in_brief(&figures));
        }
        figures.resize(self.evaluator.columns().len(), None);
        let mut row = self.state.unlogged.clone();
        // An earlier release's checkpoint has fewer cells.
        row.resize(COUNTERS.len() + self.trainer.columns().len(), String::new());
        row.extend(figures.into_iter().map(cell));
        self.journal.append(&row)?;
        self.state.unlogged.clear();
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        let start = Instant::now();
        self.state.log_checksum = Some(self.journal.sync()?);
        self.state.save(&self.folder.file(CHECKPOINT_FILE), &self.identity, &mut *self.trainer)?;
        // A kill may have come between the last checkpoint and its model.
        let (model, stored) = (self.trainer.model().to_bytes(), self.folder.file(MODEL_FILE));
        if self.is_ahead_of_disk() || !fs::read(stored).is_ok_and(|stored| stored == model) {
            folder::replace_model(&self.folder, &model)?;
        }
        self.saved_iteration = self.state.iterations;
        self.phases.checkpoints += start.elapsed().as_secs_f64();
        let interval = Duration::from_secs_f64(self.identity.config.checkpoint_seconds);
        self.next_save = Instant::now() + interval.max(WORK_PER_SAVE * start.elapsed());
        Ok(())
    }

    fn close(&mut self, tries_search: bool) -> Result<Summary> {
        let (model, start) = (self.trainer.model(), Instant::now());
        let Checkpoint { iterations, games, samples, seconds, .. } = self.state;
        let (scores, exploitability) = self.evaluator.close(&model, iterations, &self.folder)?;
        let with_search = match tries_search {
            true => self.evaluator.with_search(&model, &scores, &self.state)?,
            false => WithSearch::Absent,
        };
        self.phases.closing_gauntlet = start.elapsed().as_secs_f64();
        self.phases.evaluation = self.evaluator.spent.as_secs_f64();
        let config = &self.identity.config;
        let summary = Summary {
            game: config.game.clone().unwrap_or_default(),
            seed: config.seed,
            iterations,
            games,
            samples,
            seconds,
            exploitability,
            model: self.folder.file(MODEL_FILE),
            out: self.folder.path().to_owned(),
            has_init: config.init.is_some(),
            phases: self.phases,
            scores,
            with_search,
        };
        summary.write()?;
        Ok(summary)
    }

    /// The share of the run that is done.
    fn progress(&self) -> f64 {
        self.state.progress(&self.identity.config)
    }

    fn is_ahead_of_disk(&self) -> bool {
        self.state.iterations > self.saved_iteration
    }

    fn how_to_resume(&self) -> String {
        let (saved, folder) = (self.saved_iteration, self.folder.path().display());
        format!("iteration {saved} is saved in {folder}; add --resume to continue")
    }

    /// A resume cannot change the learning rate, since the config would no longer repeat the run.
    fn divergence(&self) -> Error {
        let (config, file) = (&self.identity.config, self.folder.file(CONFIG_FILE));
        let rate = config.optimizer.learning_rate;
        let lower = (rate.at(0.0).max(rate.at(1.0)) / 10.0).min(0.001) as f32;
        Error::failure(format!(
            "the loss diverged in iteration {}, and {} keeps iteration {}: start anew with a lower \
             rate, as in `parlor train {} --config {} --set optimizer.learning_rate={lower}`",
            self.state.iterations + 1,
            self.folder.file(MODEL_FILE).display(),
            self.saved_iteration,
            Spec::plain(config.game.as_deref().unwrap_or_default()).name,
            shell_words::quote(&file.to_string_lossy()),
        ))
    }
}

fn cell(figure: Option<f64>) -> String {
    figure.map_or_else(String::new, |figure| format!("{figure:.6}"))
}
