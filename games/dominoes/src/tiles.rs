//! Tiles, and sets of them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use parlor::Rng;

pub(super) const TILES: usize = 28;

/// The numbers on each tile, the low one first, in rising order.
const NUMBERS: [[u8; 2]; TILES] = {
    let (mut numbers, mut index) = ([[0; 2]; TILES], 1);
    while index < TILES {
        let [low, high] = numbers[index - 1];
        numbers[index] = if high < 6 { [low, high + 1] } else { [low + 1, low + 1] };
        index += 1;
    }
    numbers
};

/// The tiles that show each number.
const SUITS: [u32; 7] = {
    let (mut suits, mut index) = ([0; 7], 0);
    while index < TILES {
        suits[NUMBERS[index][0] as usize] |= 1 << index;
        suits[NUMBERS[index][1] as usize] |= 1 << index;
        index += 1;
    }
    suits
};

/// A tile's index, from 0 for 0-0 to 27 for 6-6. Tiles compare by their low number first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tile(pub u8);

impl Tile {
    /// Reads `2-5` or `5-2`.
    pub fn parse(text: &str) -> Option<Self> {
        let &[a, b'-', b] = text.as_bytes() else { return None };
        let numbers = [a.min(b), a.max(b)].map(|digit| digit.wrapping_sub(b'0'));
        Tiles::ALL.iter().find(|tile| tile.numbers() == numbers)
    }

    pub fn numbers(self) -> [u8; 2] {
        NUMBERS[usize::from(self.0)]
    }

    /// The number opposite `number`, which this tile shows.
    pub fn other(self, number: u8) -> u8 {
        let [low, high] = self.numbers();
        low + high - number
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [low, high] = self.numbers();
        write!(f, "{low}-{high}")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tiles(u32);

impl Tiles {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << TILES) - 1);
    pub const DOUBLES: Self = Self(1 | 1 << 7 | 1 << 13 | 1 << 18 | 1 << 22 | 1 << 25 | 1 << 27);

    pub fn showing(number: u8) -> Self {
        Self(SUITS[usize::from(number)])
    }

    /// The tiles that can be laid on one of `ends`.
    pub fn fitting(ends: [u8; 2]) -> Self {
        Self::showing(ends[0]) | Self::showing(ends[1])
    }

    pub fn doubles_above(tile: Tile) -> Self {
        Self::DOUBLES - Self((2 << tile.0) - 1)
    }

    pub fn with(self, tile: Tile) -> Self {
        Self(self.0 | 1 << tile.0)
    }

    pub fn without(self, tile: Tile) -> Self {
        Self(self.0 & !(1 << tile.0))
    }

    pub fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.0 & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How often `number` appears, twice on its double.
    pub fn count(self, number: u8) -> usize {
        let showing = self & Self::showing(number);
        showing.len() + usize::from(!(showing & Self::DOUBLES).is_empty())
    }

    /// How many different numbers appear.
    pub fn variety(self) -> usize {
        SUITS.iter().filter(|&suit| self.0 & suit != 0).count()
    }

    /// The tiles in rising order.
    pub fn iter(mut self) -> impl Iterator<Item = Tile> {
        std::iter::from_fn(move || {
            let tile = (!self.is_empty()).then(|| Tile(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            tile
        })
    }

    /// A uniform choice from a set that is not empty.
    pub fn sample(self, rng: &mut Rng) -> Tile {
        self.iter().nth(rng.below(self.len())).expect("the set is not empty")
    }
}

impl BitAnd for Tiles {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Tiles {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Tiles {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
