//! What `champion` is told about Kuhn poker.

use super::rules::CARD_NAMES;
use super::{Kuhn, State, View};
use crate::base::{error::Result, rng::Rng};
use crate::game::Action;
use crate::search::champion::{Imagination, Imagined, Recipe, Tuned, World};
use crate::solve::solver_agent;

pub(super) struct OtherCard;

impl Tuned<Kuhn> for OtherCard {
    fn recipe(game: &Kuhn) -> Result<Recipe<Kuhn>> {
        Recipe::exhaustive(game, solver_agent())
    }
}

impl Imagination<Kuhn> for OtherCard {
    const LISTS_ALL: bool = true;
    const GUESS: &'static str = "the likeliest other card is";

    fn imagine(game: &Kuhn, view: &View, _: usize, _: &mut Rng) -> Imagined<Kuhn> {
        let (searcher, own) = (view.seat(), Action::from(view.card));
        let worlds = (0..3).filter(|&other| other != own).map(|other| {
            let cards = if searcher == 0 { [own, other] } else { [other, own] };
            World::after(game, searcher, cards.into_iter().chain(view.moves.clone()))
        });
        Imagined { searcher, worlds: worlds.collect() }
    }

    fn facts(_: &Kuhn, view: &View, state: &State) -> Vec<String> {
        vec![CARD_NAMES[usize::from(state.cards[1 - view.seat()])].to_owned()]
    }
}
