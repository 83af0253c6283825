//! How each player behaved in the earlier rounds, whose cards are all public.
//!
//! A bid's *stretch* is how far it lies above the total that the player could see.

use crate::cards::Card;
use crate::view::{Round, seen_by};
use crate::{MAX_PLAYERS, View};

/// Where the bands of stretch begin, for the standing bids that a player called or let pass.
const CALL_BANDS: [i16; 6] = [-6, -2, 1, 3, 5, 8];
/// Where the bands of stretch begin, for a player's own raises by more than 1.
const JUMP_BANDS: [i16; 4] = [i16::MIN, -7, -1, 4];
pub(super) const INPUTS: usize = 3 + CALL_BANDS.len() + JUMP_BANDS.len();

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    bids: f32,
    /// The sum of the raises above 1, each capped.
    jumped: f32,
    jumps: [f32; JUMP_BANDS.len()],
    calls: [f32; CALL_BANDS.len()],
    passes: [f32; CALL_BANDS.len()],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Habits {
    rounds_read: u16,
    counts: [Counts; MAX_PLAYERS],
    inputs: [[f32; INPUTS]; MAX_PLAYERS],
    /// Whether the next view may come from another game.
    is_in_doubt: bool,
    /// The view from which everything was read, if it was all read at once.
    source: Option<View>,
}

impl Habits {
    /// Forgets the game, unless the next view turns out to have the very same past. A search asks
    /// about many such views, and should not pay for reading the past each time.
    pub fn doubt(&mut self) {
        self.is_in_doubt = true;
    }

    /// Reads the rounds that have finished since the last call.
    #[inline]
    pub fn catch_up(&mut self, view: &View) {
        let finished = view.round - 1;
        let has_same_past = |source: &View| {
            (source.round, source.lives, &source.history) == (view.round, view.lives, &view.history)
        };
        let is_stale = std::mem::take(&mut self.is_in_doubt)
            && !self.source.as_ref().is_some_and(has_same_past);
        if self.rounds_read > 0 && (is_stale || finished < self.rounds_read) {
            *self = Self::default();
        }
        if finished > self.rounds_read {
            self.source = (self.rounds_read == 0).then(|| view.clone());
            let unread = usize::from(finished - self.rounds_read);
            view.history.newest_first().take(unread).for_each(|round| self.read(round));
            self.rounds_read = finished;
            for (seat, counts) in self.counts.iter().enumerate() {
                if view.lives[seat] > 0 {
                    self.inputs[seat] = counts.inputs();
                }
            }
        }
    }

    /// All zero for a player of whom nothing is known.
    #[inline]
    pub fn of(&self, seat: usize) -> &[f32; INPUTS] {
        &self.inputs[seat]
    }

    fn read(&mut self, round: &Round) {
        let mut sights = [None; MAX_PLAYERS];
        let mut stretch = |seat: usize, bid: u16| {
            let seen = *sights[seat].get_or_insert_with(|| seen_by(round.cards, seat));
            (bid as i16 - seen.total()) / if seen.has(Card::DOUBLE) { 2 } else { 1 }
        };
        let band = |bands: &[i16], stretch| bands.iter().rposition(|&start| start <= stretch);
        let mut standing = 0;
        for (seat, bid) in round.bidding.bids() {
            let counts = &mut self.counts[seat];
            counts.bids += 1.0;
            if let Some(band) = band(&CALL_BANDS, stretch(seat, standing)).filter(|_| standing > 0)
            {
                counts.passes[band] += 1.0;
            }
            if bid - standing > 1 {
                counts.jumped += f32::from((bid - standing - 1).min(12));
                counts.jumps[band(&JUMP_BANDS, stretch(seat, bid)).unwrap_or(0)] += 1.0;
            }
            standing = bid;
        }
        let caller = round.bidding.mover();
        self.counts[caller].calls[band(&CALL_BANDS, stretch(caller, standing)).unwrap_or(0)] += 1.0;
    }
}

impl Counts {
    /// Each rate is shrunk towards 0 while there are few observations.
    fn inputs(&self) -> [f32; INPUTS] {
        let jumps: f32 = self.jumps.iter().sum();
        let mut inputs = [0.0; INPUTS];
        let (general, bands) = inputs.split_at_mut(3);
        let (calling, jumping) = bands.split_at_mut(CALL_BANDS.len());
        general.copy_from_slice(&[
            self.bids / (self.bids + 8.0),
            if jumps == 0.0 { self.bids / (self.bids + 3.0) } else { -jumps / (self.bids + 1.0) },
            self.jumped / (4.0 * (jumps + 1.0)),
        ]);
        for (band, input) in calling.iter_mut().enumerate() {
            let (calls, passes) = (self.calls[band], self.passes[band]);
            *input = (calls - passes) / (calls + passes + 1.0);
        }
        for (input, count) in jumping.iter_mut().zip(self.jumps) {
            *input = 2.0 * count / (jumps + 2.0);
        }
        inputs
    }
}
