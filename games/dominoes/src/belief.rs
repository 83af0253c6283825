//! What the moves so far say about a hidden hand.

use arrayvec::ArrayVec;
use parlor::{Rng, Seat};

use super::View;
use super::table::{HAND, Layout, STOCK, laid_by};
use super::tiles::Tiles;

/// For each tile of a hand, the longest held first, the tiles that it may be.
///
/// What is ruled out for one is ruled out for all held longer, so each set lies within the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Belief {
    slots: ArrayVec<Tiles, { (HAND + STOCK) as usize }>,
}

impl Belief {
    /// What the rules prove about the other hand: it was dealt no double above the opening one.
    pub fn certain(view: &View) -> Self {
        Self::read(&view.table, 1 - view.seat, view.unseen(), false)
            .expect("the rules produced this view")
    }

    /// Also takes a draw to mean that no tile fitted, until the player is seen to do otherwise.
    pub fn likely(view: &View) -> Self {
        Self::read(&view.table, 1 - view.seat, view.unseen(), true)
            .unwrap_or_else(|| Self::certain(view))
    }

    /// The hand of `seat`, made from `pool`, or `None` if no such hand fits its moves.
    pub fn read(table: &Layout, seat: Seat, pool: Tiles, draws_are_forced: bool) -> Option<Self> {
        let mut replay = Layout::opened(table.opener(), table.opening);
        let dealt = Tiles::ALL - Tiles::doubles_above(table.opening);
        let mut slots: ArrayVec<_, _> = (0..replay.hand_sizes[seat]).map(|_| dealt).collect();
        for (mover, action) in table.moves() {
            match laid_by(action) {
                _ if mover != seat => {}
                // Giving up the narrowest slot that fits rules out no hand that is still possible.
                Some((tile, _)) => {
                    slots.remove(slots.iter().position(|slot| slot.contains(tile))?);
                }
                None => {
                    if draws_are_forced {
                        let fitting = Tiles::fitting(replay.ends);
                        slots.iter_mut().for_each(|slot| *slot = *slot - fitting);
                    }
                    if replay.stock > 0 {
                        slots.push(Tiles::ALL);
                    }
                }
            }
            replay.play(action);
        }
        slots.iter_mut().for_each(|slot| *slot = *slot & pool);
        let can_be_filled = slots.iter().enumerate().all(|(taken, slot)| slot.len() > taken);
        can_be_filled.then_some(Self { slots })
    }

    pub fn sample(&self, rng: &mut Rng) -> Tiles {
        self.slots.iter().fold(Tiles::NONE, |hand, &slot| hand.with((slot - hand).sample(rng)))
    }

    /// The chance that a sampled hand holds none of `tiles`.
    pub fn lacks(&self, tiles: Tiles) -> f32 {
        let misses = |(taken, &slot): (usize, &Tiles)| {
            (slot - tiles).len().saturating_sub(taken) as f32 / (slot.len() - taken) as f32
        };
        self.slots.iter().enumerate().map(misses).product()
    }
}
