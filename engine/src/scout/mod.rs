//! Studying an opponent: imitating it from its games, and searching for its weak spots.

#[cfg(feature = "train")]
mod config;
#[cfg(feature = "train")]
mod examples;
#[cfg(feature = "train")]
mod fit;
mod search;

#[cfg(feature = "train")]
pub(crate) use self::{
    config::Config,
    examples::{Examples, Host, Watched, WatchedStep},
    fit::{Source, imitate},
};
#[cfg(feature = "train")]
pub use fit::Prediction;
pub(crate) use search::{Hunt, Search};
