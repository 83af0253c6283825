//! The small trait by which networks can learn a user's game.

use super::open_game;
use crate::base::{error::Result, job::Job};
use crate::game::{Action, Game, Seat, faults};
use crate::nn::{Encoder, Encoding, Trainable, ValueSearch};
use crate::search::learned::value_search;

const MAX_FEATURES: usize = 100_000;

/// A game whose views can be written as numbers, so that networks can learn it.
///
/// A model remembers only how many features it reads. If their meaning changes, train it again.
pub trait Features: Game {
    /// How many numbers [`Features::features`] gives, for every view.
    fn feature_count(&self) -> usize;

    /// A number above every move's. The network has an output for each number below it.
    fn action_count(&self) -> usize;

    /// Appends the numbers that describe the view of the seat to move. Keep them near the range
    /// from -1 to 1, and write a choice among several as one 1 among 0s.
    fn features(&self, view: &Self::View, features: &mut Vec<f32>);

    /// The state that `view` shows, in a game of two in which nothing is hidden, and nothing is
    /// drawn once play has begun. With it, the learner `search` can look ahead. It takes games
    /// whose [`Features::action_count`] is at most 127.
    fn state_in(&self, _view: &Self::View) -> Option<Self::State> {
        None
    }
}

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

fn build_encoder<G: Features>(game: &G) -> Result<Box<dyn Encoder<G>>, String> {
    let (inputs, outputs) = (game.feature_count(), game.action_count());
    if !(1..=MAX_FEATURES).contains(&inputs) {
        return Err(format!("feature_count is {inputs}: make it from 1 to {MAX_FEATURES}"));
    }
    if !(1..=usize::from(Action::MAX)).contains(&outputs) {
        return Err(format!("action_count is {outputs}: make it from 1 to {}", Action::MAX));
    }
    Ok(Box::new(FeatureEncoder { inputs, outputs, features: Vec::new() }))
}

impl<G: Features> Trainable for G {
    fn encodings() -> &'static [Encoding<Self>] {
        const { &[Encoding { name: "features", build: build_encoder }] }
    }

    fn value_search(&self) -> Option<Box<dyn ValueSearch<Self>>> {
        open_game::is_open(self).then(|| value_search(self))
    }

    fn hidden_inputs(&self) -> usize {
        0
    }

    fn encode_hidden(&self, _: &Self::State, _: Seat, _: &mut [f32]) {}

    fn reward(&self, end: &Self::State, seat: Seat) -> f32 {
        let (least, most) = self.payoff_range();
        (self.payoff(end, seat) / least.abs().max(most.abs())) as f32
    }
}
