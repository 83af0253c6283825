//! From a network's outputs to probabilities over the legal moves.

/// A weight whose logarithm is below this is lost in a sum of floats, and is not worth its power.
const NEGLIGIBLE_LOG: f32 = -20.0;

/// How outputs become probabilities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PolicyRule {
    /// The outputs are logits.
    Softmax,
    /// Advantages, less the least legal one, plus 1e-6, to the power `sharpness`.
    Shifted { sharpness: f32 },
    /// In proportion to the positive advantages, or all on the best if none is positive.
    RegretMatching,
}

impl PolicyRule {
    /// Fills `probabilities`, with 0 where `legal` is false. Outputs that overflowed give uniform
    /// play, so that a broken network still makes legal moves.
    #[inline]
    pub fn apply(self, outputs: &[f32], legal: impl Fn(usize) -> bool, probabilities: &mut [f32]) {
        let (least, most) = legal_range(outputs, &legal);
        let total = match self {
            Self::Softmax => weigh(outputs, &legal, probabilities, |x| libm::expf(x - most)),
            // Dividing by the greatest first keeps a high power from overflowing or vanishing.
            Self::Shifted { sharpness } => {
                let negligible = libm::expf(NEGLIGIBLE_LOG / sharpness);
                weigh(outputs, &legal, probabilities, |x| {
                    let share = (x - least + 1e-6) / (most - least + 1e-6);
                    if share < negligible { 0.0 } else { libm::powf(share, sharpness) }
                })
            }
            Self::RegretMatching if most > 0.0 => {
                weigh(outputs, &legal, probabilities, |x| x.max(0.0))
            }
            Self::RegretMatching => weigh(outputs, &legal, probabilities, |x| f32::from(x == most)),
        };
        if !(total.is_finite() && total > 0.0) {
            weigh(outputs, &legal, probabilities, |_| 1.0);
        }
    }
}

/// Fills `probabilities` from logits, and returns what to subtract from a logit to get its
/// log-probability.
#[inline]
pub(crate) fn softmax(
    logits: &[f32],
    legal: impl Fn(usize) -> bool,
    probabilities: &mut [f32],
) -> f32 {
    let (_, most) = legal_range(logits, &legal);
    most + libm::logf(weigh(logits, &legal, probabilities, |x| libm::expf(x - most)))
}

#[inline]
fn legal_range(outputs: &[f32], legal: &impl Fn(usize) -> bool) -> (f32, f32) {
    let values = outputs.iter().enumerate().filter(|&(index, _)| legal(index));
    values.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), (_, &x)| {
        (least.min(x), most.max(x))
    })
}

/// Sets probabilities in proportion to `weight`, and returns the sum of the weights.
#[inline]
fn weigh(
    outputs: &[f32],
    legal: &impl Fn(usize) -> bool,
    probabilities: &mut [f32],
    weight: impl Fn(f32) -> f32,
) -> f32 {
    let mut total = 0.0;
    for (index, (probability, &output)) in probabilities.iter_mut().zip(outputs).enumerate() {
        *probability = if legal(index) { weight(output) } else { 0.0 };
        total += *probability;
    }
    probabilities.iter_mut().for_each(|probability| *probability /= total);
    total
}

#[cfg(test)]
mod tests {
    use super::PolicyRule::*;

    #[test]
    fn each_rule_gives_its_worked_example() {
        for (rule, outputs, expected) in [
            (Shifted { sharpness: 1.0 }, [-1.0, 0.0, 2.0], [0.0, 0.25, 0.75]),
            (Shifted { sharpness: 2.0 }, [-1.0, 0.0, 2.0], [0.0, 0.1, 0.9]),
            (Shifted { sharpness: 83.0 }, [0.001, 0.001, 0.001], [1.0 / 3.0; 3]),
            (RegretMatching, [-1.0, 1.0, 3.0], [0.0, 0.25, 0.75]),
            (RegretMatching, [-3.0, -1.0, -2.0], [0.0, 1.0, 0.0]),
            (Softmax, [0.0, 0.0, 2f32.ln()], [0.25, 0.25, 0.5]),
            (Softmax, [f32::NAN, 0.0, f32::INFINITY], [1.0 / 3.0; 3]),
        ] {
            let mut probabilities = [9.0; 4];
            rule.apply(&[&outputs[..], &[-50.0]].concat(), |index| index < 3, &mut probabilities);
            assert_eq!(probabilities[3], 0.0);
            for (found, expected) in probabilities.iter().zip(expected) {
                assert!((found - expected).abs() < 1e-5, "{rule:?}: {probabilities:?}");
            }
        }
    }
}
