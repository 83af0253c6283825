//! Games from outside the crate, on the public API alone.

mod agents;
mod broken;
mod calls;
mod champion;
mod encoded;
mod encodings;
mod evaluator;
mod examples;
mod flawed;
mod look_ahead;
mod outlook;
mod peeking;
mod playtest;
mod shaping;
mod untuned;
