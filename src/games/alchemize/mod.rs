//! Alchemize: not available yet.

pub use super::coyote::Coyote as Alchemize;
