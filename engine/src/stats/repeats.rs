//! How much evidence a table's games hold, if some are the same game played again.
//!
//! Distinct games are counted by their least hashes (Bar-Yossef and others 2002), which takes bounded
//! memory and does not depend on the order of the games.

use std::collections::BTreeSet;

/// A game without chance events.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    /// A hash of who sat where.
    pub seating: u64,
    /// A hash of that and the moves.
    pub game: u64,
    /// Whether it offered so few choices that even random players would soon repeat it.
    pub is_short: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Repeats {
    pub games: u64,
    traced: u64,
    /// The least `room` hashes of the traced games.
    least: BTreeSet<u64>,
    room: usize,
    all_are_short: bool,
    /// The first and the last trace, as (seating, game), among those with the least seating.
    probe: Option<[(u64, u64); 2]>,
}

impl Repeats {
    /// Counts up to `room` distinct games exactly, and estimates more.
    pub fn new(room: usize) -> Self {
        Self { games: 0, traced: 0, least: BTreeSet::new(), room, all_are_short: true, probe: None }
    }

    /// A game with chance events has no trace, and always counts as new.
    #[inline]
    pub fn add(&mut self, trace: Option<Trace>) {
        self.games += 1;
        if let Some(Trace { seating, game, is_short }) = trace {
            self.traced += 1;
            self.all_are_short &= is_short;
            self.note(seating, game);
            self.keep(game);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.traced += other.traced;
        self.all_are_short &= other.all_are_short;
        other.probe.into_iter().flatten().for_each(|(seating, game)| self.note(seating, game));
        other.least.into_iter().for_each(|game| self.keep(game));
    }

    /// The number of games that count as evidence.
    pub fn distinct(&self) -> u64 {
        // Agents that do vary cannot help repeating a tiny game, and how often is the evidence.
        if self.all_are_short && self.probe.is_some_and(|[first, last]| first != last) {
            return self.games;
        }
        let room = self.room as f64;
        let among_traced = match self.least.last() {
            // Four standard errors high, so that games that all differ count in full.
            Some(&last) if self.least.len() == self.room => {
                (room * (u64::MAX as f64 / last as f64) * (1.0 + 4.0 / room.sqrt())) as u64
            }
            _ => self.least.len() as u64,
        };
        self.games - self.traced + among_traced.min(self.traced)
    }

    /// The mean number of times that a distinct game was played again.
    pub fn per_game(&self) -> f64 {
        (self.games - self.distinct()) as f64 / self.distinct().max(1) as f64
    }

    fn note(&mut self, seating: u64, game: u64) {
        let new = (seating, game);
        self.probe = Some(match self.probe {
            Some([first, last]) if first.0 == seating => [first.min(new), last.max(new)],
            Some(probe) if probe[0].0 < seating => probe,
            _ => [new; 2],
        });
    }

    fn keep(&mut self, game: u64) {
        let is_wanted = self.least.len() < self.room || self.least.last() > Some(&game);
        if is_wanted && self.least.insert(game) && self.least.len() > self.room {
            self.least.pop_last();
        }
    }
}
