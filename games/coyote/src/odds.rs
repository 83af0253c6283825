//! The exact distribution of the total, for a player who sees some of the cards.

use arrayvec::ArrayVec;
use parlor::Rng;

use super::cards::{Card, KINDS, Pile, Tally};

/// The possible totals, with whole-number weights, so that ties compare exactly.
#[derive(Clone, Debug)]
pub(super) struct Odds {
    totals: ArrayVec<i32, { KINDS * KINDS }>,
    weights: ArrayVec<i32, { KINDS * KINDS }>,
    whole: i32,
}

impl Odds {
    /// For a player who sees `visible`, and holds one of the two or more `unseen` cards.
    #[inline]
    pub fn new(visible: Tally, unseen: &Pile) -> Self {
        Self::leaning(visible, unseen, |_| 1)
    }

    /// The same for a player who gives each card that it may hold a `weight`, from 1 to 1,000.
    #[inline]
    pub fn leaning(visible: Tally, unseen: &Pile, weight: impl Fn(Card) -> i32) -> Self {
        let mut odds = Self::empty();
        let left = unseen.len() as i32 - 1;
        for (own, copies) in unseen.kinds() {
            let (table, ways) = (visible.with(own), i32::from(copies) * weight(own));
            match table.has(Card::MYSTERY) {
                true => odds.add_draws(table, &unseen.without(own), ways),
                false => odds.add(table.total(), ways * left),
            }
        }
        odds
    }

    /// For a table whose cards are all known, so that only the draw for a `?` is open.
    pub fn of_table(table: Tally, pile: &Pile) -> Self {
        let mut odds = Self::empty();
        match table.has(Card::MYSTERY) {
            true => odds.add_draws(table, pile, 1),
            false => odds.add(table.total(), pile.len() as i32),
        }
        odds
    }

    fn empty() -> Self {
        Self { totals: ArrayVec::new(), weights: ArrayVec::new(), whole: 0 }
    }

    #[inline(always)]
    fn add(&mut self, total: i16, weight: i32) {
        self.totals.push(total.into());
        self.weights.push(weight);
        self.whole += weight;
    }

    /// Adds a total for each card that the `?` on the `table` may draw.
    #[inline(always)]
    fn add_draws(&mut self, table: Tally, pile: &Pile, ways: i32) {
        for (drawn, copies) in pile.kinds() {
            self.add(table.with(drawn).total(), ways * i32::from(copies));
        }
    }

    /// The weight of the totals that reach `bid`.
    #[inline]
    fn weight_from(&self, bid: u16) -> i32 {
        let reaching = |(&total, &weight)| if total >= i32::from(bid) { weight } else { 0 };
        self.totals.iter().zip(&self.weights).map(reaching).sum()
    }

    /// P(total >= bid): the chance that the bid would survive a call.
    #[inline]
    pub fn holds(&self, bid: u16) -> f32 {
        self.weight_from(bid) as f32 / self.whole as f32
    }

    /// [`Odds::holds`] for every bid from 0 to the highest total.
    pub fn all_hold(&self) -> Vec<f32> {
        // Floats hold these whole numbers exactly, unless a player leans.
        let mut weights = vec![0.0; (self.highest() + 1).max(0) as usize];
        for (total, weight) in self.outcomes().filter(|&(total, _)| total >= 0) {
            weights[total as usize] += weight as f32;
        }
        let mut reaching = 0.0;
        for weight in weights.iter_mut().rev() {
            reaching += *weight;
            *weight = reaching;
        }
        weights.iter_mut().for_each(|weight| *weight /= self.whole as f32);
        weights
    }

    /// Whether P(total >= bid) < P(total <= bid).
    #[inline]
    pub fn doubts(&self, bid: u16) -> bool {
        // Both sides hold the totals that equal the bid, so only the others need be weighed.
        let mut lead = 0;
        for (total, weight) in self.outcomes() {
            lead += weight * (total - i32::from(bid)).signum();
        }
        lead < 0
    }

    /// The lowest bid that [`Odds::doubts`].
    pub fn first_doubt(&self) -> u16 {
        let (mut low, mut high) = (1, self.highest().max(0) as u16 + 1);
        while low < high {
            let middle = (low + high) / 2;
            if self.doubts(middle) { high = middle } else { low = middle + 1 }
        }
        low
    }

    /// The highest bid that holds with at least this positive `chance`, or 0.
    pub fn safe_bid(&self, chance: f32) -> u16 {
        let (mut low, mut high) = (0, self.highest().max(0) as u16);
        while low < high {
            let middle = (low + high).div_ceil(2);
            if self.holds(middle) >= chance { low = middle } else { high = middle - 1 }
        }
        low
    }

    #[inline]
    pub fn highest(&self) -> i32 {
        self.totals.iter().copied().max().unwrap_or(0)
    }

    #[inline]
    pub fn mean(&self) -> f32 {
        let weighted = |(total, weight): (i32, i32)| i64::from(total) * i64::from(weight);
        self.outcomes().map(weighted).sum::<i64>() as f32 / self.whole as f32
    }

    /// Each total with its weight. A total may come more than once.
    pub fn outcomes(&self) -> impl Iterator<Item = (i32, i32)> {
        self.totals.iter().copied().zip(self.weights.iter().copied())
    }

    pub fn sample(&self, rng: &mut Rng) -> i32 {
        self.totals[rng.weighted(&self.weights)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::cards;

    #[test]
    fn odds_match_dealing_every_pair_of_cards() {
        let unseen = cards("-5 0 2 2 10 x2 max0");
        for (visible, more) in [("3 15", "?"), ("3 ?", "night")] {
            let unseen = [unseen.clone(), cards(more)].concat();
            let mut totals = Vec::new();
            for (i, &own) in unseen.iter().enumerate() {
                for (_, &next) in unseen.iter().enumerate().filter(|&(j, _)| j != i) {
                    let table = [cards(visible), vec![own]].concat();
                    let drawn = table.contains(&Card::MYSTERY).then_some(next);
                    totals.push(Tally::of(table.into_iter().chain(drawn)).total());
                }
            }
            let mut pile = Pile::default();
            unseen.iter().for_each(|&card| pile.add(card));
            let odds = Odds::new(Tally::of(cards(visible)), &pile);
            for bid in 1..60 {
                let at_least = totals.iter().filter(|&&total| total >= bid).count();
                let at_most = totals.iter().filter(|&&total| total <= bid).count();
                assert_eq!(odds.holds(bid as u16), at_least as f32 / totals.len() as f32);
                assert_eq!(
                    *odds.all_hold().get(bid as usize).unwrap_or(&0.0),
                    odds.holds(bid as u16)
                );
                assert_eq!(bid as u16 >= odds.first_doubt(), at_least < at_most);
            }
        }
    }
}
