//! When a model is measured during its run, and on which deals.

use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::folder::Scratch;
use super::judge::{Candidate, GauntletSettings, Judge};
use super::scores::{Scores, VoidMatch};
use super::trainable::{Opponent, Resolved};
use super::with_search::WithSearch;
use super::{CLOSING_STREAM, Config, EVALUATION_STREAM};
use crate::arena::Gauntlet;
use crate::base::{error::Result, job, rng::derive_seed, run_folder::RunFolder};
use crate::nn::Model;

pub(crate) const WIN_RATE_PREFIX: &str = "win_rate_";
pub(crate) const EXPLOITABILITY: &str = "exploitability";
/// A run that is too short for `evaluation.every` to give this many points is measured more often.
const LEAST_POINTS: u64 = 10;
/// The share of a timed run beyond which no more goes on such extra points.
const MAX_TIME_SHARE: f64 = 0.15;

pub(super) struct Evaluator {
    judge: Judge,
    config: Config,
    opponents: Vec<Opponent>,
    /// The opponents that have forfeited an evaluation sit out the later ones.
    voids: Vec<VoidMatch>,
    /// The time that its measurements have taken.
    pub spent: Duration,
    /// The share of the run that was done at the last of them.
    measured_at: f64,
}

impl Evaluator {
    pub fn new(judge: Judge, run: &Resolved) -> Self {
        let (config, opponents) = (run.identity.config.clone(), run.opponents.clone());
        Self {
            judge,
            config,
            opponents,
            voids: Vec::new(),
            spent: Duration::ZERO,
            measured_at: 0.0,
        }
    }

    /// The names of the figures that [`Evaluator::measure`] gives.
    pub fn columns(&self) -> Vec<String> {
        let win_rates =
            self.opponents.iter().map(|them| format!("{WIN_RATE_PREFIX}{}", them.label));
        win_rates
            .chain(self.judge.exploitability.as_ref().map(|_| EXPLOITABILITY.to_owned()))
            .collect()
    }

    /// Whether to measure after iteration `number`, when a share `progress` of the run is done.
    pub fn is_due(&self, number: u64, progress: f64) -> bool {
        let every = self.config.evaluation.every;
        let is_extra_point = match self.config.minutes {
            Some(minutes) => {
                progress >= self.measured_at + 1.0 / LEAST_POINTS as f64
                    && self.spent.as_secs_f64() < MAX_TIME_SHARE * progress * 60.0 * minutes
            }
            None => {
                let interval = self.config.iterations.unwrap_or(1).div_ceil(LEAST_POINTS);
                interval < every && number.is_multiple_of(interval)
            }
        };
        number == 1 || number.is_multiple_of(every) || progress >= 1.0 || is_extra_point
    }

    /// Measures the model of iteration `number`.
    pub fn measure(
        &mut self,
        model: &Model,
        number: u64,
        progress: f64,
    ) -> Result<Vec<Option<f64>>> {
        let (start, games) = (Instant::now(), self.config.evaluation.games);
        let scores = self.play(self.voids.clone(), |opponents| {
            let seed = self.deals(EVALUATION_STREAM, number, opponents);
            (self.judge.gauntlet)(
                Candidate::Model(model),
                GauntletSettings { opponents, games, seed, folder: None },
            )
        })?;
        let win_rate = |them: &Opponent| {
            scores.against(&them.label).map(|own| own.wins() as f64 / own.games() as f64)
        };
        let mut figures: Vec<_> = self.opponents.iter().map(win_rate).collect();
        figures.extend(self.exploitability(model)?.map(Some));
        self.voids = scores.voids;
        self.spent += start.elapsed();
        self.measured_at = progress;
        Ok(figures)
    }

    /// Plays the closing gauntlet after iteration `number`, and finds the exploitability. Only if
    /// both are whole do the gauntlet's CSVs go into `folder`.
    pub fn close(
        &self,
        model: &Model,
        number: u64,
        folder: &RunFolder,
    ) -> Result<(Scores, Option<f64>)> {
        let (games, mut scratch) = (self.config.evaluation.closing_games, None);
        let mut scores = self.play(Vec::new(), |opponents| {
            scratch = None;
            let folder = Some(&scratch.insert(Scratch::new(folder)?).0);
            let seed = self.deals(CLOSING_STREAM, number, opponents);
            (self.judge.gauntlet)(
                Candidate::Model(model),
                GauntletSettings { opponents, games, seed, folder },
            )
        })?;
        if let Some(options) = &model.helper {
            let alone = self.play(scores.voids.clone(), |opponents| {
                // The model's deals, unless outside code has seen those.
                let seed = self.deals(CLOSING_STREAM, !number, opponents);
                (self.judge.gauntlet)(
                    Candidate::Helper(options),
                    GauntletSettings { opponents, games, seed, folder: None },
                )
            })?;
            scores.helper_alone = alone.gauntlet;
        }
        let exploitability = self.exploitability(model)?;
        job::check()?;
        if let Some(scratch) = scratch.filter(|_| scores.gauntlet.is_some()) {
            scratch.publish(folder)?;
        }
        Ok((scores, exploitability))
    }

    /// Lets the model guide the search, against the opponents that it has `scores` against.
    pub fn with_search(
        &self,
        model: &Model,
        scores: &Scores,
        run: &Checkpoint,
    ) -> Result<WithSearch> {
        if !(self.judge.can_guide)(model) {
            return job::check().map(|()| WithSearch::Absent);
        }
        let Some(alone) = &scores.gauntlet else { return Ok(WithSearch::Unmeasured) };
        let opponents: &[_] = &alone.opponents().map(|(label, _)| label).collect::<Vec<_>>();
        WithSearch::measure(&self.config, run, |games, deadline| {
            // The model's deals, unless outside code has seen those.
            let seed = self.deals(CLOSING_STREAM, derive_seed(run.iterations, &[0]), opponents);
            let settings = GauntletSettings { opponents, games, seed, folder: None };
            (self.judge.gauntlet)(Candidate::Champion(model, deadline), settings)
        })
    }

    /// A few words on what [`Evaluator::measure`] gave.
    pub fn in_brief(&self, figures: &[Option<f64>]) -> String {
        let describe = |(name, figure): (String, &Option<f64>)| {
            Some(match name.strip_prefix(WIN_RATE_PREFIX) {
                Some(opponent) => format!("{opponent} {:.0}%", 100.0 * (*figure)?),
                None => format!("{name} {:.3}", (*figure)?),
            })
        };
        self.columns().into_iter().zip(figures).filter_map(describe).collect::<Vec<_>>().join(", ")
    }

    fn exploitability(&self, model: &Model) -> Result<Option<f64>> {
        self.judge.exploitability.as_ref().map_or(Ok(None), |measure| measure(model))
    }

    /// The seed of a gauntlet. Every evaluation has the same deals, so that a curve shows learning
    /// and not luck. But outside code might remember them, and so meets none twice.
    fn deals(&self, stream: u64, number: u64, playing: &[&str]) -> u64 {
        match self.opponents.iter().any(|them| them.is_external) {
            true => derive_seed(self.config.seed, &[stream, number, playing.len() as u64]),
            false => derive_seed(self.config.seed, &[stream]),
        }
    }

    /// Plays a `gauntlet` against the opponents that are not in `voids`. If one forfeits, it is
    /// played again without that one, so that no table or file counts a void game.
    fn play(
        &self,
        mut voids: Vec<VoidMatch>,
        mut gauntlet: impl FnMut(&[&str]) -> Result<Gauntlet>,
    ) -> Result<Scores> {
        let gauntlet = loop {
            let mut playing: Vec<_> = self.opponents.iter().map(|them| &*them.label).collect();
            playing.retain(|label| voids.iter().all(|void| void.opponent != *label));
            if playing.is_empty() {
                break None;
            }
            let played = gauntlet(&playing)?;
            let new = VoidMatch::all_in(&played);
            if new.is_empty() {
                break Some(played);
            }
            new.iter().map(VoidMatch::remark).for_each(job::warn);
            voids.extend(new);
        };
        let (aim, opponents) = (self.judge.aim, self.opponents.clone());
        Ok(Scores { aim, opponents, gauntlet, helper_alone: None, voids })
    }
}
