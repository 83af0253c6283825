//! Leduc poker for networks.

use parlor::{Action, Encoder, Encoding, Features, Game, Seat};

use super::betting::MAX_MOVES;
use super::rules::BOARD;
use super::{CALL, Leduc, State, View};

/// Chips to a unit of reward. Good play wins or loses about this much in a hand.
const REWARD_UNIT: f32 = 4.0;

// Where each group of inputs starts.
const SEAT: usize = 0;
const RANK: usize = SEAT + 2;
const BOARD_RANK: usize = RANK + 3;
const PAIRED: usize = BOARD_RANK + 3;
const FACES_RAISE: usize = PAIRED + 1;
const STAKE: usize = FACES_RAISE + 1;
const MOVES: usize = STAKE + 1;
const SUITS: usize = MOVES + 2 * MAX_MOVES * 2;

/// The seat, the ranks and every move. That is all that bears on the payoff, so suits are optional.
struct Inputs {
    has_suits: bool,
}

impl Encoder<Leduc> for Inputs {
    fn inputs(&self) -> usize {
        SUITS + if self.has_suits { 2 } else { 0 }
    }

    fn outputs(&self) -> usize {
        3
    }

    fn input_range(&self) -> (f32, f32) {
        (0.0, 3.25)
    }

    fn encode(
        &mut self,
        _: &Leduc,
        view: &View,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let betting = view.point.betting();
        features[SEAT + view.seat()] = 1.0;
        features[RANK + view.rank()] = 1.0;
        if let Some(rank) = view.board_rank() {
            features[BOARD_RANK + rank] = 1.0;
            features[PAIRED] = f32::from(rank == view.rank());
        }
        features[FACES_RAISE] = f32::from(betting.owed() > 0);
        features[STAKE] = f32::from(betting.stakes[view.seat()]) / REWARD_UNIT;
        for round in 0..2 {
            for (index, action) in betting.moves(round).into_iter().enumerate() {
                features[MOVES + 2 * (round * MAX_MOVES + index) + usize::from(action - CALL)] =
                    1.0;
            }
        }
        if self.has_suits {
            features[SUITS] = f32::from(view.card % 2);
            features[SUITS + 1] = f32::from(view.board().is_some_and(|card| card % 2 == 1));
        }
        legal.iter().for_each(|&action| moves[usize::from(action)] = Some(action));
    }
}

impl Features for Leduc {
    fn encodings() -> &'static [Encoding<Self>] {
        &[
            Encoding { name: "ranks", build: |_| Ok(Box::new(Inputs { has_suits: false })) },
            Encoding { name: "cards", build: |_| Ok(Box::new(Inputs { has_suits: true })) },
        ]
    }

    fn hidden_inputs(&self) -> usize {
        4
    }

    /// The other seat's rank, and whether it pairs the board.
    fn encode_hidden(&self, state: &State, seat: Seat, features: &mut [f32]) {
        let rank = state.cards[1 - seat] / 2;
        features[usize::from(rank)] = 1.0;
        features[3] = f32::from(rank == state.cards[BOARD] / 2);
    }

    fn reward(&self, end: &State, seat: Seat) -> f32 {
        self.payoff(end, seat) as f32 / REWARD_UNIT
    }
}
