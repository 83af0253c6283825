//! What tree search is told about dominoes.

use super::rarity;
use crate::base::rng::Rng;
use crate::game::Action;
use crate::games::dominoes::{Dominoes, State, View};
use crate::games::dominoes::{belief::Belief, rules::distinct_lays, table::DRAW};
use crate::search::Guide;

/// Guesses hands that explain the opponent's draws, and plays them out as `rarity` would.
#[derive(Clone, Debug, Default)]
pub(super) struct ReadsDraws {
    belief: Belief,
}

impl Guide<Dominoes> for ReadsDraws {
    const SIMULATIONS: u32 = 1000;
    const EXPAND_AFTER: u32 = 30;

    fn begin(&mut self, _: &Dominoes, root: &View, _: &mut Rng) {
        self.belief = Belief::likely(root);
    }

    fn sample(&mut self, _: &Dominoes, root: &View, rng: &mut Rng) -> State {
        root.against(self.belief.sample(rng))
    }

    fn candidates(&mut self, _: &Dominoes, view: &View, moves: &mut Vec<Action>) {
        moves.extend(distinct_lays(view.hand, view.table.ends).chain([DRAW]));
    }

    fn rollout_move(
        &mut self,
        _: &Dominoes,
        view: &View,
        _: &mut Vec<Action>,
        _: &mut Rng,
    ) -> Action {
        rarity::choose(view)
    }
}
