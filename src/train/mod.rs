//! Training: self-play on frozen weights, the learners that fit networks with burn, and the run
//! around them, with its log, checkpoints and closing gauntlet.

mod checkpoint;
mod config;
mod fit;
mod host;
mod journal;
mod judge;
mod learners;
pub(crate) mod report;
mod run;
mod selfplay;
mod setup;
mod student;
mod summary;

pub(crate) use config::Config;
#[allow(unused_imports, reason = "`scout` is about to use them")]
pub(crate) use fit::{Architecture, Backend};
pub(crate) use fit::{Fitter, losses};
pub(crate) use host::Host;
pub(crate) use run::{CONFIG_FILE, MODEL_FILE, Request, train};
pub(crate) use selfplay::Variant;
pub(crate) use setup::Setup;
pub use summary::Summary;

// The random streams of a run. No game that judges a model is dealt as a training game was.
const INITIAL_WEIGHTS_STREAM: u64 = 0;
const TRAINING_STREAM: u64 = 1;
const PAST_SELVES_STREAM: u64 = 2;
const EVALUATION_STREAM: u64 = 3;
const CLOSING_STREAM: u64 = 4;
