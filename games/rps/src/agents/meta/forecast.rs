//! Arithmetic on a number for each throw.

use crate::Throw;

/// The chance, or the weight, of each of the opponent's throws.
pub(super) type Forecast = [f32; 3];

/// What `own` scores against `theirs`.
pub(super) fn points(own: Throw, theirs: Throw) -> f32 {
    [0.0, 1.0, -1.0][own.steps_from(theirs)]
}

/// The points that each throw can expect.
pub(super) fn gains([rock, paper, scissors]: Forecast) -> [f32; 3] {
    [scissors - paper, rock - scissors, paper - rock]
}

pub(super) fn best_reply(forecast: Forecast) -> Throw {
    Throw::heaviest(gains(forecast))
}

/// Moves each throw's weight to the throw `steps` counters on.
pub(super) fn turned([a, b, c]: Forecast, steps: usize) -> Forecast {
    [[a, b, c], [c, a, b], [b, c, a]][steps % 3]
}

/// Fades `counts`, and adds one for the throw or step at `index`.
pub(super) fn tally(counts: &mut Forecast, kept: f32, index: usize) {
    *counts = counts.map(|count| count * kept);
    counts[index] += 1.0;
}

pub(super) fn weighted_sum(weights: impl Iterator<Item = f32>, forecasts: &[Forecast]) -> Forecast {
    weights.zip(forecasts).fold([0.0; 3], |sum, (weight, forecast)| {
        std::array::from_fn(|throw| sum[throw] + weight * forecast[throw])
    })
}

pub(super) fn normalised(weights: Forecast) -> Forecast {
    let scale = 1.0 / (weights[0] + weights[1] + weights[2]);
    weights.map(|weight| weight * scale)
}

pub(super) fn softmax<const N: usize>(scores: [f32; N]) -> [f32; N] {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| libm::expf(score - top));
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The gradient of the log-likelihood of `thrown`, by the scores whose softmax is `forecast`.
pub(super) fn surprise(forecast: Forecast, thrown: Throw) -> Forecast {
    Throw::ALL.map(|throw| f32::from(throw == thrown) - forecast[throw as usize])
}
