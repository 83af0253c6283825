//! What the players know: everything but a move that is waiting for the other's.

use std::sync::Arc;

use parlor::Seat;

use super::Throw;
use super::history::History;

/// A finished round, by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Round {
    pub announced: [Option<Throw>; 2],
    pub thrown: [Throw; 2],
}

impl Round {
    pub fn winner(self) -> Option<Seat> {
        self.thrown[0].steps_from(self.thrown[1]).checked_sub(1)
    }

    /// Whether the opponent set out to beat what `seat` announced, if it did announce.
    pub fn bluff_worked(self, seat: Seat) -> Option<bool> {
        self.announced[seat].map(|announced| self.thrown[1 - seat] == announced.counter())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Phase {
    Announce,
    Throw,
}

/// Everything that is public.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Record {
    /// The current round, from 1.
    pub round: u32,
    pub phase: Phase,
    pub score: [u32; 2],
    pub announced: [Option<Throw>; 2],
    /// Shared with views, so that making one copies nothing.
    pub history: Arc<History>,
    /// How often each seat has made each throw in `history`.
    pub counts: [[u32; 3]; 2],
}

impl Record {
    pub fn remember(&mut self, round: Round) {
        Arc::make_mut(&mut self.history).push(round);
        for (counts, thrown) in self.counts.iter_mut().zip(round.thrown) {
            counts[thrown as usize] += 1;
        }
    }
}

/// What one seat knows of a game of rock-paper-scissors.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) seat: Seat,
    pub(super) record: Record,
}

impl View {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether the move to make is an announcement, and not a throw.
    pub fn is_announcing(&self) -> bool {
        self.record.phase == Phase::Announce
    }

    /// This round's announcements, by seat.
    pub fn announced(&self) -> [Option<Throw>; 2] {
        self.record.announced
    }

    /// The points, by seat.
    pub fn score(&self) -> [u32; 2] {
        self.record.score
    }

    /// The throws of the finished rounds, oldest first, by seat. A view that was read from a single
    /// message has the latest 100.
    pub fn throws(&self) -> impl DoubleEndedIterator<Item = [Throw; 2]> {
        self.record.history.rounds.iter().map(|round| round.thrown)
    }

    pub(super) fn opponent(&self) -> Seat {
        1 - self.seat
    }
}
