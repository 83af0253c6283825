//! Dominoes as a network sees it.
//!
//! No input names a number or a side, since the game is the same under any renaming of them. Each
//! output but the last stands for a way to lay a tile, with its own block of inputs that say what
//! that move would leave. The most promising move comes first. The last output draws.

use arrayvec::ArrayVec;
use parlor::{Action, Encoder, Encoding, Features, Seat};

use super::agents::rarity;
use super::belief::Belief;
use super::rules::distinct_lays;
use super::table::{DRAW, laid_by};
use super::tiles::Tiles;
use super::{Dominoes, State, View};

/// A hand seldom has more ways to lay a tile. The least promising ones then get no output.
const LAYS: usize = 6;
const TABLE_INPUTS: usize = 16;
const LAY_INPUTS: usize = 16;

/// Each of two ends takes at most seven tiles.
const MAX_LAYS: usize = 14;

fn flag(condition: bool) -> f32 {
    f32::from(condition)
}

fn showing(tiles: Tiles, number: u8) -> f32 {
    (tiles & Tiles::showing(number)).len() as f32
}

fn describe_table(view: &View, belief: &Belief, lays: usize) -> [f32; TABLE_INPUTS] {
    let (own, other) = (view.hand.len(), view.opponent_tiles());
    let fitting = Tiles::fitting(view.table.ends);
    [
        own as f32 / 4.0 - 1.0,
        other as f32 / 4.0 - 1.0,
        (other as f32 - own as f32).clamp(-4.0, 4.0) / 2.0,
        flag(own == 1),
        flag(own == 2),
        flag(other == 1),
        flag(other == 2),
        view.stock() as f32 / 7.0 - 1.0,
        flag(view.stock() == 0),
        f32::from(view.table.passes),
        flag(view.table.ends[0] == view.table.ends[1]),
        view.hand.variety() as f32 / 3.0 - 1.0,
        (view.hand & Tiles::DOUBLES).len() as f32 / 2.0,
        (view.unseen() & fitting).len() as f32 / 4.0 - 1.0,
        2.0 * belief.lacks(fitting),
        lays as f32 / 2.0 - 1.0,
    ]
}

/// The inputs for laying a tile, and a rough worth to order the moves by.
fn describe_lay(view: &View, belief: &Belief, action: Action) -> (f32, [f32; LAY_INPUTS]) {
    let (tile, end) = laid_by(action).expect("the action lays a tile");
    let (covered, kept) = (view.table.ends[end], view.table.ends[1 - end]);
    let opened = tile.other(covered);
    let (hand, unseen) = (view.hand.without(tile), view.unseen());
    let fitting = Tiles::fitting([opened, kept]);
    let is_double = flag(opened == covered);
    let blocks = belief.lacks(fitting);
    let follow_ups = (hand & fitting).len() as f32;
    let numbers_lost = (view.hand.variety() - hand.variety()) as f32;
    let features = [
        1.0,
        is_double,
        2.0 * blocks,
        follow_ups / 2.0,
        numbers_lost,
        flag(follow_ups == 0.0),
        flag(showing(hand, opened) > 0.0 && showing(hand, kept) > 0.0),
        flag(((hand | unseen) & fitting).is_empty()),
        flag(!(hand & fitting & Tiles::DOUBLES).is_empty()),
        (showing(hand, opened) - showing(hand, covered)) / 2.0,
        (showing(unseen, opened) - showing(unseen, covered)) / 2.0,
        (unseen & fitting).len() as f32 / 4.0 - 1.0,
        belief.lacks(Tiles::showing(opened)),
        belief.lacks(Tiles::showing(kept)),
        chance_to_follow(hand, unseen, [opened, kept]),
        rarity::score(view, tile) as f32 / 4.0 - 2.0,
    ];
    (is_double + 3.0 * blocks + 0.5 * follow_ups - 0.5 * numbers_lost, features)
}

/// The share of the opponent's possible replies after which `hand` has a tile to lay.
fn chance_to_follow(hand: Tiles, unseen: Tiles, ends: [u8; 2]) -> f32 {
    let (mut replies, mut followed) = (0u8, 0u8);
    for (tile, end) in distinct_lays(unseen, ends).filter_map(laid_by) {
        replies += 1;
        let fitting = Tiles::fitting([tile.other(ends[end]), ends[1 - end]]);
        followed += u8::from(!(hand & fitting).is_empty());
    }
    if replies == 0 { 1.0 } else { f32::from(followed) / f32::from(replies) }
}

struct RankedLays;

impl Encoder<Dominoes> for RankedLays {
    fn inputs(&self) -> usize {
        TABLE_INPUTS + LAYS * LAY_INPUTS
    }

    fn outputs(&self) -> usize {
        LAYS + 1
    }

    fn input_range(&self) -> (f32, f32) {
        (-4.0, 7.0)
    }

    fn encode(
        &mut self,
        _: &Dominoes,
        view: &View,
        _: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let belief = Belief::likely(view);
        let mut lays: ArrayVec<_, MAX_LAYS> = distinct_lays(view.hand, view.table.ends)
            .map(|action| (action, describe_lay(view, &belief, action)))
            .collect();
        lays.sort_unstable_by(|(a, (a_worth, _)), (b, (b_worth, _))| {
            b_worth.total_cmp(a_worth).then(a.cmp(b))
        });
        let (table, blocks) = features.split_at_mut(TABLE_INPUTS);
        table.copy_from_slice(&describe_table(view, &belief, lays.len()));
        for (slot, (action, (_, block))) in lays.iter().take(LAYS).enumerate() {
            blocks[slot * LAY_INPUTS..][..LAY_INPUTS].copy_from_slice(block);
            moves[slot] = Some(*action);
        }
        moves[LAYS] = Some(DRAW);
    }
}

const HIDDEN_INPUTS: usize = 8;

impl Features for Dominoes {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding { name: "ranked-lays", build: |_| Ok(Box::new(RankedLays)) }]
    }

    fn hidden_inputs(&self) -> usize {
        HIDDEN_INPUTS
    }

    fn encode_hidden(&self, state: &State, seat: Seat, features: &mut [f32]) {
        let (own, other, ends) = (state.hands[seat], state.hands[1 - seat], state.table.ends);
        let (mut lays, mut blocking) = (0u8, 0u8);
        for (tile, end) in distinct_lays(own, ends).filter_map(laid_by) {
            lays += 1;
            let fitting = Tiles::fitting([tile.other(ends[end]), ends[1 - end]]);
            blocking += u8::from((other & fitting).is_empty());
        }
        let only_in = |hand, rest| {
            (0..7).filter(|&n| showing(hand, n) > 0.0 && showing(rest, n) == 0.0).count() as f32
        };
        let fitting = other & Tiles::fitting(ends);
        let hidden: [f32; HIDDEN_INPUTS] = [
            other.variety() as f32 / 3.0 - 1.0,
            (other & Tiles::DOUBLES).len() as f32 / 2.0,
            fitting.len() as f32 / 2.0,
            flag(fitting.is_empty()),
            flag(blocking > 0),
            f32::from(blocking) / f32::from(lays.max(1)),
            only_in(own, other) / 2.0,
            only_in(other, own) / 2.0,
        ];
        features.copy_from_slice(&hidden);
    }
}
