//! Imitating an agent from its games.

use crate::{lobby::Lobby, nn::Trainable};

/// What scouting needs of a game whose type is hidden.
pub(crate) trait Host {}

impl<G: Trainable> Host for Lobby<G> {}
