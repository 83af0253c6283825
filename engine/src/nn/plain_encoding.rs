//! The encoding `features`: a game's own list of numbers, and an output for each action.

use super::{Encoder, Features};
use crate::base::{error::Result, job::Job};
use crate::game::{Action, faults};

const MAX_FEATURES: usize = 100_000;

/// Sets `features` to those of `view`, or says how the game breaks the contract of [`Features`].
pub(crate) fn checked_features<G: Features>(
    game: &G,
    view: &G::View,
    legal: &[Action],
    features: &mut Vec<f32>,
) -> Result<()> {
    features.clear();
    game.features(view, features);
    let broken = |fault: String, fix| {
        Err(faults::broken(game, format!("{fault}, in {}", faults::brief(view)), fix))
    };
    let (length, count) = (features.len(), game.feature_count());
    if length != count {
        let fault = format!("the features have the wrong length, {length} instead of {count}");
        return broken(fault, "make features agree with feature_count for every view");
    }
    if let Some(index) = features.iter().position(|feature| !feature.is_finite()) {
        let fault = format!("feature {index} is {}", features[index]);
        return broken(fault, "give only finite numbers, and look for a division by zero");
    }
    match legal.iter().find(|&&action| usize::from(action) >= game.action_count()) {
        Some(action) => broken(
            format!("action {action} is legal, but action_count is {}", game.action_count()),
            "raise action_count above every move's number",
        ),
        None => Ok(()),
    }
}

struct FeatureEncoder {
    inputs: usize,
    outputs: usize,
    features: Vec<f32>,
}

impl<G: Features> Encoder<G> for FeatureEncoder {
    fn inputs(&self) -> usize {
        self.inputs
    }

    fn outputs(&self) -> usize {
        self.outputs
    }

    fn encode(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        if let Err(fault) = checked_features(game, view, legal, &mut self.features) {
            // The job stops, but until it has, there must be a move to play.
            moves[0] = legal.first().copied();
            return Job::current().fail(fault);
        }
        features.copy_from_slice(&self.features);
        legal.iter().for_each(|&action| moves[usize::from(action)] = Some(action));
    }
}

pub(super) fn build<G: Features>(game: &G) -> Result<Box<dyn Encoder<G>>, String> {
    let (inputs, outputs) = (game.feature_count(), game.action_count());
    if !(1..=MAX_FEATURES).contains(&inputs) {
        return Err(format!("feature_count is {inputs}: make it from 1 to {MAX_FEATURES}"));
    }
    if !(1..=usize::from(Action::MAX)).contains(&outputs) {
        return Err(format!("action_count is {outputs}: make it from 1 to {}", Action::MAX));
    }
    Ok(Box::new(FeatureEncoder { inputs, outputs, features: Vec::new() }))
}
