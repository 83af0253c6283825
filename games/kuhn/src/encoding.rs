//! Kuhn poker for networks.

use parlor::{Action, Encoder, Encoding, Features, Game, Seat};

use super::{BET, Kuhn, PASS, State, View};

/// Chips to a unit of reward.
const REWARD_UNIT: f32 = 2.0;

// Where each one-hot group of inputs starts.
const SEAT: usize = 0;
const CARD: usize = SEAT + 2;
const MOVES: usize = CARD + 3;
const INPUTS: usize = MOVES + 2 * 2;

/// The whole view: the seat, the card, and the moves so far.
struct WholeView;

impl Encoder<Kuhn> for WholeView {
    fn inputs(&self) -> usize {
        INPUTS
    }

    fn outputs(&self) -> usize {
        2
    }

    fn input_range(&self) -> (f32, f32) {
        (0.0, 1.0)
    }

    fn encode(
        &mut self,
        _: &Kuhn,
        view: &View,
        _: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        features[SEAT + view.seat()] = 1.0;
        features[CARD + view.card()] = 1.0;
        for (index, &action) in view.moves.iter().enumerate() {
            features[MOVES + 2 * index + usize::from(action)] = 1.0;
        }
        moves.copy_from_slice(&[Some(PASS), Some(BET)]);
    }
}

impl Features for Kuhn {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding { name: "cards", build: |_| Ok(Box::new(WholeView)) }]
    }

    fn hidden_inputs(&self) -> usize {
        3
    }

    fn encode_hidden(&self, state: &State, seat: Seat, features: &mut [f32]) {
        features[usize::from(state.cards[1 - seat])] = 1.0;
    }

    fn reward(&self, end: &State, seat: Seat) -> f32 {
        self.payoff(end, seat) as f32 / REWARD_UNIT
    }
}
