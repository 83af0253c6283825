//! Tallies of how a player has bid and called, for predicting its next move.
//!
//! Tallies add up, so one dossier can also hold a whole table's. The inputs that it gives are about
//! the decision at hand: what the player did when things stood as they do now.

use parlor::Action;

use crate::CALL;
use crate::aims::{self, Outlook};

/// How near the bidding is to its end: not yet opened, far, nearing, and close.
pub(super) const ZONES: usize = 4;
/// How much the bids in all zones count beside those in the zone at hand.
const OTHER_ZONES: f32 = 0.12;
/// Where the bands begin, for the size of a raise and for a jump's distance from the median total.
const RAISE_BANDS: [i16; 6] = [1, 2, 3, 4, 6, 9];
const LANDING_BANDS: [i16; 8] = [i16::MIN, -18, -12, -8, -5, -2, 0, 2];
const BANDS: usize = RAISE_BANDS.len() + LANDING_BANDS.len();
/// A player may judge a bid by the total in sight, by the mean total, or by its odds.
const SCALES: usize = 3;
const STEPS: usize = 25;
const CALL_INPUTS: usize = 5;
pub(super) const INPUTS: usize = 1 + BANDS + SCALES * CALL_INPUTS;

#[inline]
pub(super) fn zone(outlook: &Outlook) -> usize {
    match outlook.median - outlook.last {
        _ if outlook.last == 0 => 0,
        10.. => 1,
        4.. => 2,
        _ => 3,
    }
}

/// How doubtful the standing bid is, on each scale.
#[inline]
pub(super) fn doubts(outlook: &Outlook) -> [usize; SCALES] {
    let Outlook { last, seen, mean, odds, .. } = *outlook;
    let top = STEPS as i16 - 1;
    let by_odds = ((1.0 - odds.holds(last as u16)) * f32::from(top) + 0.5) as i16;
    [last - seen + 10, last - mean as i16 + 13, by_odds].map(|step| step.clamp(0, top) as usize)
}

/// A player's bids in one zone.
#[derive(Clone)]
struct Bids {
    count: f32,
    bands: [f32; BANDS],
    /// For each aim, how often it would have raised by more than 1, and how often the player did so.
    chances: [f32; aims::COUNT],
    hits: [f32; aims::COUNT],
}

impl Default for Bids {
    fn default() -> Self {
        let none = [0.0; aims::COUNT];
        Self { count: 0.0, bands: [0.0; BANDS], chances: none, hits: none }
    }
}

/// How often a player called, and let pass, the bids at each step of one scale of doubt.
#[derive(Clone, Default)]
struct Verdicts {
    calls: [f32; STEPS],
    passes: [f32; STEPS],
    /// The inputs for each step that has been asked about since the last move.
    described: [Option<[f32; CALL_INPUTS]>; STEPS],
}

#[derive(Clone, Default)]
pub(super) struct Dossier {
    /// By zone, and then for all zones together.
    bids: [Bids; ZONES + 1],
    verdicts: [Verdicts; SCALES],
}

impl Dossier {
    /// The tallies of one move.
    pub fn note(dossiers: &mut [&mut Self], outlook: &Outlook, action: Action) {
        if outlook.last > 0 {
            for (scale, step) in doubts(outlook).into_iter().enumerate() {
                for Verdicts { calls, passes, described } in
                    dossiers.iter_mut().map(|it| &mut it.verdicts[scale])
                {
                    (if action == CALL { calls } else { passes })[step] += 1.0;
                    described.fill(None);
                }
            }
        }
        if action == CALL {
            return;
        }
        let (bid, last) = (action as i16, outlook.last);
        let aimed = aims::ALL.map(|aim| aim.bid(outlook));
        let band = |starts: &[i16], value| starts.iter().rposition(|&start| start <= value);
        let raise = band(&RAISE_BANDS, bid - last);
        let landing = band(&LANDING_BANDS, bid - outlook.median).filter(|_| bid > last + 1);
        for dossier in dossiers {
            for zone in [zone(outlook), ZONES] {
                let bids = &mut dossier.bids[zone];
                bids.count += 1.0;
                for band in raise.into_iter().chain(landing.map(|band| RAISE_BANDS.len() + band)) {
                    bids.bands[band] += 1.0;
                }
                for (index, &aimed) in aimed.iter().enumerate() {
                    bids.chances[index] += f32::from(aimed > last + 1);
                    bids.hits[index] += f32::from((aimed > last + 1) & (aimed == bid));
                }
            }
        }
    }

    /// For each aim, the share of its chances in `zone` that were taken, shrunk while they are few.
    pub fn hit_rates(&self, zone: usize) -> [f32; aims::COUNT] {
        let (here, all) = (&self.bids[zone], &self.bids[ZONES]);
        std::array::from_fn(|aim| {
            (here.hits[aim] + OTHER_ZONES * all.hits[aim])
                / (here.chances[aim] + OTHER_ZONES * all.chances[aim] + 1.0)
        })
    }

    #[inline]
    pub fn describe(&mut self, zone: usize, doubts: [usize; SCALES], inputs: &mut [f32]) {
        let (here, all) = (&self.bids[zone], &self.bids[ZONES]);
        let count = here.count + OTHER_ZONES * all.count;
        inputs[0] = 2.0 * count / (count + 3.0);
        let (bands, calling) = inputs[1..].split_at_mut(BANDS);
        for (band, input) in bands.iter_mut().enumerate() {
            *input = 2.0 * (here.bands[band] + OTHER_ZONES * all.bands[band]) / (count + 0.5);
        }
        // At an opening there is no bid to doubt.
        if zone > 0 {
            let scales = self.verdicts.iter_mut().zip(doubts);
            for ((verdicts, step), inputs) in scales.zip(calling.as_chunks_mut().0) {
                *inputs = verdicts.described[step].unwrap_or_else(|| verdicts.describe(step));
                verdicts.described[step] = Some(*inputs);
            }
        }
    }
}

impl Verdicts {
    /// What speaks for and against a call at `step`, and how well a threshold explains the calls.
    #[inline]
    fn describe(&self, step: usize) -> [f32; CALL_INPUTS] {
        let Self { calls, passes, .. } = self;
        let sum = |counts: &[f32]| counts.iter().sum::<f32>();
        let (easier_calls, harder_passes) = (sum(&calls[..=step]), sum(&passes[step..]));
        let near = step.saturating_sub(1)..(step + 2).min(STEPS);
        let near_calls = sum(&calls[near.clone()]) + calls[step];
        let near_passes = sum(&passes[near]) + passes[step];

        // A threshold errs on the calls below it, and on the passes from it on.
        let mut errors = sum(passes);
        let (mut fewest, mut lowest, mut highest) = (errors, 0, 0);
        for threshold in 1..=STEPS {
            errors += calls[threshold - 1] - passes[threshold - 1];
            if errors < fewest {
                (fewest, lowest) = (errors, threshold);
            }
            if errors == fewest {
                highest = threshold;
            }
        }
        let all_calls = sum(calls);
        let excess = step as f32 + 0.5 - (lowest + highest) as f32 / 2.0;
        let fit = (all_calls - fewest) / (all_calls + 1.0);
        [
            2.0 * easier_calls / (easier_calls + 1.5),
            2.0 * harder_passes / (harder_passes + 3.0),
            1.5 * (near_calls - near_passes) / (near_calls + near_passes + 2.0),
            fit * excess.clamp(-4.0, 4.0) / 2.0,
            2.0 * fit * fit,
        ]
    }
}
