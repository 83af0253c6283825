//! The kinds of agent that results tell apart.

use serde::{Deserialize, Serialize};

/// How an agent comes by its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AgentKind {
    /// It follows rules that were written by hand, or plays at random.
    Rule,
    /// It looks ahead in the game's tree, at each move or once and for all as a solver does.
    Search,
    /// It plays a trained model.
    Learned,
    /// It is outside code: a bot, or a [`crate::JsonAgent`] such as a Python function.
    External,
}

impl AgentKind {
    /// Its name in all output: `rule`, `search`, `learned` or `external`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rule => "rule",
            Self::Search => "search",
            Self::Learned => "learned",
            Self::External => "external",
        }
    }
}
