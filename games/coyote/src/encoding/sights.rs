//! What follows from the cards that a player sees, whatever has been bid.
//!
//! Rollouts and searches meet the same cards again and again, so an encoder remembers these.

use crate::cards::{Card, KINDS, Pile, Tally};
use crate::odds::Odds;
use crate::{Coyote, View};

/// A search of ten players meets about half as many in a round.
const MOST_KEPT: usize = 256;

pub(super) struct Sight {
    pub visible: Tally,
    pub odds: Odds,
    pub mean: f32,
    /// The highest bid that holds at least half the time, or 0.
    pub median: i16,
    pub highest: i16,
    pub unseen_count: usize,
    /// Each kind's share of the unseen cards, times 4.
    pub unseen_shares: [f32; KINDS],
    /// [`Odds::holds`] for every bid from 0 to the highest total.
    chances: Vec<f32>,
}

impl Sight {
    fn new(game: &Coyote, view: &View) -> Self {
        let (visible, unseen) = (view.visible(), view.unseen(game));
        let odds = Odds::new(visible, &unseen);
        let (chances, per_copy) = (odds.all_hold(), 4.0 / unseen.len() as f32);
        Self {
            visible,
            mean: odds.mean(),
            median: chances.partition_point(|&chance| chance >= 0.5).saturating_sub(1) as i16,
            highest: odds.highest() as i16,
            unseen_count: unseen.len(),
            unseen_shares: unseen.0.map(|copies| f32::from(copies) * per_copy),
            chances,
            odds,
        }
    }

    /// The chance that the total reaches `bid`, or 0 for a negative one, which nobody can make.
    #[inline]
    pub fn holds(&self, bid: i16) -> f32 {
        self.chances.get(bid as usize).copied().unwrap_or(0.0)
    }
}

/// The sights of one round.
#[derive(Default)]
pub(super) struct Sights {
    discards: Pile,
    /// The cards in each sight, a byte to a seat.
    cards: Vec<u128>,
    sights: Vec<Sight>,
}

impl Sights {
    #[inline]
    pub fn of(&mut self, game: &Coyote, view: &View) -> &Sight {
        if self.discards != view.discards || self.cards.len() == MOST_KEPT {
            self.discards = view.discards;
            self.cards.clear();
            self.sights.clear();
        }
        let number = |card: &Option<Card>| card.map_or(KINDS, Card::index) as u128;
        let cards = view.cards.iter().fold(0, |all, card| all << 8 | number(card));
        let place = self.cards.iter().position(|&known| known == cards).unwrap_or_else(|| {
            self.cards.push(cards);
            self.sights.push(Sight::new(game, view));
            self.sights.len() - 1
        });
        &self.sights[place]
    }
}
