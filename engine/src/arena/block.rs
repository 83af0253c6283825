//! A block: one game a seat, with the line-up rotated, and as a rule the same deal.

use super::format::LineUp;
use crate::base::rng::{Rng, derive_seed, one_way};
use crate::game::{MAX_SEATS, Seat};

#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// Its position in the whole tournament, from 0.
    pub index: u64,
    pub table: u64,
    pub number_at_table: u64,
    /// Its table, or 0 where there are too many to keep sums for each.
    pub stratum: usize,
    /// Blocks in different groups are independent, even where the tables share their deals.
    pub group: usize,
    pub line_up: LineUp,
    /// How many of each game's first moves are random.
    pub opening_moves: u64,
    pub(super) seed: u64,
    pub(super) duplicate: bool,
    pub(super) one_way_seeds: bool,
}

impl Block {
    /// A block outside any schedule, of agent 0 among copies of agent 1 on one deal.
    pub fn of_one_among(seats: usize, seed: u64) -> Self {
        Self {
            index: 0,
            table: 0,
            number_at_table: 0,
            stratum: 0,
            group: 0,
            line_up: (0..seats).map(|entry| u16::from(entry > 0)).collect(),
            opening_moves: 0,
            seed,
            duplicate: true,
            one_way_seeds: false,
        }
    }

    /// The number in `games.csv` of the game with this rotation.
    pub fn game_number(&self, rotation: usize) -> u64 {
        self.index * self.line_up.len() as u64 + rotation as u64 + 1
    }

    /// The entry of the line-up that sits in `seat`.
    #[inline]
    pub fn entry(&self, rotation: usize, seat: Seat) -> usize {
        let (entry, seats) = (seat + rotation, self.line_up.len());
        if entry < seats { entry } else { entry - seats }
    }

    #[inline]
    pub fn agent(&self, rotation: usize, seat: Seat) -> u16 {
        self.line_up[self.entry(rotation, seat)]
    }

    #[inline]
    pub fn chance_seed(&self, rotation: usize) -> u64 {
        derive_seed(self.seed, &[1, if self.duplicate { 0 } else { rotation as u64 }])
    }

    /// 32 bits, which every language's generator accepts.
    #[inline]
    pub fn agent_seed(&self, rotation: usize, seat: Seat) -> u64 {
        let seed = derive_seed(self.seed, &[2, (rotation * MAX_SEATS + seat) as u64]);
        (if self.one_way_seeds { one_way(seed) } else { seed }) >> 32
    }

    /// The stream for one move of the random opening, which is part of the deal.
    pub fn opening(&self, rotation: usize, moves_played: u64) -> Rng {
        Rng::stream(self.chance_seed(rotation), &[3, moves_played])
    }
}
