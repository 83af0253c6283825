//! Self-play on frozen weights, shared by all learners.
//!
//! An iteration's games are cut into chunks, each with a random stream of its own, so the samples
//! are the same at any thread count.

mod chunk;
mod figures;
mod league;
mod playout;
mod positions;
mod seating;
#[cfg(test)]
mod tests;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::{Serialize, de::DeserializeOwned};

pub(super) use chunk::{Quota, Recorder};
pub(super) use figures::Figures;
pub(crate) use league::Variant;
pub(super) use league::{Occupant, PastSelves};
pub(super) use playout::Playout;
pub(super) use positions::{PolicyStep, Positions};
pub(super) use seating::{Actors, Choice, Seating};

use super::config::Config;
use crate::base::sync::lock;
use crate::base::{error::Result, job, job::Job, rng::Rng};
use crate::game::{Action, Seat, faults};
use crate::nn::{Features, Network};
use crate::train::{fit::Rows, parallel};
use chunk::Chunk;
use seating::Resources;

/// A chunk gathers about this many samples: enough to be worth a task, few enough to share out.
const CHUNK_SAMPLES: usize = 256;

/// The memory for what an iteration gathers beyond its `samples`, by finishing its games.
pub(super) const SPARE_BYTES: usize = 512 << 20;

/// What an iteration's games showed, apart from the learner's own samples.
pub(super) struct Played {
    pub figures: Figures,
    pub positions: Vec<Positions>,
    pub time: Duration,
}

/// The games that a run trains on, with agents and encoders that are kept from chunk to chunk.
pub(super) struct SelfPlay<G: Features> {
    pub variants: Vec<Variant<G>>,
    idle: Mutex<Vec<Vec<Resources<G>>>>,
}

/// One iteration's circumstances.
pub(super) struct Iteration<'a, G: Features> {
    pub config: &'a Config,
    /// Counted from 1.
    pub number: u64,
    /// The share of the run that is done, for schedules.
    pub progress: f64,
    pub self_play: &'a SelfPlay<G>,
    pub past: &'a PastSelves,
    /// The averaged strategy so far.
    pub averaged: &'a Network,
}

/// Refuses a shaped `reward` that is not finite.
fn finite<G: Features>(game: &G, end: &G::State, reward: f64) -> Result<f32> {
    let reward = reward as f32;
    if reward.is_finite() {
        return Ok(reward);
    }
    let fault = format!("the shaped reward is {reward} in {}", faults::brief(end));
    let fix = "give finite numbers in shaped_reward, and list every term in reward_terms";
    Err(faults::broken(game, fault, fix))
}

impl<G: Features> SelfPlay<G> {
    pub fn new(variants: Vec<Variant<G>>) -> Self {
        Self { variants, idle: Mutex::default() }
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Vec<Resources<G>>>> {
        lock(&self.idle)
    }
}

impl<G: Features> Iteration<'_, G> {
    /// A random stream of this iteration. Stream 0 is self-play's.
    pub fn rng(&self, stream: u64) -> Rng {
        Rng::stream(self.config.seed, &[super::TRAINING_STREAM, self.number, stream])
    }

    pub fn learning_rate(&self) -> f64 {
        self.config.optimizer.learning_rate.at(self.progress)
    }

    /// The reward for playing `action` in the episode that ended in `end`, with shaping as it
    /// stands at this point of the run.
    #[inline]
    pub fn reward(&self, game: &G, end: &G::State, seat: Seat, action: Action) -> Result<f32> {
        let reward = &self.config.reward;
        let left = if reward.fade > 0.0 { 1.0 - self.progress / reward.fade } else { 1.0 };
        let (shaping, outcome) = ((reward.shaping * left) as f32, game.reward(end, seat));
        if shaping <= 0.0 {
            return Ok(outcome);
        }
        let term = |name: &str| reward.terms.get(name).copied().unwrap_or(f64::NAN);
        let shaped = reward.shaping_scale as f32
            * finite(game, end, game.shaped_reward(end, seat, action, &term))?;
        Ok(shaping * shaped + (1.0 - shaping) * outcome)
    }

    /// Shares the iteration's samples out, and calls `gather(samples, rng)` for each chunk.
    pub fn in_chunks<T: Send + Serialize + DeserializeOwned>(
        &self,
        gather: impl Fn(usize, Rng) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (samples, seed) = (self.config.samples.div_ceil(self.chunks()), self.rng(0).bits());
        if self.self_play.variants.iter().any(|variant| variant.game.is_interpreted()) {
            Job::current().note_python();
        }
        parallel::each_played(self.chunks(), |chunk| {
            gather(samples, Rng::stream(seed, &[chunk as u64]))
        })
    }

    fn chunks(&self) -> usize {
        self.config.samples.div_ceil(CHUNK_SAMPLES).clamp(2, 64)
    }

    /// Plays until the recorders, one for each chunk, hold the iteration's samples.
    pub fn play<R: Recorder<Game = G>>(
        &self,
        actors: Actors,
        recorder: impl Fn(Quota) -> R + Sync,
    ) -> Result<(Vec<R>, Played)> {
        let (start, network) = (Instant::now(), actors.learner);
        let hidden_inputs = self.self_play.variants[0].game.hidden_inputs();
        // A sample, and its entry in the positions.
        let width = 2 * network.inputs() + hidden_inputs + 3 * network.outputs();
        let chunks = self.in_chunks(|samples, rng| {
            let bytes = samples * width * size_of::<f32>() + SPARE_BYTES / self.chunks();
            let quota = Quota { samples, bytes };
            let positions = Positions::new(network, !self.config.value.hidden.is_empty());
            let (recorder, figures) = (recorder(quota), Figures::new::<G>());
            let mut chunk =
                self.fill(Chunk { quota, recorder, positions, figures }, actors, rng)?;
            let is_full = chunk.is_full();
            chunk.figures.samples += chunk.recorder.samples() as u64;
            let take = |rows| std::mem::replace(rows, Rows::new(1));
            let stores: Vec<_> = chunk.recorder.stores().into_iter().map(take).collect();
            Ok((stores, chunk.positions, chunk.figures, is_full))
        })?;
        if self.number == 1 && chunks.iter().any(|&(.., is_full)| is_full) {
            job::warn("games this long do not fit in memory, so their last episodes are left out");
        }
        let (mut recorders, mut positions, mut figures) = (vec![], vec![], Figures::new::<G>());
        for (stores, met, own_figures, _) in chunks {
            let mut filled = recorder(Quota { samples: 0, bytes: 0 });
            filled.stores().into_iter().zip(stores).for_each(|(store, rows)| *store = rows);
            figures.merge(&own_figures);
            recorders.push(filled);
            positions.push(met);
        }
        Ok((recorders, Played { figures, positions, time: start.elapsed() }))
    }

    fn fill<R: Recorder<Game = G>>(
        &self,
        mut chunk: Chunk<R>,
        actors: Actors,
        mut rng: Rng,
    ) -> Result<Chunk<R>> {
        let (variants, idle) = (&self.self_play.variants, self.self_play.idle().pop());
        let mut resources = match idle {
            Some(resources) => resources,
            None => variants.iter().map(Resources::new).collect::<Result<_>>()?,
        };
        while chunk.wants_more() {
            let index = rng.below(variants.len());
            let (variant, resources) = (&variants[index], &mut resources[index]);
            let line_up = league::line_up(&self.config.league, variant, self.past, &mut rng);
            let mut seating = Seating::new(variant, resources, actors, self.past, line_up);
            chunk.play_game(&mut seating, rng.bits())?;
        }
        self.self_play.idle().push(resources);
        Ok(chunk)
    }
}
