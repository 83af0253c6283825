//! Sets of seats.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use parlor::{Rng, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Seats(u16);

impl Seats {
    pub const NONE: Self = Self(0);

    pub fn one(seat: Seat) -> Self {
        Self(1 << seat)
    }

    /// The seats before `end`.
    pub fn below(end: Seat) -> Self {
        Self((1 << end) - 1)
    }

    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn without(self, seat: Seat) -> Self {
        self - Self::one(seat)
    }

    pub fn first(self) -> Option<Seat> {
        (!self.is_empty()).then(|| self.0.trailing_zeros() as Seat)
    }

    /// The first of these seats after `seat`, without wrapping round.
    pub fn after(self, seat: Seat) -> Option<Seat> {
        (self - Self::below(seat + 1)).first()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }

    /// One of these seats, by lot.
    pub fn choose(self, rng: &mut Rng) -> Seat {
        self.iter().nth(rng.below(self.len())).expect("a lot needs a seat to draw")
    }

    /// `count` of these seats, by lot.
    pub fn choose_several(self, count: usize, rng: &mut Rng) -> Self {
        (0..count).fold(Self::NONE, |chosen, _| chosen | Self::one((self - chosen).choose(rng)))
    }

    /// Those of these seats that share the highest `score`.
    pub fn best(self, score: impl Fn(Seat) -> f64) -> Self {
        // Wide enough for sums that differ only in their order.
        const TIE: f64 = 1e-9;
        let top = self.iter().map(&score).fold(f64::MIN, f64::max);
        self.iter().filter(|&seat| score(seat) >= top - TIE).collect()
    }

    /// Calls `visit` with `base` joined to each way to take `count` of these seats.
    pub fn each_choice(self, count: usize, base: Self, visit: &mut impl FnMut(Self)) {
        if count == 0 {
            return visit(base);
        }
        for seat in self.iter() {
            (self - Self::below(seat + 1)).each_choice(count - 1, base | Self::one(seat), visit);
        }
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, |set, seat| set | Self::one(seat))
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Seats {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Seats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
