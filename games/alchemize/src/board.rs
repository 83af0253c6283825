//! The board as bit sets. Cell `row * size + column` is that bit, and that action.

use parlor::{Action, Seat};

pub(super) const MAX_SIZE: usize = 11;
pub(super) const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;

pub(super) type Cells = u128;

/// The cells of a set, in rising order.
#[inline]
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Action> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as Action);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// Which cells touch which.
#[derive(Debug)]
pub(super) struct Grid {
    pub size: usize,
    pub diagonals: bool,
    neighbours: [Cells; MAX_CELLS],
}

impl Grid {
    pub fn new(size: usize, diagonals: bool) -> Self {
        let touch = |a: usize, b: usize| {
            let apart = ((a / size).abs_diff(b / size), (a % size).abs_diff(b % size));
            matches!(apart, (0, 1) | (1, 0)) || (diagonals && apart == (1, 1))
        };
        let neighbours = std::array::from_fn(|cell| {
            (0..size * size).filter(|&other| touch(cell, other)).map(|other| 1 << other).sum()
        });
        Self { size, diagonals, neighbours }
    }

    pub fn cells(&self) -> usize {
        self.size * self.size
    }

    #[inline]
    pub fn around(&self, cell: Action) -> Cells {
        self.neighbours[usize::from(cell)]
    }
}

/// All that the rest of a game depends on. Arrays are by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub empty: Cells,
    /// The empty cells that touch each colour's potions. None touches both: it would be a crystal.
    pub exposed: [Cells; 2],
    pub crystals: [Cells; 2],
    pub mover: Seat,
}

impl Board {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { empty: (1 << grid.cells()) - 1, exposed: [0; 2], crystals: [0; 2], mover: 0 }
    }

    /// The board after the mover puts a potion on the empty `cell`.
    #[inline]
    pub(super) fn after(&self, grid: &Grid, cell: Action) -> Self {
        let (own, other, around) = (self.mover, 1 - self.mover, grid.around(cell));
        let formed = around & self.exposed[other];
        let empty = self.empty & !(1 << cell | formed | around & self.exposed[own]);
        // A crystal touches both colours, so any new potion beside it destroys it.
        let mut crystals = self.crystals.map(|crystals| crystals & !around);
        crystals[own] |= formed;
        let mut exposed = self.exposed.map(|exposed| exposed & empty);
        exposed[own] |= around & empty;
        Self { empty, exposed, crystals, mover: other }
    }

    /// How many more crystals `seat` has than its opponent.
    #[inline]
    pub fn lead(&self, seat: Seat) -> i32 {
        self.crystals[seat].count_ones() as i32 - self.crystals[1 - seat].count_ones() as i32
    }

    /// Whether `cell` has no empty neighbour: a crystal there is secured, and a potion shielded.
    #[inline]
    pub(super) fn is_enclosed(&self, grid: &Grid, cell: Action) -> bool {
        grid.around(cell) & self.empty == 0
    }

    /// Whether the crystal on `cell` has an empty neighbour that nothing can fill without harm.
    ///
    /// An empty cell fills without a potion of its own once two potions touch it.
    #[inline]
    pub(super) fn is_doomed(&self, grid: &Grid, cell: Action) -> bool {
        let (around, exposed) = (grid.around(cell), self.exposed[0] | self.exposed[1]);
        each(around & self.empty).any(|threat| {
            let harmless = grid.around(threat) & self.empty & !around;
            harmless == 0 || (exposed >> threat & 1 == 0 && harmless & (harmless - 1) == 0)
        })
    }
}
