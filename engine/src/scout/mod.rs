//! Imitating an agent from its games.

mod config;
mod examples;
mod fit;

pub(crate) use config::Config;
pub(crate) use examples::{Examples, Watched, WatchedStep};
pub use fit::Prediction;
pub(crate) use fit::{Source, imitate};
