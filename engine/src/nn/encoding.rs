//! From a view to a network's inputs, and from its outputs to moves.

use super::{Features, plain_encoding};
use crate::base::error::{Error, Result};
use crate::game::{Action, Game, Seat};

/// Turns views into a network's inputs, and names the move that each of its outputs stands for.
///
/// Models name their encoding, so a released encoding never changes: add a new one. Use only `+`,
/// `-`, `*`, `/` and `libm`, so that a model plays the same moves on any processor.
pub trait Encoder<G: Game>: Send {
    /// The number of the network's inputs.
    fn inputs(&self) -> usize;

    /// The number of its outputs.
    fn outputs(&self) -> usize;

    /// No input lies outside this range, whatever the game's options.
    fn input_range(&self) -> (f32, f32) {
        (f32::MIN, f32::MAX)
    }

    /// Fills `features`, which arrives zeroed, and `moves`, which arrives all `None`. At least one
    /// output gets a legal move. No two get the same, except in [`Features::IMITATIONS`].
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
pub struct Encoding<G: Game> {
    /// What a config and a model file call it.
    pub name: &'static str,
    /// Makes an encoder, or says which of the game's options the encoding does not cover.
    pub build: fn(&G) -> Result<BoxedEncoder<G>, String>,
}

impl<G: Features> Encoding<G> {
    /// [`Features::features`], and an output for each action.
    pub const FEATURES: Self = Self { name: "features", build: plain_encoding::build };

    /// 512 inputs that are hashed from the view's `Debug` text, and an output for each action.
    pub const VIEW: Self = Self { name: "view", build: plain_encoding::build_hashed };
}

/// The encoder of the encoding called `name`.
pub(crate) fn encoder<G: Features>(game: &G, name: &str) -> Result<Box<dyn Encoder<G>>> {
    let known = || G::encodings().iter().chain(G::IMITATIONS);
    let encoding = known()
        .find(|encoding| encoding.name == name)
        .ok_or_else(|| Error::unknown("encoding", name, known().map(|encoding| encoding.name)))?;
    (encoding.build)(game).map_err(|cause| Error::usage(format!("encoding '{name}': {cause}")))
}
