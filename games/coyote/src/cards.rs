//! Cards, decks, and how a table of cards is totalled.

use std::fmt;

use parlor::{Error, Result, Rng};

/// The number of kinds of card.
pub(super) const KINDS: usize = 15;
const NUMBERS: [i16; 11] = [-10, -5, 0, 1, 2, 3, 4, 5, 10, 15, 20];
const NAMES: [&str; KINDS] =
    ["-10", "-5", "0", "1", "2", "3", "4", "5", "10", "15", "20", "x2", "night", "max0", "?"];
const MAX_DECK: usize = 200;

/// A kind of card. It displays as its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    pub(super) const DOUBLE: Self = Self(11);
    pub(super) const NIGHT: Self = Self(12);
    pub(super) const MAX_ZERO: Self = Self(13);
    pub(super) const MYSTERY: Self = Self(14);

    /// The value of a number card, or `None` for a special one.
    #[inline]
    pub fn number(self) -> Option<i16> {
        NUMBERS.get(self.index()).copied()
    }

    #[inline]
    pub(super) fn of_index(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn parse(name: &str) -> Result<Self> {
        let index = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        index.map(Self::of_index).ok_or_else(|| Error::unknown("card", name, NAMES))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(NAMES[self.index()])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Cards in no order: the number of copies of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pile(pub [u8; KINDS]);

impl Pile {
    pub const STANDARD: Self = Self([1, 2, 3, 4, 4, 4, 4, 4, 3, 2, 1, 1, 1, 1, 1]);

    /// Reads `standard`, or card names joined by `+`.
    pub fn parse(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("standard") {
            return Ok(Self::STANDARD);
        }
        if text.split('+').count() > MAX_DECK {
            return Err(Error::usage(format!("a deck may hold at most {MAX_DECK} cards")));
        }
        let mut deck = Self::default();
        for name in text.split('+') {
            let card = Card::parse(name)?;
            if card.number().is_none() && deck.count(card) > 0 {
                return Err(Error::usage(format!("a deck may hold only one '{card}'")));
            }
            deck.add(card);
        }
        Ok(deck)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|&copies| usize::from(copies)).sum()
    }

    #[inline]
    pub fn count(&self, card: Card) -> u8 {
        self.0[card.index()]
    }

    #[inline]
    pub fn add(&mut self, card: Card) {
        self.0[card.index()] += 1;
    }

    #[inline]
    pub fn remove(&mut self, card: Card) {
        self.0[card.index()] -= 1;
    }

    #[inline]
    pub fn without(mut self, card: Card) -> Self {
        self.remove(card);
        self
    }

    /// The cards that are left when `part` is taken out.
    #[inline]
    pub fn less(&self, part: &Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] - part.0[kind]))
    }

    /// Each kind that is present, with its number of copies.
    #[inline]
    pub fn kinds(&self) -> impl Iterator<Item = (Card, u8)> + use<> {
        // A set of bits spares a branch for each kind, which the processor could not predict.
        let (counts, mut present) = (self.0, 0u16);
        for (kind, copies) in counts.into_iter().enumerate() {
            present |= u16::from(copies > 0) << kind;
        }
        std::iter::from_fn(move || {
            let kind = present.trailing_zeros() as usize;
            present &= present.wrapping_sub(1);
            Some((Card::of_index(kind), *counts.get(kind)?))
        })
    }

    /// A uniformly random card, which stays in the pile.
    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> Card {
        let position = rng.below(self.len());
        let (mut seen, mut kind) = (0, 0);
        for &copies in &self.0 {
            seen += usize::from(copies);
            kind += usize::from(seen <= position);
        }
        Card::of_index(kind)
    }
}

/// A running total of cards, to which more can be added in any order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    sum: i16,
    /// [`NO_NUMBER`] until a number card is counted.
    highest: i16,
    /// A bit for each kind of card.
    kinds: u16,
}

const NO_NUMBER: i16 = i16::MIN;

impl Tally {
    #[inline]
    pub fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut tally = Self { sum: 0, highest: NO_NUMBER, kinds: 0 };
        for card in cards {
            tally = tally.with(card);
        }
        tally
    }

    #[inline]
    pub fn with(self, card: Card) -> Self {
        let number = card.number();
        Self {
            sum: self.sum + number.unwrap_or(0),
            highest: self.highest.max(number.unwrap_or(NO_NUMBER)),
            kinds: self.kinds | 1 << card.0,
        }
    }

    #[inline]
    pub fn with_number(self, value: i16) -> Self {
        Self { sum: self.sum + value, highest: self.highest.max(value), ..self }
    }

    /// Whether this special card is among those counted.
    #[inline]
    pub fn has(&self, special: Card) -> bool {
        self.kinds & (1 << special.0) != 0
    }

    /// The total, with `?` as 0.
    #[inline]
    pub fn total(&self) -> i16 {
        let is_zeroed = self.has(Card::MAX_ZERO) && self.highest != NO_NUMBER;
        let zeroed = if is_zeroed { self.highest } else { 0 };
        (self.sum - zeroed) * if self.has(Card::DOUBLE) { 2 } else { 1 }
    }
}
