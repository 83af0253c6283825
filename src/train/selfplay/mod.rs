//! Self-play on frozen weights, shared by all learners.
//!
//! An iteration's games are cut into chunks, each with a random stream of its own, so the samples
//! are the same at any thread count.

mod figures;
mod league;
mod table;

use std::sync::Mutex;

use rayon::prelude::*;

pub(super) use figures::Figures;
pub(crate) use league::Variant;
pub(super) use league::{Occupant, PastSelves};
pub(super) use table::{Brains, Table};

use super::config::Config;
use crate::base::error::{Error, Result};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Seat, Turn};
use crate::nn::{Network, Trainable};
use table::Kit;

/// A chunk gathers about this many samples: enough to be worth a task, few enough to share out.
const CHUNK_SAMPLES: usize = 256;

/// Turns the games of one chunk into a learner's samples.
pub(super) trait Recorder<G: Trainable>: Send {
    /// The learning `seat` has drawn `output` in `state`, as `table.decision` shows.
    fn decision(
        &mut self,
        table: &mut Table<G>,
        state: &G::State,
        seat: Seat,
        output: usize,
    ) -> Result<()>;

    fn end_episode(&mut self, table: &Table<G>, end: &G::State);

    fn samples(&self) -> usize;
}

/// The games that a run trains on, with agents and encoders that are kept from chunk to chunk.
pub(super) struct SelfPlay<G: Trainable> {
    pub variants: Vec<Variant<G>>,
    idle: Mutex<Vec<Vec<Kit<G>>>>,
}

/// One iteration's circumstances.
pub(super) struct Iteration<'a, G: Trainable> {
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

impl<G: Trainable> SelfPlay<G> {
    pub fn new(variants: Vec<Variant<G>>) -> Self {
        Self { variants, idle: Mutex::default() }
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Vec<Kit<G>>>> {
        self.idle.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

impl<G: Trainable> Iteration<'_, G> {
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
    pub fn reward(&self, game: &G, end: &G::State, seat: Seat, action: Action) -> f32 {
        let reward = &self.config.reward;
        let left = if reward.fade > 0.0 { 1.0 - self.progress / reward.fade } else { 1.0 };
        let (shaping, outcome) = ((reward.shaping * left) as f32, game.reward(end, seat));
        if shaping <= 0.0 {
            return outcome;
        }
        let shaped = reward.shaping_scale as f32 * game.shaped_reward(end, seat, action);
        shaping * shaped + (1.0 - shaping) * outcome
    }

    /// Plays until the recorders, made by `recorder(samples wanted)`, hold the iteration's samples.
    pub fn play<R: Recorder<G>>(
        &self,
        brains: &Brains,
        recorder: impl Fn(usize) -> R + Sync,
    ) -> Result<(Vec<R>, Figures)> {
        let chunks = self.config.samples.div_ceil(CHUNK_SAMPLES).clamp(2, 64);
        let (wanted, seed) = (self.config.samples.div_ceil(chunks), self.rng(0).bits());
        let variants = &self.self_play.variants;
        let play_chunk = |chunk: usize| {
            let kits = self.self_play.idle().pop();
            let mut kits = kits.unwrap_or_else(|| variants.iter().map(Kit::new).collect());
            let mut rng = Rng::stream(seed, &[chunk as u64]);
            let (mut recorder, mut figures) = (recorder(wanted), Figures::new::<G>());
            // The cap on games ends a chunk in which the learner never gets a move.
            while recorder.samples() < wanted && figures.games < 100 * wanted as u64 {
                if job::cancelled() {
                    return Err(Error::Interrupted("self-play was interrupted".to_owned()));
                }
                let index = rng.below(variants.len());
                let line_up =
                    league::line_up(&self.config.league, &variants[index], self.past, &mut rng);
                let kit = &mut kits[index];
                let mut table =
                    Table::new(&variants[index], kit, (brains, self.past), line_up, rng.bits())?;
                play_game(&mut table, &mut recorder, &mut figures)?;
            }
            self.self_play.idle().push(kits);
            Ok((recorder, figures))
        };
        let played: Vec<_> =
            (0..chunks).into_par_iter().with_max_len(1).map(play_chunk).collect::<Result<_>>()?;
        let mut total = Figures::new::<G>();
        for (recorder, figures) in &played {
            total.samples += recorder.samples() as u64;
            total.merge(figures);
        }
        Ok((played.into_iter().map(|chunk| chunk.0).collect(), total))
    }
}

fn play_game<G: Trainable>(
    table: &mut Table<G>,
    recorder: &mut impl Recorder<G>,
    figures: &mut Figures,
) -> Result<()> {
    let game = table.game;
    let (mut state, mut learners_moves) = (game.start(), Vec::new());
    figures.games += 1;
    loop {
        let action = match game.turn(&state) {
            Turn::Over => break,
            Turn::Chance => game.sample_chance(&state, &mut table.rng),
            Turn::Seat(seat) => {
                let (output, action) = table.choose(&state, seat)?;
                if table.line_up[seat].learns() {
                    recorder.decision(table, &state, seat, output)?;
                }
                if table.line_up[seat] == Occupant::Learner {
                    learners_moves.push(action);
                }
                action
            }
        };
        game.apply(&mut state, action);
        if game.ends_episode(&state) {
            recorder.end_episode(table, &state);
            for action in learners_moves.drain(..) {
                game.observe(&state, action, |index, value| figures.record(index, value));
            }
            if table.is_spent(&state) {
                break;
            }
        }
    }
    table.finish(&state);
    Ok(())
}
