//! Leduc: not available yet.

pub use super::coyote::Coyote as Leduc;
