//! Training: self-play on frozen weights, the learners that fit networks with burn, and the run
//! around them, with its log, checkpoints and closing gauntlet.

mod checkpoint;
mod config;
mod evaluation;
mod fit;
mod folder;
mod helper;
mod identity;
pub(crate) mod init;
mod journal;
mod judge;
mod learners;
mod log;
mod parallel;
pub(crate) mod report;
mod run;
mod scores;
mod selfplay;
mod setup;
mod summary;
mod trainable;
mod trainer;
mod with_search;

pub(crate) use config::Config;
pub(crate) use fit::{Architecture, Backend, Fitter, losses};
pub(crate) use folder::{
    CHECKPOINT_FILE, CONFIG_FILE, LOG_FILE, MODEL_FILE, SUMMARY_FILE, remove_results,
};
pub(crate) use identity::Identity;
pub(crate) use log::Log;
pub(crate) use run::{Request, train};
pub(crate) use selfplay::Variant;
pub(crate) use setup::Setup;
pub use summary::Summary;
pub(crate) use summary::{INHERITANCE, SUMMARY_VERSION};
pub(crate) use trainable::{DynTrainable, Opponent, Resolved};

// The random streams of a run. No game that judges a model is dealt as a training game was.
const INITIAL_WEIGHTS_STREAM: u64 = 0;
const TRAINING_STREAM: u64 = 1;
const PAST_SELVES_STREAM: u64 = 2;
const EVALUATION_STREAM: u64 = 3;
const CLOSING_STREAM: u64 = 4;
