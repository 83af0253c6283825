//! `parlor tournament`.

/// Not available yet
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> crate::Result<()> {
    Err(crate::Error::usage("not available yet"))
}
