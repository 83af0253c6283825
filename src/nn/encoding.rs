//! What a game provides so that networks can play it and learn it.

use super::{Helper, ValueSearch};
use crate::base::error::{Error, Result};
use crate::base::{options::Options, suggest};
use crate::game::{Action, Game, Seat, Turn};

/// Turns views into a network's inputs, and names the move that each of its outputs stands for.
///
/// Models name their encoding, so a released encoding never changes: add a new one. Use only `+`,
/// `-`, `*`, `/` and `libm`, so that a model plays the same moves on any processor.
pub(crate) trait Encoder<G: Game>: Send {
    fn inputs(&self) -> usize;

    fn outputs(&self) -> usize;

    /// No input lies outside this range, whatever the game's options.
    fn input_range(&self) -> (f32, f32) {
        (f32::MIN, f32::MAX)
    }

    /// Fills `features`, which arrives zeroed, and `moves`, which arrives all `None`. At least one
    /// output gets a legal move. No two get the same, except in [`Trainable::IMITATIONS`].
    fn encode(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    );

    /// Refuses a view from outside that lacks part of what the encoding reads.
    fn check(&self, _game: &G, _view: &G::View) -> Result<()> {
        Ok(())
    }

    /// A new game begins. Between resets an encoder may cache what it has read of the game's public
    /// history, and serves every seat at the table.
    fn reset(&mut self) {}

    /// The views to come are of the opponents of `seat`, whose own play says nothing about them.
    fn watch_from(&mut self, _seat: Seat) {}
}

type BoxedEncoder<G> = Box<dyn Encoder<G>>;

/// A named encoding.
pub(crate) struct Encoding<G: Game> {
    pub name: &'static str,
    /// Makes an encoder, or says which of the game's options the encoding does not cover.
    pub build: fn(&G) -> Result<BoxedEncoder<G>, String>,
}

/// The encoder of the encoding called `name`.
pub(crate) fn encoder<G: Trainable>(game: &G, name: &str) -> Result<Box<dyn Encoder<G>>> {
    let known = || G::encodings().iter().chain(G::IMITATIONS);
    let encoding = known()
        .find(|encoding| encoding.name == name)
        .ok_or_else(|| suggest::unknown("encoding", name, known().map(|encoding| encoding.name)))?;
    (encoding.build)(game).map_err(|cause| Error::usage(format!("encoding '{name}': {cause}")))
}

/// A game that networks can learn. Only training calls the methods that take a state.
///
/// Learners see a game as a run of episodes, each with its own reward. By default the whole game
/// is one episode.
pub(crate) trait Trainable: Game {
    /// The names of the figures that [`Trainable::observe`] reports, as columns of `training.csv`.
    const STATISTICS: &'static [(&'static str, Summary)] = &[];

    /// Encodings for imitating other players, if the default one does not suit. The first that has
    /// an output for every watched move is used, and each begins with the outputs of the one before.
    /// Several outputs may stand for one move, whose probability is then their sum.
    const IMITATIONS: &'static [Encoding<Self>] = &[];

    /// A model that imitates players in general, from which an imitation of one can start.
    fn general_imitation() -> Option<&'static [u8]> {
        None
    }

    /// The first is the default.
    fn encodings() -> &'static [Encoding<Self>];

    /// In a game with nothing hidden: the search that the `search` learner trains a network for.
    fn value_search(&self) -> Option<Box<dyn ValueSearch<Self>>> {
        None
    }

    /// The number of inputs that [`Trainable::encode_hidden`] fills.
    fn hidden_inputs(&self) -> usize;

    /// Describes, for a critic, what `seat` cannot see. `features` arrives zeroed.
    fn encode_hidden(&self, state: &Self::State, seat: Seat, features: &mut [f32]);

    /// Whether the move or chance outcome that led to `state` ended an episode.
    fn ends_episode(&self, state: &Self::State) -> bool {
        self.turn(state) == Turn::Over
    }

    /// Whether `seat` will never move again, so that a game need not be played out for its sake.
    fn is_out(&self, _state: &Self::State, _seat: Seat) -> bool {
        false
    }

    /// What `seat` gets for the episode that ended in `end`, of the order of 1.
    fn reward(&self, end: &Self::State, seat: Seat) -> f32 {
        self.payoff(end, seat) as f32
    }

    /// See [`crate::Features::reward_terms`].
    fn reward_terms(&self) -> &[(&str, f64)] {
        &[]
    }

    /// A hand-made reward for playing `action` in the episode that ended in `end`. `term` gives the
    /// run's value of each of the [`Trainable::reward_terms`].
    fn shaped_reward(
        &self,
        end: &Self::State,
        seat: Seat,
        _action: Action,
        _term: &dyn Fn(&str) -> f64,
    ) -> f32 {
        self.reward(end, seat)
    }

    /// See [`crate::Features::helper`].
    fn helper(&self, _options: &mut Options) -> Result<Option<Helper<Self>>> {
        Ok(None)
    }

    /// Calls `record(index into STATISTICS, value)` for a move of the episode that ended in `end`.
    fn observe(&self, _end: &Self::State, _action: Action, _record: impl FnMut(usize, f64)) {}
}

/// How an iteration's values of a statistic become one figure.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Summary {
    Mean,
    StandardDeviation,
}
