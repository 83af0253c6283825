//! What tree search needs to know about Coyote.

use super::super::rules::State;
use super::super::{CALL, Coyote, View};
use crate::base::rng::Rng;
use crate::game::{Action, Seat};
use crate::nn::Trainable;
use crate::search::Guide;

/// What the searcher's own card may add to the visible total, for the bids that it tries.
const OWN_VALUES: [i16; 6] = [-10, -5, -2, 0, 2, 4];

/// Searches to the end of the round, among players who raise by 1 and call near the usual total.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OneRound;

impl Guide<Coyote> for OneRound {
    const SIMULATIONS: u32 = 300;
    const EXPLORATION: f64 = 1.0;
    const EXPAND_AFTER: u32 = 20;

    fn candidates(&mut self, game: &Coyote, view: &View, moves: &mut Vec<Action>) {
        let (last, visible) = (view.last_bid() as i16, view.visible());
        let jumps = OWN_VALUES.map(|value| visible.with_number(value).total());
        let bids = std::iter::once(last + 1).chain(jumps.into_iter().filter(|&bid| bid > last + 1));
        moves.extend((last > 0).then_some(CALL));
        moves.extend(bids.filter(|&bid| bid <= game.max_bid as i16).map(|bid| bid as Action));
        moves.dedup();
    }

    fn rollout_move(
        &mut self,
        game: &Coyote,
        view: &View,
        _: &mut Vec<Action>,
        rng: &mut Rng,
    ) -> Action {
        let (last, guess) = (view.last_bid(), view.visible().with_number(2 + rng.below(4) as i16));
        if last > 0 && (last == game.max_bid || last as i16 > guess.total()) {
            CALL
        } else {
            last + 1
        }
    }

    fn early_value(&self, game: &Coyote, _: &View, state: &State, seat: Seat) -> Option<f64> {
        game.ends_episode(state).then(|| game.reward(state, seat).into())
    }
}
