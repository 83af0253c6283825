//! The public course of a hand. There are only 92 points that it can reach, so the rules of betting
//! are run once, at compile time, and a move is then one look-up.

use arrayvec::ArrayVec;
use parlor::{Action, Seat};

/// Give up the pot. Legal only after a raise.
pub const FOLD: Action = 0;
/// Match the other seat's stake: a check, if the stakes are equal.
pub const CALL: Action = 1;
/// Match the other seat's stake and add to it.
pub const RAISE: Action = 2;

pub(super) const MOVE_NAMES: [&str; 3] = ["fold", "call", "raise"];
pub(super) const RAISE_SIZES: [u8; 2] = [2, 4];
const MAX_RAISES: u8 = 2;
/// Check, raise, raise, call.
pub(super) const MAX_MOVES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// A card is due.
    Deal,
    Bet,
    /// By a fold if the stakes differ, and otherwise by a showdown.
    Over,
}

/// A point in the public course of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Point(u8);

impl Point {
    pub const START: Self = Self(0);

    #[inline]
    pub fn betting(self) -> &'static Betting {
        &TABLE[usize::from(self.0)]
    }

    #[inline]
    pub fn after_move(self, action: Action) -> Self {
        Self(self.betting().next_base + action as u8)
    }

    #[inline]
    pub fn after_deal(self) -> Self {
        Self(self.betting().next_base)
    }
}

/// All that is public at one point, but for the public card.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Betting {
    pub stage: Stage,
    /// The number of cards dealt: to seat 0, to seat 1, then to the board.
    pub dealt: u8,
    pub to_move: u8,
    pub stakes: [u8; 2],
    /// The legal moves are the first `legal_count` of these.
    pub legal: [Action; 3],
    pub legal_count: u8,
    /// The points that follow are numbered from here, by action.
    next_base: u8,
    raises: u8,
    moves: [[u8; MAX_MOVES]; 2],
    move_counts: [u8; 2],
}

impl Betting {
    /// The round of betting, from 0.
    pub const fn round(&self) -> usize {
        (self.dealt == 3) as usize
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        self.to_move.into()
    }

    pub fn legal(&self) -> &[Action] {
        &self.legal[..self.legal_count.into()]
    }

    pub fn moves(&self, round: usize) -> ArrayVec<Action, MAX_MOVES> {
        self.moves[round][..self.move_counts[round].into()].iter().map(|&a| a.into()).collect()
    }

    /// The chips that it takes to call.
    pub const fn owed(&self) -> u8 {
        self.stakes[0].abs_diff(self.stakes[1])
    }

    const fn after_deal(mut self) -> Self {
        self.dealt += 1;
        (self.to_move, self.raises) = (0, 0);
        self.stage = if self.dealt == 1 { Stage::Deal } else { Stage::Bet };
        self
    }

    const fn after_move(mut self, action: Action) -> Self {
        let (round, mover) = (self.round(), self.to_move as usize);
        self.moves[round][self.move_counts[round] as usize] = action as u8;
        self.move_counts[round] += 1;
        self.to_move = 1 - self.to_move;
        if action == FOLD {
            self.stage = Stage::Over;
            return self;
        }
        self.stakes[mover] += self.owed();
        if action == RAISE {
            self.stakes[mover] += RAISE_SIZES[round];
            self.raises += 1;
        } else if self.move_counts[round] > 1 {
            self.stage = if round == 0 { Stage::Deal } else { Stage::Over };
        }
        self
    }
}

/// Every point, breadth first. It has room for any `u8`, so a look-up needs no bounds check.
static TABLE: [Betting; 256] = {
    let start = Betting {
        stage: Stage::Deal,
        dealt: 0,
        to_move: 0,
        stakes: [1, 1],
        legal: [FOLD; 3],
        legal_count: 0,
        next_base: 0,
        raises: 0,
        moves: [[0; MAX_MOVES]; 2],
        move_counts: [0; 2],
    };
    let mut table = [start; 256];
    let (mut index, mut filled) = (0, 1);
    while index < filled {
        let here = table[index];
        match here.stage {
            Stage::Deal => {
                table[index].next_base = filled as u8;
                table[filled] = here.after_deal();
                filled += 1;
            }
            Stage::Bet => {
                let first = if here.owed() > 0 { FOLD } else { CALL };
                let last = if here.raises < MAX_RAISES { RAISE } else { CALL };
                table[index].next_base = filled as u8 - first as u8;
                let mut action = first;
                while action <= last {
                    table[index].legal[(action - first) as usize] = action;
                    table[index].legal_count += 1;
                    table[filled] = here.after_move(action);
                    filled += 1;
                    action += 1;
                }
            }
            Stage::Over => {}
        }
        index += 1;
    }
    table
};
