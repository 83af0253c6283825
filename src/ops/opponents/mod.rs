//! Studying an opponent: how it plays, and how far it can be beaten.

pub mod exploit;
#[cfg(feature = "train")]
pub mod scout;
