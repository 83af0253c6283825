use super::losses::{
    MirrorDescent, Move, add_policy_gradient, cross_entropy, log_loss, played_error, squared_error,
};
use super::*;
use crate::base::rng::Rng;
use crate::nn::{Scratch, softmax};

/// Fits outputs (x * y, x - y) for `steps`, and returns the fitter, the data and the last loss.
fn fitted(backend: Backend, shape: &Architecture, steps: usize) -> (Fitter, Vec<[f32; 4]>, f32) {
    let mut rng = Rng::new(1);
    let mut draw = || 2.0 * rng.unit() as f32 - 1.0;
    let data: Vec<_> =
        (0..300).map(|_| (draw(), draw())).map(|(x, y)| [x, y, x * y, x - y]).collect();
    let batch: Vec<&[f32]> = data.iter().map(|row| &row[..]).collect();
    let mut fitter = Fitter::new(&backend.device().unwrap(), shape, (2, 2), &mut rng);
    let loss = |row: &[f32], outputs: &[f32], gradient: &mut [f32]| {
        squared_error(outputs, &row[2..], 1.0, gradient)
    };
    let losses: Vec<_> = (0..steps).map(|_| fitter.step(&batch, 0.01, &mut rng, &loss)).collect();
    (fitter, data, losses[steps - 1])
}

fn backends() -> impl Iterator<Item = Backend> {
    [Backend::Flex, Backend::Ndarray].into_iter().filter(|backend| backend.device().is_ok())
}

#[test]
fn a_network_learns_a_known_function() {
    for backend in backends() {
        let shape = Architecture { hidden: vec![24, 24], batch_norm: false, dropout: 0.0 };
        assert!(fitted(backend, &shape, 150).2 < 0.002, "{backend:?}");
    }
}

#[test]
fn the_kernel_equals_burn() {
    for backend in backends() {
        for (batch_norm, dropout) in [(false, 0.0), (true, 0.2)] {
            let shape = Architecture { hidden: vec![150, 37], batch_norm, dropout };
            let (fitter, data, _) = fitted(backend, &shape, 20);
            let (network, mut scratch) = (fitter.freeze(), Scratch::default());
            let rows: Vec<&[f32]> = data.iter().map(|row| &row[..2]).collect();
            for (row, expected) in rows.iter().zip(fitter.evaluate(&rows).chunks(2)) {
                for (found, expected) in network.forward(row, &mut scratch).iter().zip(expected) {
                    assert!((found - expected).abs() < 1e-4, "{found} and {expected}");
                }
            }
        }
    }
}

#[test]
fn gradients_match_finite_differences() {
    type Loss = Box<dyn Fn(&[f32], &mut [f32]) -> f32>;
    let descent = |advantage: f32, clip| -> Loss {
        let descent =
            MirrorDescent { temperature: 0.3, barrier: 0.1, magnet: 0.4, proximity: 0.2, clip };
        let before = [0.2, f32::NAN, 0.5, 0.3].map(f32::ln);
        Box::new(move |logits, gradient| {
            let (magnet, ratings) = ([1.0, 0.0, -1.0, 0.5], [0.4, 7.0, -0.3, 0.1]);
            let played = Move { before: &before, ratings: &ratings, output: 0, advantage };
            descent.loss(logits, &magnet, played, gradient)
        })
    };
    let targets = [0.1, f32::NAN, 0.6, 0.3];
    let losses: [Loss; 8] = [
        Box::new(|logits, gradient| {
            let (advantages, mut chances) = ([0.4, 7.0, -0.3, 0.1], [0.0; 4]);
            softmax(logits, |index| index != 1, &mut chances);
            add_policy_gradient(&chances, |index| advantages[index], 3.0, gradient);
            -3.0 * chances.iter().zip(advantages).map(|(chance, gain)| chance * gain).sum::<f32>()
        }),
        Box::new(|outputs, gradient| log_loss(outputs[0], 0.8, &mut gradient[0])),
        Box::new(|outputs, gradient| played_error(outputs, 1, 0.7, gradient)),
        Box::new(move |outputs, gradient| squared_error(outputs, &targets, 0.7, gradient)),
        Box::new(move |logits, gradient| cross_entropy(logits, &targets, 0.7, gradient)),
        descent(0.8, 5.0),
        descent(0.8, 0.1),
        descent(-0.8, 0.1),
    ];
    for loss in losses {
        let (outputs, mut gradient) = ([0.3, 9.0, -0.2, 0.5], [0.0; 4]);
        loss(&outputs, &mut gradient);
        for index in 0..4 {
            let [above, below] = [0.01, -0.01].map(|nudge| {
                let mut nudged = outputs;
                nudged[index] += nudge;
                loss(&nudged, &mut [0.0; 4])
            });
            assert!((gradient[index] - (above - below) / 0.02).abs() < 1e-3, "{gradient:?}");
        }
    }
}

#[test]
fn a_reservoir_holds_old_and_new_alike_and_random_replacement_does_not() {
    let mut rows = Rows::new(1);
    for index in 0..20_000 {
        rows.push(&[f32::from(index < 10_000)]);
    }
    let old_share = |replacement| {
        let (mut buffer, mut rng) = (Buffer::new(1, 2000, replacement).unwrap(), Rng::new(2));
        buffer.extend(&rows, &mut rng);
        buffer.batch(20_000, &mut rng).iter().map(|row| row[0]).sum::<f32>() / 20_000.0
    };
    assert!((old_share(Replacement::Reservoir) - 0.5).abs() < 0.04);
    assert!(old_share(Replacement::Random) < 0.02);
}
