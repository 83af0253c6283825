//! Fitting a network to watched moves, and judging how well it predicts others.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::examples::Example;
use super::{Config, Examples};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Meter};
use crate::base::{rng::Rng, spec::Spec};
use crate::game::Action;
use crate::nn::{Dense, Model, Network, Scratch, merge_moves, softmax};
use crate::train::{Architecture, Backend, DynTrainable, Fitter};

/// The games that one thread watches in a row.
const CHUNK_GAMES: u64 = 20;
/// The most games whose moves are in memory at once.
const POOL_GAMES: u64 = 800;
/// A tenth of the games, up to this many, picks the best network. As many more then judge it.
const HELD_OUT_GAMES: u64 = 200;
/// A game with few moves needs more steps than its epochs would give.
const LEAST_STEPS: u64 = 400;
/// How often the network is compared with the best so far.
const CHECKS: f64 = 20.0;
/// The least probability that counts in the surprise, so that one odd move does not make it infinite.
const LEAST_CHANCE: f64 = 1e-4;
/// Where the outputs begin that the game's general imitation lacks: all but closed.
const UNLIKELY_LOGIT: f32 = -6.0;
const FITTING_STREAM: u64 = 1;

/// How well an imitation predicts moves from games that played no part in its making.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The number of those moves. Forced moves do not count.
    pub moves: u64,
    /// The share of them that were the imitation's first guess.
    pub accuracy: f64,
    /// The mean of -log2(the probability that it gave to the move): 0 for a perfect prediction.
    pub surprise_bits: f64,
    /// The accuracy of guessing among the legal moves.
    pub uniform_accuracy: f64,
    /// The surprise of guessing among the legal moves.
    pub uniform_surprise_bits: f64,
}

/// Gives, in an encoding, the decisions in the games with these numbers.
pub(crate) type Source<'a> = &'a (dyn Fn(&str, Range<u64>) -> Result<Vec<Examples>> + Sync);

/// Why an encoding gave no imitation.
enum FitError {
    /// It has no output for the move of this name, so the imitation would not be true to the agent.
    Unplayable(String),
    Fault(Error),
}

impl From<Error> for FitError {
    fn from(fault: Error) -> Self {
        Self::Fault(fault)
    }
}

pub(crate) fn imitate(
    trainable: &dyn DynTrainable,
    config: &Config,
    source: Source,
) -> Result<(Model, Prediction)> {
    let mut unplayable = String::new();
    for encoding in trainable.imitation_encodings() {
        match imitate_in(encoding, trainable, config, source) {
            Ok(imitation) => return Ok(imitation),
            Err(FitError::Unplayable(name)) => unplayable = name,
            Err(FitError::Fault(fault)) => return Err(fault),
        }
    }
    Err(Error::usage(format!(
        "the agent played {unplayable}, which this game's networks cannot: give their encoding an output for every legal move"
    )))
}

fn imitate_in(
    encoding: &'static str,
    trainable: &dyn DynTrainable,
    config: &Config,
    source: Source,
) -> Result<(Model, Prediction), FitError> {
    let held_out = (config.games / 10).clamp(1, HELD_OUT_GAMES);
    let meter = Meter::new("scouting", config.games);
    let gather = |games: Range<u64>| -> Result<Vec<Examples>, FitError> {
        let starts: Vec<u64> = games.clone().step_by(CHUNK_GAMES as usize).collect();
        let chunks = starts.into_par_iter().map(|start| {
            let end = (start + CHUNK_GAMES).min(games.end);
            let chunk = source(encoding, start..end);
            meter.advance(end - start);
            chunk
        });
        let chunks: Vec<_> = chunks.collect();
        job::check()?;
        let chunks = chunks.into_iter().collect::<Result<Vec<_>>>()?;
        let examples: Vec<_> = chunks.into_iter().flatten().collect();
        match examples.iter().find_map(|examples| examples.unplayable.clone()) {
            Some(name) if !config.skip_unencoded => Err(FitError::Unplayable(name)),
            _ => Ok(examples),
        }
    };
    let (test, validation) = (gather(0..held_out)?, gather(held_out..2 * held_out)?);
    let general = trainable.general_imitation().filter(|_| !config.from_scratch);
    let start = general.map(Model::from_bytes).transpose()?.map(|model| model.network);
    let mut imitator = Imitator::new(config, start.as_deref(), validation)?;
    let games = config.games - 2 * held_out;
    let pools = games.div_ceil(POOL_GAMES);
    for pool in 0..pools {
        let [start, end] = [pool, pool + 1].map(|pool| 2 * held_out + games * pool / pools);
        imitator.fit(&gather(start..end)?, pool, pools, &meter)?;
    }
    let network = imitator.best.ok_or_else(|| {
        Error::usage("the agent made no choice in these games: watch more of them, with --games")
    })?;
    let prediction = predict(&network, &test);
    let game = Spec::plain(&config.game);
    Ok((Model::new(game.name, game.argument, encoding, network), prediction))
}

struct Imitator<'a> {
    config: &'a Config,
    fitter: Fitter,
    rng: Rng,
    validation: Vec<Examples>,
    best: Option<Network>,
    least_surprise: f64,
}

impl<'a> Imitator<'a> {
    fn new(config: &'a Config, start: Option<&Network>, validation: Vec<Examples>) -> Result<Self> {
        let mut rng = Rng::stream(config.seed, &[FITTING_STREAM]);
        let hidden = match start {
            Some(network) => network.layers()[1..].iter().map(Dense::inputs).collect(),
            None => config.hidden.clone(),
        };
        let shape = Architecture { hidden, batch_norm: false, dropout: 0.0 };
        let Examples { inputs, outputs, .. } = validation[0];
        let mut fitter =
            Fitter::new(&Backend::default().device()?, &shape, (inputs, outputs), &mut rng);
        if let Some(network) = start {
            fitter.start_from(&network.widened(outputs, UNLIKELY_LOGIT))?;
        }
        Ok(Self { config, fitter, rng, validation, best: None, least_surprise: f64::INFINITY })
    }

    /// Learns from `examples`, which are number `pool` of all the `pools`.
    fn fit(&mut self, examples: &[Examples], pool: u64, pools: u64, meter: &Meter) -> Result<()> {
        let Config { epochs, batch, learning_rate, .. } = *self.config;
        let mut rows: Vec<_> = examples.iter().flat_map(Examples::rows).collect();
        if rows.is_empty() {
            return Ok(());
        }
        let steps = (epochs * rows.len() as f64 / batch as f64) as u64;
        let steps = steps.max(LEAST_STEPS.div_ceil(pools));
        let progress = |step: u64| (pool as f64 + step as f64 / steps as f64) / pools as f64;
        let (batch, mut next) = (batch.min(rows.len()), rows.len());
        for step in 0..steps {
            job::check()?;
            if next + batch > rows.len() {
                self.rng.shuffle(&mut rows);
                next = 0;
            }
            let rate = learning_rate * (1.0 - progress(step));
            self.fitter.step(&rows[next..][..batch], rate, &mut self.rng, &surprise);
            next += batch;
            if (CHECKS * progress(step + 1)).floor() > (CHECKS * progress(step)).floor() {
                self.keep_if_best(meter);
            }
        }
        Ok(())
    }

    fn keep_if_best(&mut self, meter: &Meter) {
        let network = self.fitter.freeze();
        let Prediction { accuracy, surprise_bits, .. } = predict(&network, &self.validation);
        meter.set_detail(format!("predicts {:.1}%, {surprise_bits:.3} bits", 100.0 * accuracy));
        if surprise_bits <= self.least_surprise {
            (self.best, self.least_surprise) = (Some(network), surprise_bits);
        }
    }
}

/// The loss: -ln(the probability of the move played), which several outputs may share.
fn surprise(row: &[f32], logits: &[f32], gradient: &mut [f32]) -> f32 {
    let Example { moves, played, .. } = Example::of(row, logits.len());
    let mut wanted = vec![0.0; logits.len()];
    let of_played = softmax(logits, |output| moves[output] == played, &mut wanted);
    let of_all = softmax(logits, |output| !moves[output].is_nan(), gradient);
    for (slope, wanted) in gradient.iter_mut().zip(wanted) {
        // Slopes that are all but 0 would become denormal numbers, which are very slow.
        *slope = Some(*slope - wanted).filter(|slope| slope.abs() > 1e-9).unwrap_or(0.0);
    }
    of_all - of_played
}

fn predict(network: &Network, examples: &[Examples]) -> Prediction {
    let (mut sums, mut scratch) = (Prediction::default(), Scratch::default());
    let mut chances = vec![0.0; network.outputs()];
    for row in examples.iter().flat_map(Examples::rows) {
        let Example { features, moves, played, legal_moves } = Example::of(row, network.outputs());
        let logits = network.forward(features, &mut scratch);
        softmax(logits, |output| !moves[output].is_nan(), &mut chances);
        let outputs = moves.iter().zip(&chances).filter(|(open, _)| !open.is_nan());
        let mut by_move = outputs.map(|(&open, &chance)| (open as Action, chance.into())).collect();
        merge_moves(&mut by_move);
        let played = played as Action;
        let chance = by_move.iter().find(|open| open.0 == played).map_or(0.0, |open| open.1);
        let is_first = by_move.iter().all(|other| other.0 == played || other.1 < chance);
        sums.moves += 1;
        sums.accuracy += f64::from(is_first && chance > 0.0);
        sums.surprise_bits -= libm::log2(chance.max(LEAST_CHANCE));
        sums.uniform_accuracy += 1.0 / f64::from(legal_moves);
        sums.uniform_surprise_bits += libm::log2(legal_moves.into());
    }
    let mean = |sum: f64| sum / sums.moves.max(1) as f64;
    Prediction {
        moves: sums.moves,
        accuracy: mean(sums.accuracy),
        surprise_bits: mean(sums.surprise_bits),
        uniform_accuracy: mean(sums.uniform_accuracy),
        uniform_surprise_bits: mean(sums.uniform_surprise_bits),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        // One input. Two of the four outputs stand for the move played, and one is closed.
        let row = [0.0, 7.0, f32::NAN, 3.0, 7.0, 7.0, 2.0];
        let (logits, mut gradient) = ([0.3, 5.0, 1.0, -0.4], [0.0; 4]);
        let loss = surprise(&row, &logits, &mut gradient);
        let [first, _, other, last] = logits.map(f32::exp);
        assert!((loss + ((first + last) / (first + other + last)).ln()).abs() < 1e-6);
        for output in 0..4 {
            let mut nudged = logits;
            nudged[output] += 1e-2;
            let slope = (surprise(&row, &nudged, &mut [0.0; 4]) - loss) / 1e-2;
            assert!((slope - gradient[output]).abs() < 5e-3, "{output}");
        }
    }
}
