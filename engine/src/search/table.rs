//! The transposition table.

use crate::game::Action;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

/// What a search to `depth` found out about a node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub value: i32,
    pub best: u8,
    /// 0 in an unused slot.
    pub depth: u8,
    pub bound: Bound,
    /// The value rests on finished games alone, so it holds at every greater depth.
    pub proven: bool,
}

impl Entry {
    /// Whether this answers a search to `depth` in the window from `alpha` to `beta`.
    ///
    /// A deeper estimate does not: the result would then depend on the order of the search.
    pub fn settles(&self, depth: u8, alpha: i32, beta: i32) -> bool {
        (self.depth == depth || (self.proven && self.depth < depth))
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.value >= beta,
                Bound::AtMost => self.value <= alpha,
            }
    }

    pub fn best(&self) -> Action {
        self.best.into()
    }
}

/// Pairs of slots: one keeps the deepest entry, and the other the latest.
#[derive(Clone, Debug, Default)]
pub(super) struct Transpositions {
    pairs: Vec<[Entry; 2]>,
}

impl Transpositions {
    /// Empties the table, and sizes it for a search of `nodes`: at most 32 MB.
    pub fn reset(&mut self, nodes: u64) {
        let pairs = (nodes / 8).clamp(16, 1 << 20).next_power_of_two();
        self.pairs.clear();
        self.pairs.resize(pairs as usize, Default::default());
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.pairs[self.index(key)].into_iter().find(|entry| entry.key == key && entry.depth > 0)
    }

    pub fn put(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [deepest, latest] = &mut self.pairs[index];
        let replaces = entry.key == deepest.key || entry.depth >= deepest.depth;
        *(if replaces { deepest } else { latest }) = entry;
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.pairs.len() - 1)
    }
}
