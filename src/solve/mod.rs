//! Exact solvers.

use crate::agent::Factory;
use crate::base::error::{Error, Result};
use crate::game::Protocol;

/// Reads a `policy.json` as an agent for `game`, whose name with all options is `spec`.
pub(crate) fn load_policy<G: Protocol>(
    _game: &G,
    _spec: &str,
    _bytes: &[u8],
) -> Result<Factory<G>> {
    Err(Error::usage("policies are not available yet"))
}
