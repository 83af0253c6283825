//! The copies of the agents that one thread keeps.

use super::block::Block;
use crate::agent::{Agent, Factory};
use crate::game::Game;

/// A copy may be a process, so only those that the current table needs are kept.
pub(super) struct Seating<G: Game> {
    factories: Vec<Factory<G>>,
    table: u64,
    /// By entry of the block's line-up.
    seated: Vec<Instance<G>>,
    /// Those that wait for their turn at this table's spare seats.
    idle: Vec<Instance<G>>,
}

struct Instance<G: Game> {
    of: u16,
    agent: Box<dyn Agent<G>>,
}

impl<G: Game> Seating<G> {
    pub fn new(factories: Vec<Factory<G>>) -> Self {
        Self { factories, table: 0, seated: Vec::new(), idle: Vec::new() }
    }

    pub fn seat(&mut self, block: &Block) {
        self.idle.append(&mut self.seated);
        for &of in &block.line_up {
            self.seated.push(match self.idle.iter().rposition(|copy| copy.of == of) {
                Some(position) => self.idle.remove(position),
                None => Instance { of, agent: self.factories[usize::from(of)]() },
            });
        }
        if std::mem::replace(&mut self.table, block.table) != block.table {
            self.idle.clear();
        }
    }

    /// The agent of this entry of the line-up.
    #[inline]
    pub fn agent(&mut self, entry: usize) -> &mut dyn Agent<G> {
        &mut *self.seated[entry].agent
    }
}
