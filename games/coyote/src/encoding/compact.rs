//! The `compact` and `reader` encodings, for any table size.
//!
//! The outputs are the call, a few raises, and the totals that various cards in one's own hand
//! would give. The inputs describe the next player and the four before, whose bids are the evidence
//! about one's own card. `reader` adds how each of those played the earlier rounds.

use parlor::{Action, Encoder, Seat};

use super::habits::{self, Habits};
use super::ramp;
use super::sights::{Sight, Sights};
use crate::cards::{Card, KINDS};
use crate::{CALL, Coyote, View};

const RAISES: [i16; 5] = [1, 2, 3, 5, 8];
const OWN_VALUES: [i16; 18] = [-20, -10, -7, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20];
const BIDS: usize = RAISES.len() + OWN_VALUES.len();
const TABLE_INPUTS: usize = 22;
const OPPONENTS: usize = 5;
const PER_OPPONENT: usize = 8;
/// The sizes of `compact`.
pub(super) const INPUTS: usize = KINDS + BIDS + TABLE_INPUTS + OPPONENTS * PER_OPPONENT;
pub(super) const OUTPUTS: usize = 1 + BIDS;

pub(super) struct Compact {
    habits: Option<Habits>,
    sights: Sights,
}

impl Compact {
    pub fn plain() -> Self {
        Self { habits: None, sights: Sights::default() }
    }

    pub fn reading() -> Self {
        Self { habits: Some(Habits::default()), ..Self::plain() }
    }
}

fn per_opponent(habits: Option<&Habits>) -> usize {
    PER_OPPONENT + habits.map_or(0, |_| habits::INPUTS)
}

impl Encoder<Coyote> for Compact {
    fn inputs(&self) -> usize {
        KINDS + BIDS + TABLE_INPUTS + OPPONENTS * per_opponent(self.habits.as_ref())
    }

    fn outputs(&self) -> usize {
        OUTPUTS
    }

    fn input_range(&self) -> (f32, f32) {
        // A share of all the unseen cards is 4, or a rounding more.
        (-3.0, 4.001)
    }

    fn reset(&mut self) {
        if let Some(habits) = &mut self.habits {
            habits.doubt();
        }
    }

    fn encode(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        if let Some(habits) = &mut self.habits {
            habits.catch_up(view);
        }
        describe(game, view, self.sights.of(game, view), self.habits.as_ref(), features, moves);
    }
}

/// Fills the inputs and outputs of `compact`, or with `habits`, those of `reader`.
#[inline]
pub(super) fn describe(
    game: &Coyote,
    view: &View,
    sight: &Sight,
    habits: Option<&Habits>,
    features: &mut [f32],
    moves: &mut [Option<Action>],
) {
    let (own, rest) = features.split_at_mut(KINDS);
    let (bid_odds, rest) = rest.split_at_mut(BIDS);
    let (table, opponents) = rest.split_at_mut(TABLE_INPUTS);
    let visible = sight.visible;
    let (last, seen, living) = (view.last_bid() as i16, visible.total(), view.bidding.living);
    own.copy_from_slice(&sight.unseen_shares);

    // Sure losers are left out, except the least raise, which may be a player's only bluff.
    let ceiling = sight.highest.max(last + 1).min(game.max_bid as i16);
    let raises = RAISES.map(|raise| last + raise);
    let totals = OWN_VALUES.map(|value| visible.with_number(value).total());
    let mut bids = [0; BIDS];
    bids[..RAISES.len()].copy_from_slice(&raises);
    bids[RAISES.len()..].copy_from_slice(&totals);
    // With `&` in place of `&&` there is no branch to mispredict.
    for (index, &bid) in bids.iter().enumerate() {
        let is_raise = raises.iter().fold(false, |found, &raise| found | (raise == bid));
        let repeated = (index >= RAISES.len()) & (is_raise | (bid == bids[index.max(1) - 1]));
        let is_open = (bid > last) & (bid <= ceiling) & !repeated;
        moves[1 + index] = is_open.then_some(bid as Action);
        bid_odds[index] = sight.holds(bid) * f32::from(is_open);
    }
    let last_holds = sight.holds(last);
    if last > 0 && (last_holds < 1.0 || moves[1].is_none()) {
        moves[0] = Some(CALL);
    }

    let (own_bid, lives) = (view.bidding.latest(view.seat) as i16, view.lives[view.seat]);
    let players = living.count();
    table.copy_from_slice(&[
        2.0 * last_holds - 1.0,
        f32::from(last == 0),
        ramp(last, 0, 60, 30.0),
        ramp(seen, -20, 80, 30.0),
        ramp(last - seen, -40, 30, 15.0),
        ramp(last - seen, -12, 12, 6.0),
        ramp(last - seen - 2, -4, 4, 3.0),
        ((sight.mean - f32::from(seen)) / 5.0).clamp(-3.0, 3.0),
        f32::from(visible.has(Card::DOUBLE)),
        f32::from(visible.has(Card::MAX_ZERO)),
        f32::from(visible.has(Card::MYSTERY)),
        f32::from(own_bid > 0),
        if own_bid > 0 { ramp(own_bid - seen, -20, 10, 10.0) } else { 0.0 },
        ramp(game.max_bid as i16 - last - 8, -8, 0, 8.0),
        f32::from(lives == 1),
        f32::from(lives == 2),
        f32::from(players == 2),
        f32::from(players == 3),
        f32::from(players == 4),
        f32::from(players == 5),
        ramp(players as i16 - 5, 0, 5, 3.0),
        4.0 / sight.unseen_count.max(4) as f32,
    ]);

    let earlier = std::iter::successors(Some(view.seat), |&seat| Some(living.before(seat)));
    let seats = std::iter::once(living.after(view.seat)).chain(earlier.take(players).skip(1));
    for (slot, seat) in opponents.chunks_exact_mut(per_opponent(habits)).zip(seats) {
        let (now, before) = slot.split_at_mut(PER_OPPONENT);
        describe_opponent(view, seat, seen, now);
        if let Some(habits) = habits {
            before.copy_from_slice(habits.of(seat));
        }
    }
}

#[inline]
fn describe_opponent(view: &View, seat: Seat, seen: i16, inputs: &mut [f32]) {
    let shared = view.shared_with(seat);
    inputs[0] = 1.0 / f32::from(view.lives[seat]);
    inputs[1] = ramp(seen - shared.total(), -20, 30, 10.0);
    let (bid, raised) = (view.bidding.latest(seat) as i16, view.bidding.raised_by(seat) as i16);
    if bid > 0 {
        // A bid less the total that both players see is the evidence about the viewer's card.
        let scale = if shared.has(Card::DOUBLE) { 2.0 } else { 1.0 };
        let evidence = f32::from(bid - shared.total()) / scale;
        inputs[2] = 1.0;
        inputs[3] = (evidence / 10.0).clamp(-2.5, 2.5);
        inputs[4] = (evidence / 4.0).clamp(-1.0, 2.0);
        inputs[5] = f32::from(bid - raised > 1);
        inputs[6] = ramp(bid - raised - 1, 0, 15, 6.0);
        inputs[7] = f32::from(raised == 0);
    }
}
