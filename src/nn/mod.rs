//! Networks at play time: encodings, frozen weights and model files. Training lives in `train`.

mod archive;
mod decision;
mod encoding;
mod evaluator;
mod helper;
mod model;
mod network;
mod player;
mod rule;
mod value_search;

pub(crate) use archive::Archive;
pub(crate) use decision::{Decision, Position};
pub(crate) use encoding::{Encoder, Encoding, Summary, Trainable, encoder};
pub use evaluator::{Evaluation, Evaluator};
pub(crate) use evaluator::{Evaluators, merge_moves};
pub use helper::Helper;
pub(crate) use helper::{helper, helper_alone};
pub(crate) use model::Model;
pub(crate) use network::{Dense, Network, Scratch};
pub(crate) use player::{load_model, player};
pub(crate) use rule::{PolicyRule, softmax};
pub(crate) use value_search::ValueSearch;
