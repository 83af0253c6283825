//! The `parlor` binary, run as users run it. One test crate, so that burn is linked once.

mod bots;
mod coach;
mod layers;
mod opponents;
mod play;
mod playtest;
mod serve;
mod solve;
mod support;
mod tournament;
mod train;
