//! How games are dealt, so that outside code learns nothing of a deal from other games.

use serde::{Deserialize, Serialize};

/// How the tables among a tournament's first `agents` are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dealing {
    pub agents: usize,
    pub seed: u64,
    /// Whether the games of a block share their chance events.
    pub duplicate_deals: bool,
    /// Whether each table of a gauntlet has deals of its own, as those of a round robin always do.
    pub separate_deals: bool,
    /// Whether the agents' seeds are hashed, so that they say nothing of the deals'.
    pub one_way_seeds: bool,
}
