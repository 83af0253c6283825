//! A game's default network, at play and in training.

use std::hint::black_box;

use super::Workload;
use crate::base::{error::Result, rng::Rng};
use crate::game::{Dealer, Game};
use crate::lobby::Lobby;
use crate::nn::{self, Encoder, Features, Scratch};
use crate::protocol::BotSettings;
use crate::train::{Config, Fitter, Setup, losses};

/// Forward passes one state at a time, and steps of Adam on the squared error of a batch.
///
/// The weights are as at the start of training, and the inputs come from real games.
pub fn default_network<G: Features>(lobby: &Lobby<G>) -> Result<[Workload; 2]> {
    let config = Config::layered(lobby.definition.presets.layers(None)?)?;
    let Setup { game, config, .. } = lobby.setup(config, &BotSettings::default())?;
    let mut encoder = nn::encoder(&game, &config.encoding)?;
    let (inputs, outputs) = (encoder.inputs(), encoder.outputs());
    let mut rng = Rng::new(0);
    let rows = samples(&game, &mut *encoder, config.optimizer.batch, &mut rng);
    let device = config.backend.device()?;
    let mut fitter = Fitter::new(&device, &config.network, (inputs, outputs), &mut rng);

    let (network, states, mut scratch) = (fitter.freeze(), rows.clone(), Scratch::default());
    let forward = Workload::new(states.len() as u64, move || {
        for state in &states {
            black_box(network.forward(&state[..inputs], &mut scratch));
        }
    });
    let rate = config.optimizer.learning_rate.at(0.5);
    let steps = config.advantage.steps;
    // As in training, an iteration's steps run inside the thread pool, one after the other.
    let training_step = Workload::new((steps * rows.len()) as u64, move || {
        let loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
            losses::squared_error(outputs, &row[inputs..], 1.0, gradient)
        };
        let batch: Vec<&[f32]> = rows.iter().map(Vec::as_slice).collect();
        rayon::scope(|_| {
            (0..steps).map(|_| fitter.step(&batch, rate, &mut rng, &loss)).sum::<f32>()
        })
    });
    Ok([forward, training_step])
}

/// Rows of inputs and then random targets, from games of random moves among the encoder's.
fn samples<G: Game>(
    game: &G,
    encoder: &mut dyn Encoder<G>,
    count: usize,
    rng: &mut Rng,
) -> Vec<Vec<f32>> {
    let mut rows = Vec::new();
    while rows.len() < count {
        let (mut state, mut dealer) = (game.start(), Dealer::new(rng.bits()));
        encoder.reset();
        while let Some(seat) = dealer.advance(game, &mut state) {
            let (view, mut legal) = (game.view(&state, seat), Vec::new());
            game.legal_actions(&view, &mut legal);
            let (mut row, mut moves) = (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
            encoder.encode(game, &view, &legal, &mut row, &mut moves);
            row.extend(moves.iter().map(|_| rng.unit() as f32 - 0.5));
            rows.push(row);
            game.apply(&mut state, rng.choose(&moves.into_iter().flatten().collect::<Vec<_>>()));
        }
    }
    rows.truncate(count);
    rows
}
