//! The encodings with an output for each action: `features` reads a game's own list of numbers, and
//! `view` the parts of any view.

use super::{Encoder, Features};
use crate::base::{error::Result, job::Job};
use crate::game::parts::{SLOTS, add_parts};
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
    let broken = |fault: String, fix| broken_in(game, view, fault, fix);
    let (length, count) = (features.len(), game.feature_count());
    if length != count {
        let fault = format!("the features have the wrong length, {length} instead of {count}");
        return broken(fault, "make features agree with feature_count for every view");
    }
    if let Some(index) = features.iter().position(|feature| !feature.is_finite()) {
        let fault = format!("feature {index} is {}", features[index]);
        return broken(fault, "give only finite numbers, and look for a division by zero");
    }
    check_moves(game, view, legal)
}

fn broken_in<G: Features>(game: &G, view: &G::View, fault: String, fix: &str) -> Result<()> {
    Err(faults::broken(game, format!("{fault}, in {}", faults::brief(view)), fix))
}

fn check_moves<G: Features>(game: &G, view: &G::View, legal: &[Action]) -> Result<()> {
    match legal.iter().find(|&&action| usize::from(action) >= game.action_count()) {
        Some(action) => broken_in(
            game,
            view,
            format!("action {action} is legal, but action_count is {}", game.action_count()),
            "raise action_count above every move's number",
        ),
        None => Ok(()),
    }
}

struct FeatureEncoder {
    inputs: usize,
    outputs: usize,
    /// Working memory for the game's own features, if it reads those.
    features: Option<Vec<f32>>,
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
        let encoded = match &mut self.features {
            Some(own) => {
                checked_features(game, view, legal, own).map(|()| features.copy_from_slice(own))
            }
            None => check_moves(game, view, legal).map(|()| add_parts(view, features)),
        };
        if let Err(fault) = encoded {
            // The job stops, but until it has, there must be a move to play.
            moves[0] = legal.first().copied();
            return Job::current().fail(fault);
        }
        legal.iter().for_each(|&action| moves[usize::from(action)] = Some(action));
    }
}

pub(super) fn build<G: Features>(game: &G) -> Result<Box<dyn Encoder<G>>, String> {
    let inputs = game.feature_count();
    if !(1..=MAX_FEATURES).contains(&inputs) {
        return Err(format!("feature_count is {inputs}: make it from 1 to {MAX_FEATURES}"));
    }
    encoder(game, inputs, Some(Vec::new()))
}

pub(super) fn build_hashed<G: Features>(game: &G) -> Result<Box<dyn Encoder<G>>, String> {
    encoder(game, SLOTS, None)
}

fn encoder<G: Features>(
    game: &G,
    inputs: usize,
    features: Option<Vec<f32>>,
) -> Result<Box<dyn Encoder<G>>, String> {
    let outputs = game.action_count();
    if !(1..=usize::from(Action::MAX)).contains(&outputs) {
        return Err(format!("action_count is {outputs}: make it from 1 to {}", Action::MAX));
    }
    Ok(Box::new(FeatureEncoder { inputs, outputs, features }))
}
