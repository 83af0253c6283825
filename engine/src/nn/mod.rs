//! Networks at play time: encodings, frozen weights and model files. Training lives in `train`.

mod archive;
mod decision;
mod dyn_encoder;
mod encoding;
mod evaluator;
mod features;
mod helper;
mod model;
mod network;
pub(crate) mod plain_encoding;
mod player;
mod rule;

pub(crate) use archive::Archive;
pub(crate) use decision::{Decision, Position};
pub use dyn_encoder::Observation;
pub(crate) use dyn_encoder::{DynEncoder, Shape, dyn_encoder};
pub(crate) use encoding::encoder;
pub use encoding::{Encoder, Encoding};
pub(crate) use evaluator::merge_moves;
pub use evaluator::{Evaluation, Evaluator, Evaluators};
pub use features::{Features, Summary};
pub use helper::Helper;
pub(crate) use helper::{helper, helper_alone};
pub(crate) use model::Model;
pub(crate) use network::{Dense, Network, Scratch};
pub(crate) use player::{load_model, player};
pub(crate) use rule::{PolicyRule, softmax};
