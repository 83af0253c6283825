//! Games as arrays, for learners outside Parlor.

use crate::{lobby::Lobby, nn::Trainable};

/// What the arrays need of a game whose type is hidden.
pub(crate) trait Host {}

impl<G: Trainable> Host for Lobby<G> {}
