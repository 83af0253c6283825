//! What a game provides so that networks can play it and learn it.

use super::{Encoding, Helper};
use crate::base::{error::Result, options::Options};
use crate::game::{Action, Game, Seat, Turn};
use crate::search::{ValueSearch, open_game};

/// A game whose views can be written as numbers, so that networks can learn it.
///
/// Give [`Features::action_count`], or else [`Features::encodings`]. With [`Features::features`] and
/// their count it may learn sooner. The rest is optional. Only training calls the methods that take a state.
///
/// Learners see a game as a run of episodes, each with its own reward. By default the whole game
/// is one episode.
pub trait Features: Game {
    /// The figures that [`Features::observe`] reports, as columns of `training.csv`.
    const STATISTICS: &'static [(&'static str, Summary)] = &[];

    /// Encodings for imitating other players, if the default one does not suit. The first that has
    /// an output for every watched move is used, and each begins with the outputs of the one before.
    /// Several outputs may stand for one move, whose probability is then their sum.
    const IMITATIONS: &'static [Encoding<Self>] = &[];

    /// How many numbers [`Features::features`] gives, for every view. A model remembers only that
    /// count, so if their meaning changes, train it again.
    fn feature_count(&self) -> usize {
        0
    }

    /// A number above every move's. The network has an output for each number below it.
    fn action_count(&self) -> usize {
        0
    }

    /// Appends the numbers that describe the view of the seat to move. Keep them near the range
    /// from -1 to 1, and write a choice among several as one 1 among 0s.
    fn features(&self, _view: &Self::View, _features: &mut Vec<f32>) {}

    /// The encodings that a run can name, the default first.
    fn encodings() -> &'static [Encoding<Self>] {
        const { &[Encoding::FEATURES, Encoding::VIEW] }
    }

    /// The encoding that training takes unless it is told another.
    fn training_encoding(&self) -> &'static str {
        match Self::encodings()[0].name {
            "features" if self.feature_count() == 0 => "view",
            first => first,
        }
    }

    /// Whether training starts from the preset `large`, unless the game's kit names another.
    fn is_large(&self) -> bool {
        self.training_encoding() == "view"
    }

    /// A model that imitates players in general, from which an imitation of one can start.
    fn general_imitation() -> Option<&'static [u8]> {
        None
    }

    /// The state that `view` shows, in a game of two in which nothing is hidden, and nothing is
    /// drawn once play has begun. With it, the learner `search` can look ahead. It takes games
    /// whose [`Features::action_count`] is at most 127.
    fn state_in(&self, _view: &Self::View) -> Option<Self::State> {
        None
    }

    /// The search that the learner `search` trains a network for, in place of the one that
    /// [`Features::state_in`] gives.
    fn value_search(&self) -> Option<ValueSearch<Self>> {
        open_game::value_search(self)
    }

    /// The number of inputs that [`Features::encode_hidden`] fills.
    fn hidden_inputs(&self) -> usize {
        0
    }

    /// Describes, for a critic, what `seat` cannot see. `features` arrives zeroed.
    fn encode_hidden(&self, _state: &Self::State, _seat: Seat, _features: &mut [f32]) {}

    /// Whether the move or chance outcome that led to `state` ended an episode.
    fn ends_episode(&self, state: &Self::State) -> bool {
        self.turn(state) == Turn::Over
    }

    /// Whether `seat` will never move again, so that a game need not be played out for its sake.
    fn is_out(&self, _state: &Self::State, _seat: Seat) -> bool {
        false
    }

    /// What `seat` gets for the episode that ended in `end`, of the order of 1. By default it is the
    /// [score](Game::score). The tree search uses a network's values only if it is.
    fn reward(&self, end: &Self::State, seat: Seat) -> f32 {
        self.score(end, seat) as f32
    }

    /// The numbers of [`Features::shaped_reward`], each with its name and default. Users change
    /// them with the setting `reward.terms.NAME`. A game with a shaped reward has at least one.
    fn reward_terms(&self) -> &[(&str, f64)] {
        &[]
    }

    /// A hand-made reward for `seat` having played `action`, in the episode that ended in `end`.
    /// `term("name")` gives the run's value of one of the [`Features::reward_terms`]. It counts
    /// as far as the settings `reward.shaping` and `reward.shaping_scale` say.
    fn shaped_reward(
        &self,
        end: &Self::State,
        seat: Seat,
        _action: Action,
        _term: &dyn Fn(&str) -> f64,
    ) -> f64 {
        self.reward(end, seat).into()
    }

    /// Rules that narrow the moves among which a network chooses, if the game has any. A run uses
    /// them with the setting `helper = true`, or `helper.NAME` for one of their `options`, and its
    /// model then always plays with them.
    fn helper(&self, _options: &mut Options) -> Result<Option<Helper<Self>>> {
        Ok(None)
    }

    /// Calls `record(index into STATISTICS, value)` for a move of the episode that ended in `end`.
    fn observe(&self, _end: &Self::State, _action: Action, _record: impl FnMut(usize, f64)) {}
}

/// How an iteration's values of a statistic become one figure.
#[derive(Clone, Copy, Debug)]
pub enum Summary {
    /// Their mean.
    Mean,
    /// Their standard deviation.
    StandardDeviation,
}
