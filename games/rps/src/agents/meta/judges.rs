//! Ways to blend the experts' forecasts, and a blend of those by the points that each would win.
//!
//! No one way suits every opponent: one expert may be right for good, or many a little, or each
//! for a few rounds until the opponent adapts.

use super::experts::Experts;
use super::forecast::{Forecast, best_reply, normalised, points, softmax, surprise, weighted_sum};
use crate::Throw;

/// For Bayesian averages: the chance in each round that the right expert changes. This is the
/// fixed-share algorithm (Herbster and Warmuth, 1998).
const SWITCH_RATES: [f32; 3] = [0.0003, 0.005, 0.05];
/// For following the leaders: how much of an expert's points are kept each round.
const POINTS_KEPT: [f32; 3] = [0.998, 0.97, 0.85];
/// For a logistic regression on the experts' forecasts.
const LEARNING_RATE: f32 = 0.05;
const COEFFICIENTS_KEPT: f32 = 0.998;
/// For the final blend: how much of a judge's points are kept each round, and what they weigh.
const FORM: [(f32, f32); 2] = [(0.995, 0.1), (0.9, 0.3)];

const JUDGES: usize = SWITCH_RATES.len() + POINTS_KEPT.len() + 2;

#[derive(Clone, Default)]
pub(super) struct Judges {
    posteriors: [Vec<f32>; SWITCH_RATES.len()],
    points: [Vec<f32>; POINTS_KEPT.len()],
    coefficients: Vec<f32>,
    /// This round's forecasts: the averages, the leaders, and the two regressions.
    forecasts: [Forecast; JUDGES],
    form: [[f32; FORM.len()]; JUDGES],
}

impl Judges {
    pub fn blend(&mut self, experts: &Experts) -> Forecast {
        let (opinions, count) = (&experts.forecasts[..], experts.forecasts.len());
        self.posteriors.iter_mut().for_each(|weights| weights.resize(count, 1.0 / count as f32));
        self.points.iter_mut().for_each(|points| points.resize(count, 0.0));
        self.coefficients.resize(count, 0.0);
        let mix = |weights: &Vec<f32>| weighted_sum(weights.iter().copied(), opinions);
        let averages = self.posteriors.iter().map(mix);
        let leaders = self.points.iter().map(|points| follow_leaders(points, opinions));
        let all = averages.chain(leaders).chain([experts.joint, softmax(mix(&self.coefficients))]);
        self.forecasts.iter_mut().zip(all).for_each(|(slot, forecast)| *slot = forecast);
        let merits = self.form.map(|form| form.iter().zip(FORM).map(|(p, (_, w))| p * w).sum());
        weighted_sum(softmax(merits).into_iter(), &self.forecasts)
    }

    pub fn learn(&mut self, experts: &Experts, thrown: Throw) {
        let opinions = &experts.forecasts;
        let averages = self.posteriors.iter_mut().zip(SWITCH_RATES).zip(self.forecasts);
        for ((weights, rate), average) in averages {
            let (scale, floor) =
                ((1.0 - rate) / average[thrown as usize], rate / opinions.len() as f32);
            for (weight, opinion) in weights.iter_mut().zip(opinions) {
                *weight = *weight * opinion[thrown as usize] * scale + floor;
            }
        }
        let surprise = surprise(self.forecasts[JUDGES - 1], thrown);
        for (expert, &opinion) in opinions.iter().enumerate() {
            let won = points(best_reply(opinion), thrown);
            for (points, kept) in self.points.iter_mut().zip(POINTS_KEPT) {
                points[expert] = points[expert] * kept + won;
            }
            let slope: f32 = (0..3).map(|throw| surprise[throw] * opinion[throw]).sum();
            let coefficient = &mut self.coefficients[expert];
            *coefficient = *coefficient * COEFFICIENTS_KEPT + LEARNING_RATE * slope;
        }
        for (form, forecast) in self.form.iter_mut().zip(self.forecasts) {
            for (recent, (kept, _)) in form.iter_mut().zip(FORM) {
                *recent = *recent * kept + points(best_reply(forecast), thrown);
            }
        }
    }
}

/// Weighs each expert by the eighth power of its share of the leader's points.
fn follow_leaders(points: &[f32], opinions: &[Forecast]) -> Forecast {
    let scale = 1.0 / points.iter().copied().fold(1e-9, f32::max);
    let square = |value: f32| value * value;
    // The floor keeps the powers clear of subnormal numbers, which are slow.
    let weights = points.iter().map(|points| square(square(square((points * scale).max(0.01)))));
    normalised(weighted_sum(weights, opinions))
}
