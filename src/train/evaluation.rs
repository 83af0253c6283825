//! When a model is measured during its run, and on which deals.

use std::time::{Duration, Instant};

use super::judge::{Judge, Trial};
use super::verdict::Verdict;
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
    judge: Box<dyn Judge>,
    config: Config,
    /// The time that its measurements have taken.
    pub spent: Duration,
    /// The share of the run that was done at the last of them.
    measured_at: f64,
    has_warned: bool,
}

impl Evaluator {
    pub fn new(judge: Box<dyn Judge>, config: &Config) -> Self {
        let config = config.clone();
        Self { judge, config, spent: Duration::ZERO, measured_at: 0.0, has_warned: false }
    }

    /// The names of the figures that [`Evaluator::measure`] gives.
    pub fn columns(&self) -> Vec<String> {
        let opponents = self.judge.opponents().into_iter();
        let win_rates = opponents.map(|label| format!("{WIN_RATE_PREFIX}{label}"));
        win_rates.chain(self.judge.is_exact().then(|| EXPLOITABILITY.to_owned())).collect()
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

    /// Every measurement uses the same deals, so that a curve shows learning and not luck.
    pub fn measure(&mut self, model: &Model, progress: f64) -> Result<Vec<Option<f64>>> {
        let (start, mut figures) = (Instant::now(), Vec::new());
        let seed = derive_seed(self.config.seed, &[EVALUATION_STREAM]);
        let trial = Trial { games: self.config.evaluation.games, seed, folder: None };
        if let Some(gauntlet) = self.gauntlet(model, trial)? {
            for meeting in Verdict(&gauntlet).meetings() {
                figures.push(meeting.result.map(|own| own.wins() as f64 / own.games() as f64));
            }
        }
        figures.extend(self.exploitability(model)?.map(Some));
        self.spent += start.elapsed();
        self.measured_at = progress;
        Ok(figures)
    }

    /// Plays the closing gauntlet, if there is anyone to play, and writes its CSVs.
    pub fn close(&mut self, model: &Model, folder: &RunFolder) -> Result<Option<Gauntlet>> {
        let seed = derive_seed(self.config.seed, &[CLOSING_STREAM]);
        let games = self.config.evaluation.closing_games;
        self.gauntlet(model, Trial { games, seed, folder: Some(folder) })
    }

    pub fn exploitability(&self, model: &Model) -> Result<Option<f64>> {
        self.judge.exploitability(model)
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

    fn gauntlet(&mut self, model: &Model, trial: Trial) -> Result<Option<Gauntlet>> {
        if self.judge.opponents().is_empty() {
            return Ok(None);
        }
        let gauntlet = self.judge.gauntlet(model, trial)?;
        if !self.has_warned {
            let remarks = Verdict(&gauntlet).remarks();
            remarks.iter().for_each(job::warn);
            self.has_warned = !remarks.is_empty();
        }
        Ok(Some(gauntlet))
    }
}
