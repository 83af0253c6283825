//! Rps: not available yet.

pub use super::coyote::Coyote as Rps;
