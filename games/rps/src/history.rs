//! The finished rounds, and the part of them that fits in a message.

use std::hash::{Hash, Hasher};

use super::encoding::Clues;
use super::view::Round;

/// How many rounds a message spells out. It sums up those before them.
pub(super) const LATEST: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct History {
    /// Oldest first. A view that was read from a single message has only the latest.
    pub rounds: Vec<Round>,
    /// The summary of all but the latest rounds, if there are any such.
    earlier: Option<Box<Clues>>,
}

impl History {
    /// The start of the history that a message gives. After a summary, push [`LATEST`] rounds.
    pub fn summed_up(earlier: Option<Clues>) -> Self {
        Self { rounds: Vec::new(), earlier: earlier.map(Box::new) }
    }

    #[inline]
    pub fn push(&mut self, round: Round) {
        if let Some(leaving) = self.rounds.len().checked_sub(LATEST) {
            self.earlier.get_or_insert_default().read(&self.rounds[leaving]);
        }
        self.rounds.push(round);
    }

    pub fn earlier(&self) -> Option<&Clues> {
        self.earlier.as_deref()
    }

    pub fn latest(&self) -> &[Round] {
        &self.rounds[self.rounds.len().saturating_sub(LATEST)..]
    }

    /// How many rounds it knows of, spelled out or summed up.
    #[inline]
    pub fn len(&self) -> usize {
        self.earlier().map_or(self.rounds.len(), |earlier| earlier.rounds + LATEST)
    }

    /// The rounds after the first `read`, as far as they are spelled out.
    #[inline]
    pub fn after(&self, read: usize) -> &[Round] {
        &self.rounds[self.rounds.len().saturating_sub(self.len().saturating_sub(read))..]
    }
}

// A summary holds no NaN.
impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rounds.hash(hasher);
    }
}
