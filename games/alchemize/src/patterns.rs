//! The `patterns` encoding, by which a network values the boards of a search.
//!
//! It counts how many cells are of each kind, and says nothing of where they are. So it is the
//! same for a board and its mirror image, and one network serves every size. All is from the side
//! of the seat to move, and nothing says whether a kind is good or bad.

use super::board::{Board, Cells, Grid, each};

/// A count of neighbours is told apart up to one less than this.
const LEVELS: usize = 4;
/// An empty cell is free, or it touches a potion of the mover, or one of the other seat.
const TOUCHES: usize = 3;
const MOST_LEAD: i32 = 6;
const MOST_EMPTY: usize = 24;

// Where each group of inputs starts.
/// Empty cells, by what they touch and by their empty neighbours that touch each of those.
const BY_NEIGHBOURS: usize = 0;
/// Empty cells, by what they touch, by each side's crystals beside them, and by whether they have
/// no empty neighbour, one, or more.
const BY_CRYSTALS: usize = BY_NEIGHBOURS + TOUCHES * LEVELS.pow(3);
/// Crystals that are neither secured nor doomed: by owner, by whether one move can secure them,
/// and by their empty neighbours that touch each kind of potion.
const AT_RISK: usize = BY_CRYSTALS + TOUCHES * LEVELS * LEVELS * 3;
const SECURED_LEAD: usize = AT_RISK + 2 * 2 * LEVELS.pow(3);
const EMPTY_CELLS: usize = SECURED_LEAD + 2 * MOST_LEAD as usize + 1;
const TOTALS: usize = EMPTY_CELLS + MOST_EMPTY + 1;
pub(super) const INPUTS: usize = TOTALS + 3;

/// What one cell adds to the count of its kind.
const ONE: f32 = 0.25;

pub(super) fn describe(grid: &Grid, board: &Board, features: &mut [f32]) {
    // This only lets the compiler count bits with the processor's own instruction.
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || count_patterns(grid, board, features),
    );
}

#[inline(always)]
fn count_patterns(grid: &Grid, board: &Board, features: &mut [f32]) {
    let sides = [board.mover, 1 - board.mover];
    let [own, other] = sides.map(|seat| board.exposed[seat]);
    let free = board.empty & !(own | other);

    let (mut at_risk, mut secured_lead) = ([0; 2], 0);
    for (side, seat) in sides.into_iter().enumerate() {
        for cell in each(board.crystals[seat]) {
            let around = grid.around(cell);
            if board.is_enclosed(grid, cell) {
                secured_lead += if side == 0 { 1 } else { -1 };
            } else if !board.is_doomed(grid, cell) {
                at_risk[side] |= 1 << cell;
                let reaching_all = each(around & board.empty)
                    .fold(board.empty & !around, |cells, threat| cells & grid.around(threat));
                let can_be_secured = reaching_all != 0 && around & free == 0;
                let group = 2 * side + usize::from(can_be_secured);
                features[AT_RISK + kind(group, around, [free, own, other])] += 2.0 * ONE;
            }
        }
    }
    for (touch, cells) in [free, own, other].into_iter().enumerate() {
        for cell in each(cells) {
            let around = grid.around(cell);
            features[BY_NEIGHBOURS + kind(touch, around, [free, own, other])] += ONE;
            if around & (at_risk[0] | at_risk[1]) != 0 {
                let room = level(around & board.empty).min(2);
                features[BY_CRYSTALS + 3 * kind(touch, around, at_risk) + room] += ONE;
            }
        }
    }

    let empty = board.empty.count_ones() as usize;
    features[SECURED_LEAD + (secured_lead.clamp(-MOST_LEAD, MOST_LEAD) + MOST_LEAD) as usize] = 1.0;
    features[EMPTY_CELLS + empty.min(MOST_EMPTY)] = 1.0;
    features[TOTALS] = secured_lead as f32 / 4.0;
    features[TOTALS + 1] = empty as f32 / 32.0;
    features[TOTALS + 2] = f32::from(!grid.diagonals);
}

/// A number for `group` together with how many cells of each of the `sets` lie in `around`.
#[inline(always)]
fn kind<const N: usize>(group: usize, around: Cells, sets: [Cells; N]) -> usize {
    let mut kind = group;
    for set in sets {
        kind = kind * LEVELS + level(around & set);
    }
    kind
}

#[inline(always)]
fn level(cells: Cells) -> usize {
    (cells.count_ones() as usize).min(LEVELS - 1)
}
