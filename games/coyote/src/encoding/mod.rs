//! Coyote for networks: its encodings, and its rewards. An episode is one round.

mod classic;
mod compact;
mod dossier;
mod habits;
mod imitation;
mod sights;

use std::sync::Arc;

use parlor::{Action, Encoding, Features, Options, Result, Seat, Summary};

use super::agents::helper::Helper;
use super::cards::{KINDS, Tally};
use super::view::{Round, seen_by};
use super::{CALL, Coyote, State};

/// The critic's one-hot of the total less the last bid runs from -1 or less to this or more.
const ROOM_STEPS: usize = 9;

/// The imitation of a wide population, made by `configs/champion-opponents.toml`.
pub(super) static OPPONENTS: &[u8] = include_bytes!("../../models/coyote-opponents.safetensors");

impl Features for Coyote {
    const STATISTICS: &'static [(&'static str, Summary)] = &[
        ("bid_gap_squared", Summary::Mean),
        ("overbid_ratio", Summary::Mean),
        ("bid_spread", Summary::StandardDeviation),
        ("mean_bid", Summary::Mean),
        ("mean_true_total", Summary::Mean),
    ];

    const IMITATIONS: &'static [Encoding<Self>] = &[
        Encoding { name: "imitation", build: |game| Ok(Box::new(imitation::Imitation::new(game))) },
        Encoding {
            name: "imitation-all",
            build: |game| Ok(Box::new(imitation::Imitation::of_all_bids(game))),
        },
    ];

    fn general_imitation() -> Option<&'static [u8]> {
        Some(OPPONENTS)
    }

    fn encodings() -> &'static [Encoding<Self>] {
        &[
            Encoding { name: "compact", build: |_| Ok(Box::new(compact::Compact::plain())) },
            Encoding { name: "reader", build: |_| Ok(Box::new(compact::Compact::reading())) },
            Encoding { name: "classic", build: classic::build },
        ]
    }

    fn hidden_inputs(&self) -> usize {
        KINDS + 4 + ROOM_STEPS + 2
    }

    fn encode_hidden(&self, state: &State, seat: Seat, features: &mut [f32]) {
        let (own, rest) = features.split_at_mut(KINDS);
        if let Some(card) = state.cards[seat] {
            own[card.index()] = 1.0;
        }
        let last = state.bidding.last() as i16;
        let room = Tally::of(state.cards.into_iter().flatten()).total() - last;
        let next_sees = seen_by(state.cards, state.bidding.living.after(seat)).total() - last;
        rest[..4].copy_from_slice(&[
            ramp(room, -10, 40, 20.0),
            ramp(room, -5, 10, 5.0),
            ramp(next_sees, -20, 30, 15.0),
            ramp(next_sees, -8, 4, 4.0),
        ]);
        rest[4 + (room.clamp(-1, ROOM_STEPS as i16) + 1) as usize] = 1.0;
    }

    #[inline]
    fn ends_episode(&self, state: &State) -> bool {
        state.round > 1 && state.cards[state.bidding.living.first()].is_none()
    }

    fn is_out(&self, state: &State, seat: Seat) -> bool {
        state.lives[seat] == 0
    }

    #[inline]
    fn reward(&self, end: &State, seat: Seat) -> f32 {
        let round = finished(end);
        if round.loser == seat { -1.0 } else { 1.0 / (round.bidding.living.count() - 1) as f32 }
    }

    fn reward_terms(&self) -> &[(&str, f64)] {
        &[
            ("lost", -10.0),
            ("survived", 0.001),
            ("safe_bid", 1.0),
            ("overbid", -10.0),
            ("far_overbid", -100.0),
            ("far", 1.2),
        ]
    }

    fn shaped_reward(
        &self,
        end: &State,
        seat: Seat,
        action: Action,
        term: &dyn Fn(&str) -> f64,
    ) -> f64 {
        let round = finished(end);
        let (bid, total) = (f64::from(action), f64::from(round.total));
        let for_bid = match action {
            CALL => 0.0,
            _ if bid <= total => term("safe_bid"),
            // A quotient is exact where a bid is just `far` times the total. A product may not be.
            _ if total <= 0.0 || bid / total > term("far") => term("far_overbid"),
            _ => term("overbid") * (bid - total),
        };
        f64::from(
            for_bid as f32 + term(if round.loser == seat { "lost" } else { "survived" }) as f32,
        )
    }

    fn helper(&self, options: &mut Options) -> Result<Option<parlor::Helper<Self>>> {
        let (game, helper) = (self.clone(), Helper::from_options(options)?);
        Ok(Some(Arc::new(move |view, _, seed| helper.open(&game, view, seed).1.collect())))
    }

    fn observe(&self, end: &State, action: Action, mut record: impl FnMut(usize, f64)) {
        if action != CALL {
            let (bid, total) = (f64::from(action), f64::from(finished(end).total));
            record(0, (bid - total) * (bid - total));
            record(1, if total > 0.0 { (bid - total) / total } else { 0.0 });
            record(2, bid);
            record(3, bid);
            record(4, total);
        }
    }
}

#[inline]
fn finished(end: &State) -> &Round {
    end.history.latest().expect("an episode ends with a finished round")
}

/// `value`, clamped and scaled to the order of 1.
#[inline]
fn ramp(value: i16, low: i16, high: i16, scale: f32) -> f32 {
    f32::from(value.clamp(low, high)) * (1.0 / scale)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::after;

    #[test]
    fn rewards_follow_the_recipe() {
        let (game, end) = after("players=3", "@0 10 5 5 b22 !");
        assert!(game.ends_episode(&end));
        assert_eq!([0, 1].map(|seat| game.reward(&end, seat)), [-1.0, 0.5]);
        let shaped = |term: &dyn Fn(&str) -> f64| {
            let moves = [(0, 20), (0, 22), (0, 24), (0, 25), (0, CALL), (1, CALL)];
            moves.map(|(seat, action)| game.shaped_reward(&end, seat, action, term) as f32)
        };
        let place = |name: &str| game.reward_terms().iter().position(|it| it.0 == name).unwrap();
        let usual = shaped(&|name| game.reward_terms()[place(name)].1);
        assert_eq!(usual, [-9.0, -30.0, -50.0, -110.0, -10.0, 0.001]);
        let changed = shaped(&|name| [-1.0, 2.0, 4.0, -8.0, -64.0, 1.1][place(name)]);
        assert_eq!(changed, [3.0, -17.0, -65.0, -65.0, -1.0, 2.0]);
    }

    #[test]
    fn bid_statistics_follow_their_definitions() {
        for (script, expected) in [
            ("@0 5 5 b15 !", [25.0, 0.5, 15.0, 15.0, 10.0]),
            ("@0 -5 0 b15 !", [400.0, 0.0, 15.0, 15.0, -5.0]),
        ] {
            let (game, end) = after("players=2", script);
            let mut found = [f64::NAN; 5];
            game.observe(&end, 15, |index, value| found[index] = value);
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn every_encoding_offers_legal_moves() {
        for options in ["", "players=2,max_bid=3,deck=-5+1+x2+?", "players=10,max_bid=255"] {
            testing::check_encodings(&testing::open::<Coyote>(options));
        }
    }
}
