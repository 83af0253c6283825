//! What a Coyote player sees: the others' cards, the bids, and the rounds so far.

use super::cards::{Card, Pile, Tally};
pub(super) use super::history::{History, Round};
use parlor::Seat;

use super::odds::Odds;
use super::{Coyote, MAX_PLAYERS};

/// A card for each seat, or `None` where there is none to see.
pub(super) type Hands = [Option<Card>; MAX_PLAYERS];

/// The tally of all `cards` but the one that `seat` holds.
#[inline]
pub(super) fn seen_by(mut cards: Hands, seat: Seat) -> Tally {
    cards[seat] = None;
    Tally::of(cards.into_iter().flatten())
}

/// One seat's knowledge of a game of Coyote.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) seat: Seat,
    /// Counted from 1.
    pub(super) round: u16,
    pub(super) lives: [u8; MAX_PLAYERS],
    pub(super) cards: Hands,
    pub(super) discards: Pile,
    pub(super) bidding: Bidding,
    pub(super) history: History,
}

impl View {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The lives that `seat` has left.
    pub fn lives(&self, seat: Seat) -> usize {
        self.lives.get(seat).map_or(0, |&lives| usize::from(lives))
    }

    /// The card that `seat` holds, or `None` for the viewer and for players who are out.
    pub fn card(&self, seat: Seat) -> Option<Card> {
        self.cards.get(seat).copied().flatten()
    }

    /// This round's bids in order, each with its bidder.
    pub fn bids(&self) -> impl Iterator<Item = (Seat, u16)> + use<> {
        self.bidding.bids()
    }

    /// The bid to beat, or 0 before the opening bid.
    #[inline]
    pub fn last_bid(&self) -> u16 {
        self.bidding.last()
    }

    /// The total of the cards in sight, with special cards applied and `?` as 0.
    pub fn visible_total(&self) -> i16 {
        self.visible().total()
    }

    #[inline]
    pub(super) fn visible(&self) -> Tally {
        Tally::of(self.cards.iter().flatten().copied())
    }

    /// The cards that both the viewer and `other` see.
    #[inline]
    pub(super) fn shared_with(&self, other: Seat) -> Tally {
        seen_by(self.cards, other)
    }

    /// The distribution of the total, with every unseen card as likely as any other.
    #[inline]
    pub(super) fn odds(&self, game: &Coyote) -> Odds {
        Odds::new(self.visible(), &self.unseen(game))
    }

    /// The deck, less the discards, less the cards in sight.
    #[inline]
    pub(super) fn unseen(&self, game: &Coyote) -> Pile {
        self.cards
            .iter()
            .flatten()
            .fold(game.deck.less(&self.discards), |pile, &card| pile.without(card))
    }
}

/// The players who are still in, as a set of seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Living(u16);

impl Living {
    #[inline]
    pub fn of(lives: &[u8; MAX_PLAYERS]) -> Self {
        Self(lives.iter().rev().fold(0, |seats, &lives| seats << 1 | u16::from(lives > 0)))
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat & 1 == 1
    }

    #[inline]
    pub fn first(self) -> Seat {
        self.0.trailing_zeros() as Seat
    }

    /// The next living seat, round the table.
    #[inline]
    pub fn after(self, seat: Seat) -> Seat {
        let later = self.0 & (!1 << seat);
        Self(if later == 0 { self.0 } else { later }).first()
    }

    /// The previous living seat, round the table.
    #[inline]
    pub fn before(self, seat: Seat) -> Seat {
        let earlier = self.0 & ((1 << seat) - 1);
        (if earlier == 0 { self.0 } else { earlier }).ilog2() as Seat
    }

    /// The other living seats, in the order in which they follow `seat`, which is living.
    #[inline]
    pub fn others(self, seat: Seat) -> impl Iterator<Item = Seat> {
        std::iter::successors(Some(self.after(seat)), move |&other| Some(self.after(other)))
            .take(self.count() - 1)
    }
}

/// The bids of one round. They only rise and go round the table, so a set of amounts holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bidding {
    amounts: [u64; 4],
    /// Each seat's latest bid, or 0.
    latest: [u8; MAX_PLAYERS],
    last: u8,
    opener: u8,
    mover: u8,
    pub living: Living,
}

impl Bidding {
    pub fn new(opener: Seat, living: Living) -> Self {
        let opener = opener as u8;
        Self { amounts: [0; 4], latest: [0; MAX_PLAYERS], last: 0, opener, mover: opener, living }
    }

    /// The seat to move bids `amount`, which is above the last bid and at most 255.
    #[inline]
    pub fn raise(&mut self, amount: u16) {
        self.amounts[usize::from(amount / 64)] |= 1 << (amount % 64);
        self.last = amount as u8;
        self.latest[self.mover()] = self.last;
        self.mover = self.living.after(self.mover()) as u8;
    }

    #[inline]
    pub fn last(&self) -> u16 {
        self.last.into()
    }

    #[inline]
    pub fn latest(&self, seat: Seat) -> u16 {
        self.latest[seat].into()
    }

    /// The bid that `seat` raised with its latest one, or 0. `seat` is not the one to move.
    #[inline]
    pub fn raised_by(&self, seat: Seat) -> u16 {
        if self.latest(seat) == 0 { 0 } else { self.latest(self.living.before(seat)) }
    }

    pub fn opener(&self) -> Seat {
        self.opener.into()
    }

    /// The seat to move or, once the round is over, the caller.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover.into()
    }

    #[inline]
    pub fn last_bidder(&self) -> Seat {
        self.living.before(self.mover())
    }

    #[inline]
    pub fn bids(&self) -> impl Iterator<Item = (Seat, u16)> + use<> {
        let (mut amounts, mut word, mut seat, living) =
            (self.amounts, 0, self.opener(), self.living);
        std::iter::from_fn(move || {
            while *amounts.get(word)? == 0 {
                word += 1;
            }
            let bid = (seat, word as u16 * 64 + amounts[word].trailing_zeros() as u16);
            amounts[word] &= amounts[word] - 1;
            seat = living.after(seat);
            Some(bid)
        })
    }
}
