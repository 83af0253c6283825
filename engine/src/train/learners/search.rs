//! Self-play with search, for games in which nothing is hidden.
//!
//! One network gives the log-odds that the seat to move wins, and an alpha-beta search plays by it.
//! The network is then fitted to what the search found, blended with how the game went on, as in
//! TD(lambda) (Sutton, 1988). A better network makes a better search, which makes better targets.
//!
//! A sample holds the inputs, and the target chance of a win, with a draw as half of one.

use std::sync::Arc;
use std::time::Instant;

use burn::tensor::Device;

use super::{Learner, Named, Sizes, Trained, Update};
use crate::base::{error::Result, job, rng::Rng};
use crate::game::{Match, Outcome, Seat};
use crate::nn::{Features, Network};
use crate::search::Deepening;
use crate::train::config::{Config, Search};
use crate::train::fit::losses::log_loss;
use crate::train::fit::{Buffer, Replacement, Rows};
use crate::train::selfplay::{Figures, Iteration, Played};

pub(super) struct SearchLearner {
    value: Trained,
    buffer: Buffer,
}

/// One move of a game in self-play.
struct Step {
    seat: Seat,
    /// The chance of a win for `seat`, by its search.
    chance: f32,
    /// After a random move, the rest of the game says nothing of this position.
    explores: bool,
}

impl SearchLearner {
    pub fn new(config: &Config, sizes: Sizes, device: &Device, rng: &mut Rng) -> Result<Self> {
        Ok(Self {
            value: Trained::of_sizes(config, sizes, device, rng),
            buffer: Buffer::new(sizes.inputs + 1, config.search.buffer, Replacement::Random)?,
        })
    }

    /// Plays one game, and adds a sample for each of its positions to `rows`.
    fn play_game<G: Features>(
        &self,
        game: &G,
        settings: &Search,
        rows: &mut Rows,
        rng: &mut Rng,
    ) -> Result<()> {
        let mut searcher = Deepening::default();
        let search = game.value_search().expect("checked before training");
        let (mut played, mut steps) = (Match::new(game.clone(), rng.bits())?, Vec::new());
        while let Some(seat) = played.advance()? {
            let view = played.view().expect("a seat is to move");
            (search.describe)(view, &mut rows.push(&[])[..self.value.frozen.inputs()]);
            let best =
                search.best_move(&mut searcher, &self.value.frozen, view, settings.nodes, rng);
            job::check()?;
            let explores = rng.chance(settings.exploration);
            steps.push(Step { seat, chance: (1.0 + best.value as f32) / 2.0, explores });
            played.play(if explores { rng.choose(played.legal()) } else { best.action })?;
        }
        let result = match game.outcome(played.state(), 0) {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            Outcome::Loss => 0.0,
        };
        let first = rows.len() - steps.len();
        for (row, target) in (first..).zip(targets(&steps, result, settings.lambda as f32)) {
            rows.row_mut(row)[self.value.frozen.inputs()] = target;
        }
        Ok(())
    }
}

/// The target of each step, in a game whose `result` is for seat 0.
fn targets(steps: &[Step], result: f32, lambda: f32) -> Vec<f32> {
    let (mut targets, mut later) = (vec![0.0; steps.len()], result);
    for (target, step) in targets.iter_mut().zip(steps).rev() {
        let switched = |chance: f32| if step.seat == 0 { chance } else { 1.0 - chance };
        let weight = if step.explores { 0.0 } else { lambda };
        *target = weight * switched(later) + (1.0 - weight) * step.chance;
        later = switched(*target);
    }
    targets
}

impl<G: Features> Learner<G> for SearchLearner {
    fn losses(&self) -> &'static [&'static str] {
        &["value_loss"]
    }

    fn iterate(&mut self, iteration: &Iteration<G>) -> Result<Update> {
        let (start, settings) = (Instant::now(), &iteration.config.search);
        let (variants, inputs) = (&iteration.self_play.variants, self.value.frozen.inputs());
        let chunks = iteration.in_chunks(|samples, mut rng| {
            let (mut rows, mut games) = (Rows::with_room(inputs + 1, samples), 0);
            while rows.len() < samples {
                let game = &variants[rng.below(variants.len())].game;
                self.play_game(game, settings, &mut rows, &mut rng)?;
                games += 1;
            }
            Ok((rows, games))
        })?;
        let (time, mut figures, mut rng) = (start.elapsed(), Figures::new::<G>(), iteration.rng(1));
        for (rows, games) in chunks {
            figures.games += games;
            figures.samples += rows.len() as u64;
            self.buffer.extend(&rows, &mut rng);
        }
        let loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
            log_loss(outputs[0], row[inputs], &mut gradient[0])
        };
        let loss = self.value.fit_buffer(iteration, 2, &self.buffer, settings.steps, &loss);
        Ok(Update { played: Played { figures, positions: Vec::new(), time }, losses: vec![loss] })
    }

    fn strategy(&self) -> Arc<Network> {
        self.value.frozen.clone()
    }

    fn start_from(&mut self, strategy: &Network) -> Result<()> {
        self.value.start_from(strategy)
    }

    fn parts(&mut self) -> (Named<'_, Trained>, Named<'_, Buffer>) {
        (vec![("value", &mut self.value)], vec![("buffer", &mut self.buffer)])
    }
}

#[test]
fn a_target_blends_in_the_later_ones_up_to_a_random_move() {
    let steps = [(0, 0.5, false), (1, 0.25, true), (0, 0.75, false), (1, 0.5, false)];
    let steps = steps.map(|(seat, chance, explores)| Step { seat, chance, explores });
    assert_eq!(targets(&steps, 1.0, 0.5), [0.625, 0.25, 0.75, 0.25]);
}
