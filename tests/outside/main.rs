//! Games from outside the crate, on the public API alone.

mod agents;
mod broken;
mod calls;
mod examples;
mod flawed;
mod look_ahead;
mod shaping;
