//! Rules of thumb for how much to bid, such as "3 below the total in sight".
//!
//! The `imitation` encoding numbers these, so the list may never change.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::View;
use super::cards::Tally;
use super::odds::Odds;

/// Shares and chances are counted in twentieths.
const TWENTIETH: f32 = 0.05;

/// The figures that a player may work from.
pub(super) struct Outlook<'a> {
    pub odds: &'a Odds,
    pub last: i16,
    pub seen: i16,
    pub mean: f32,
    pub median: i16,
    visible: Tally,
    /// The total that both this player and the next one see.
    shared: i16,
}

impl<'a> Outlook<'a> {
    #[inline]
    pub fn new(view: &View, odds: &'a Odds) -> Self {
        Self::knowing(view, odds, odds.mean(), odds.safe_bid(0.5) as i16)
    }

    /// For a caller that has the `mean` and `median` of the odds at hand.
    #[inline]
    pub fn knowing(view: &View, odds: &'a Odds, mean: f32, median: i16) -> Self {
        let visible = view.visible();
        Self {
            odds,
            last: view.last_bid() as i16,
            seen: visible.total(),
            mean,
            median,
            visible,
            shared: view.shared_with(view.bidding.living.after(view.seat)).total(),
        }
    }
}

/// A family of rules, each of which takes one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    /// So much above the total in sight.
    Seen,
    /// The total if its own card had this value.
    OwnCard,
    /// So much above the mean total, rounded down or to the nearest.
    MeanDown,
    MeanRounded,
    Median,
    /// So much above what both it and the next player see.
    Shared,
    /// So much above the last bid.
    Last,
    /// This share of the way from the last bid to the mean total.
    ShareOfGap,
    ShareOfMean,
    ShareOfSeen,
    /// The highest bid that holds with this chance.
    Safe,
}

pub(super) const FAMILIES: [(Anchor, RangeInclusive<i16>); 11] = [
    (Anchor::Seen, -30..=15),
    (Anchor::OwnCard, -20..=15),
    (Anchor::MeanDown, -16..=6),
    (Anchor::MeanRounded, -16..=6),
    (Anchor::Median, -16..=6),
    (Anchor::Shared, -8..=12),
    (Anchor::Last, 2..=12),
    (Anchor::ShareOfGap, 2..=19),
    (Anchor::ShareOfMean, 4..=19),
    (Anchor::ShareOfSeen, 4..=19),
    (Anchor::Safe, 6..=20),
];

/// The number of rules in all the families.
pub(super) const COUNT: usize = 248;

pub(super) static ALL: LazyLock<[Aim; COUNT]> = LazyLock::new(|| {
    let family = |(anchor, range): (Anchor, RangeInclusive<i16>)| {
        range.map(move |amount| Aim { anchor, amount })
    };
    let aims: Vec<_> = FAMILIES.into_iter().flat_map(family).collect();
    aims.try_into().expect("COUNT is the number of rules")
});

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    pub anchor: Anchor,
    pub amount: i16,
}

impl Aim {
    /// The bid that the rule gives, which need not be legal.
    #[inline]
    pub fn bid(self, outlook: &Outlook) -> i16 {
        let Outlook { odds, last, seen, mean, median, visible, shared } = *outlook;
        let (amount, share) = (self.amount, f32::from(self.amount) * TWENTIETH);
        match self.anchor {
            Anchor::Seen => seen + amount,
            Anchor::OwnCard => visible.with_number(amount).total(),
            Anchor::MeanDown => mean as i16 + amount,
            Anchor::MeanRounded => (mean + 0.5) as i16 + amount,
            Anchor::Median => median + amount,
            Anchor::Shared => shared + amount,
            Anchor::Last => last + amount,
            Anchor::ShareOfGap => last + (share * (mean - f32::from(last))) as i16,
            Anchor::ShareOfMean => (share * mean) as i16,
            Anchor::ShareOfSeen => (share * f32::from(seen)) as i16,
            Anchor::Safe => odds.safe_bid(share.min(1.0)) as i16,
        }
    }
}
