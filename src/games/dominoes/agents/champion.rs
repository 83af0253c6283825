//! What `champion` is told about dominoes.

use super::LEARNED;
use crate::base::{error::Result, rng::Rng};
use crate::games::dominoes::{Dominoes, State, View, belief::Belief};
use crate::nn::Evaluators;
use crate::search::champion::{Imagination, Imagined, Lean, Portrait, Recipe, Tuned, World};

/// Guesses hands that explain the opponent's draws.
pub(in crate::games::dominoes) struct OtherHand;

impl Tuned<Dominoes> for OtherHand {
    fn recipe(game: &Dominoes) -> Result<Recipe<Dominoes>> {
        let learned = Evaluators::of_model(game, LEARNED)?;
        Ok(Recipe {
            habit: learned.clone(),
            portraits: vec![Portrait::rough(learned, 1.0)],
            width: 8,
            rollouts: 80.0,
            lean: Lean { greed: 12.0, floor: 0.003 },
            informed_lean: Lean { greed: 12.0, floor: 0.003 },
        })
    }
}

impl Imagination<Dominoes> for OtherHand {
    const LISTS_ALL: bool = false;
    const GUESS: &'static str = "the other hand may hold";

    fn imagine(_: &Dominoes, view: &View, count: usize, rng: &mut Rng) -> Imagined<Dominoes> {
        let belief = Belief::likely(view);
        let worlds = (0..count).map(|_| World::plain(view.against(belief.sample(rng))));
        Imagined { searcher: view.seat, worlds: worlds.collect() }
    }

    fn facts(_: &Dominoes, view: &View, state: &State) -> Vec<String> {
        state.hands[1 - view.seat].iter().map(|tile| tile.to_string()).collect()
    }
}
