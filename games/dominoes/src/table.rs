//! What both players see: the moves so far, and what follows from them.

use std::collections::VecDeque;

use parlor::{Action, Seat};

use super::tiles::{TILES, Tile, Tiles};

pub(super) const HAND: u8 = 7;
pub(super) const STOCK: u8 = 14;
pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

/// The action that draws or passes. Below it, an action is twice a tile's index plus its end.
pub(super) const DRAW: Action = 2 * TILES as Action;

/// 14 draws, 26 tiles laid with a pass before each, and a spare.
const MAX_MOVES: usize = 68;

pub(super) fn lay(tile: Tile, end: usize) -> Action {
    Action::from(tile.0) * 2 + end as Action
}

/// The tile that `action` lays, and on which end.
pub(super) fn laid_by(action: Action) -> Option<(Tile, usize)> {
    (action < DRAW).then_some((Tile((action / 2) as u8), usize::from(action % 2)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    pub opening: Tile,
    pub laid: Tiles,
    pub ends: [u8; 2],
    pub hand_sizes: [u8; 2],
    pub stock: u8,
    /// Passes in a row.
    pub passes: u8,
    opener: u8,
    played: u8,
    moves: [u8; MAX_MOVES],
}

impl Layout {
    /// The table while tiles are dealt.
    pub const BARE: Self = Self {
        opening: Tile(0),
        laid: Tiles::NONE,
        ends: [0; 2],
        hand_sizes: [HAND; 2],
        stock: STOCK,
        passes: 0,
        opener: 0,
        played: 0,
        moves: [0; MAX_MOVES],
    };

    pub fn opened(opener: Seat, opening: Tile) -> Self {
        let (laid, ends) = (Tiles::NONE.with(opening), opening.numbers());
        let mut table = Self { opening, laid, ends, opener: opener as u8, ..Self::BARE };
        table.hand_sizes[opener] -= 1;
        table
    }

    pub fn opener(&self) -> Seat {
        self.opener.into()
    }

    pub fn mover(&self) -> Seat {
        usize::from((self.opener + self.played + 1) % 2)
    }

    /// The moves since the opening, each with its seat.
    pub fn moves(&self) -> impl Iterator<Item = (Seat, Action)> {
        let moves = self.moves[..usize::from(self.played)].iter().enumerate();
        moves.map(|(index, &action)| ((self.opener() + index + 1) % 2, action.into()))
    }

    pub fn play(&mut self, action: Action) {
        let mover = self.mover();
        self.moves[usize::from(self.played)] = action as u8;
        self.played += 1;
        match laid_by(action) {
            Some((tile, end)) => {
                self.ends[end] = tile.other(self.ends[end]);
                self.laid = self.laid.with(tile);
                self.hand_sizes[mover] -= 1;
                self.passes = 0;
            }
            None if self.stock == 0 => self.passes += 1,
            None => {
                self.stock -= 1;
                self.hand_sizes[mover] += 1;
            }
        }
    }

    pub fn winner(&self) -> Option<Seat> {
        self.hand_sizes.iter().position(|&size| size == 0)
    }

    /// Whether both ends show a number that appears eight times, so that no tile is left to fit.
    pub fn is_closed(&self) -> bool {
        (Tiles::fitting(self.ends) - self.laid).is_empty()
    }

    pub fn is_over(&self) -> bool {
        self.winner().is_some() || self.passes == 2 || self.is_closed()
    }

    /// The tiles from left to right, each turned the way it lies.
    pub fn snake(&self) -> VecDeque<[u8; 2]> {
        let mut snake = VecDeque::from([self.opening.numbers()]);
        for (tile, end) in self.moves().filter_map(|(_, action)| laid_by(action)) {
            let [left, right] = [snake[0][0], snake[snake.len() - 1][1]];
            match end {
                LEFT => snake.push_front([tile.other(left), left]),
                _ => snake.push_back([right, tile.other(right)]),
            }
        }
        snake
    }
}
