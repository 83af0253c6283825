//! What every other layer needs, and which knows nothing of games.

pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod fingerprints;
pub(crate) mod job;
pub(crate) mod options;
pub(crate) mod processes;
pub(crate) mod rng;
pub(crate) mod run_folder;
pub(crate) mod settings;
pub(crate) mod spec;
pub(crate) mod suggest;
pub(crate) mod sync;
pub(crate) mod text;
pub(crate) mod trust;
pub(crate) mod user_state;
