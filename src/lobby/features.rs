//! The small trait by which networks can learn a user's game.

use super::open_game;
use crate::base::{error::Result, job::Job, options::Options};
use crate::game::{Action, Game, Seat, faults};
use crate::nn::{Encoder, Encoding, Helper, Trainable, ValueSearch};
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

    /// The numbers of [`Features::shaped_reward`], each with its name and default. Users change
    /// them with the setting `reward.terms.NAME`. A game with a shaped reward has at least one.
    fn reward_terms(&self) -> &[(&str, f64)] {
        &[]
    }

    /// A hand-made reward for `seat` having played `action`, in the game that ended in `end`.
    /// `term("name")` gives the run's value of one of the [`Features::reward_terms`]. It counts
    /// as far as the settings `reward.shaping` and `reward.shaping_scale` say.
    fn shaped_reward(
        &self,
        end: &Self::State,
        seat: Seat,
        _action: Action,
        _term: &dyn Fn(&str) -> f64,
    ) -> f64 {
        scaled_payoff(self, end, seat)
    }

    /// Rules that narrow the moves among which a network chooses, if the game has any. A run uses
    /// them with the setting `helper = true`, or `helper.NAME` for one of their `options`, and its
    /// model then always plays with them.
    fn helper(&self, _options: &mut Options) -> Result<Option<Helper<Self>>> {
        Ok(None)
    }
}

fn scaled_payoff<G: Game>(game: &G, end: &G::State, seat: Seat) -> f64 {
    let (least, most) = game.payoff_range();
    game.payoff(end, seat) / least.abs().max(most.abs())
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
        scaled_payoff(self, end, seat) as f32
    }

    fn reward_terms(&self) -> &[(&str, f64)] {
        Features::reward_terms(self)
    }

    fn shaped_reward(
        &self,
        end: &Self::State,
        seat: Seat,
        action: Action,
        term: &dyn Fn(&str) -> f64,
    ) -> f32 {
        let reward = Features::shaped_reward(self, end, seat, action, term) as f32;
        if reward.is_finite() {
            return reward;
        }
        let fault = format!("the shaped reward is {reward} in {}", faults::brief(end));
        let fix = "give finite numbers in shaped_reward, and list every term in reward_terms";
        Job::current().fail(faults::broken(self, fault, fix));
        0.0
    }

    fn helper(&self, options: &mut Options) -> Result<Option<Helper<Self>>> {
        Features::helper(self, options)
    }
}
