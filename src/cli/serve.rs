//! `parlor serve`.

use crate::base::error::{Error, Result};
use crate::registry::Registry;

/// Play in a browser
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args, _: &Registry) -> Result<()> {
    Err(Error::usage("this build cannot serve"))
}
