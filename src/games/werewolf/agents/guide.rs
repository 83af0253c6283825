//! How `ismcts` imagines that the game goes on.

use super::logic;
use crate::base::rng::Rng;
use crate::game::{Action, Game};
use crate::games::werewolf::knowledge::Models;
use crate::games::werewolf::{View, Werewolf};
use crate::search::Guide;

/// The chance that an imagined player moves at random.
const SLIP: f64 = 0.05;

/// Everyone plays much as `logic` does. Random players would not listen, so no speech would matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Logical;

impl Guide<Werewolf> for Logical {
    const SIMULATIONS: u32 = 500;
    const EXPAND_AFTER: u32 = 50;

    fn rollout_move(
        &mut self,
        game: &Werewolf,
        view: &View,
        scratch: &mut Vec<Action>,
        rng: &mut Rng,
    ) -> Action {
        if rng.chance(SLIP) {
            game.legal_actions(view, scratch);
            return rng.choose(scratch);
        }
        logic::play(view, &Models::believed(game, view), rng)
    }
}
