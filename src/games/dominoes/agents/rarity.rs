//! The baseline.

use crate::agent::{Agent, Forfeit, Policy};
use crate::base::rng::Rng;
use crate::game::Action;
use crate::games::dominoes::table::{DRAW, LEFT, RIGHT, lay};
use crate::games::dominoes::tiles::{Tile, Tiles};
use crate::games::dominoes::{Dominoes, View};

#[derive(Clone, Copy, Debug)]
pub(super) struct Rarity;

/// How often the numbers of `tile` appear in the hand and the snake.
pub(in crate::games::dominoes) fn score(view: &View, tile: Tile) -> usize {
    let seen = view.hand | view.table.laid;
    tile.numbers().iter().map(|&number| seen.count(number)).sum()
}

/// Lays the best playable tile, the larger on a tie and on the right if it fits there, or draws.
pub(super) fn choose(view: &View) -> Action {
    let playable = view.hand & Tiles::fitting(view.table.ends);
    match playable.iter().max_by_key(|&tile| (score(view, tile), tile)) {
        Some(tile) if tile.numbers().contains(&view.table.ends[RIGHT]) => lay(tile, RIGHT),
        Some(tile) => lay(tile, LEFT),
        None => DRAW,
    }
}

impl Agent<Dominoes> for Rarity {
    fn act(
        &mut self,
        _: &Dominoes,
        view: &View,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(choose(view))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Dominoes>> {
        Some(self)
    }
}

impl Policy<Dominoes> for Rarity {
    fn probabilities(&mut self, _: &Dominoes, view: &View, legal: &[Action], chances: &mut [f64]) {
        let chosen = choose(view);
        for (chance, &action) in chances.iter_mut().zip(legal) {
            *chance = f64::from(action == chosen);
        }
    }
}
