//! The finished rounds.

use std::sync::Arc;

use parlor::Seat;

use super::cards::{Card, Tally};
use super::view::{Bidding, Hands};

/// A finished round, all of which is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Round {
    pub cards: Hands,
    /// The card drawn for a `?`.
    pub drawn: Option<Card>,
    pub bidding: Bidding,
    pub total: i16,
    pub loser: Seat,
}

impl Round {
    /// Settles a round in which the seat to move has called.
    #[inline]
    pub fn settle(cards: Hands, drawn: Option<Card>, bidding: Bidding) -> Self {
        let total = Tally::of(cards.into_iter().flatten().chain(drawn)).total();
        let overbid = bidding.last() as i16 > total;
        let loser = if overbid { bidding.last_bidder() } else { bidding.mover() };
        Self { cards, drawn, bidding, total, loser }
    }

    /// The cards that go to the discards, in order.
    pub fn shown(&self) -> impl Iterator<Item = Card> + use<> {
        self.cards.into_iter().flatten().chain(self.drawn)
    }
}

/// The finished rounds, as a shared list, so that copying a view or a state copies none of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct History(Option<Arc<(Round, History)>>);

impl History {
    pub fn push(&mut self, round: Round) {
        self.0 = Some(Arc::new((round, std::mem::take(self))));
    }

    #[inline]
    pub fn latest(&self) -> Option<&Round> {
        self.0.as_deref().map(|node| &node.0)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Round> {
        self.unwind().map(|(round, _)| round)
    }

    /// Each round, the newest first, with the rounds before it.
    pub fn unwind(&self) -> impl Iterator<Item = (&Round, &History)> {
        let nodes = std::iter::successors(self.0.as_deref(), |node| node.1.0.as_deref());
        nodes.map(|(round, before)| (round, before))
    }

    /// How many rounds have been added to `earlier`, if this history goes on from it.
    #[inline]
    pub fn rounds_since(&self, earlier: &Self) -> Option<usize> {
        let histories = std::iter::once(self).chain(self.unwind().map(|(_, before)| before));
        histories.into_iter().position(|history| history == earlier)
    }
}
