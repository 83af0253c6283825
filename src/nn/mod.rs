//! Networks at play time: encodings, frozen weights and model files.

mod encoding;

pub(crate) use encoding::{Encoder, Encoding, Summary, Trainable};
