//! What `champion` is told about Leduc poker.

use super::rules::CARD_NAMES;
use super::{Leduc, State, View};
use crate::base::{error::Result, rng::Rng};
use crate::game::Action;
use crate::search::champion::{Imagination, Imagined, Recipe, Tuned, World};
use crate::solve::solver_agent;

pub(super) struct OtherCard;

impl Tuned<Leduc> for OtherCard {
    fn recipe(game: &Leduc) -> Result<Recipe<Leduc>> {
        Recipe::exhaustive(game, solver_agent())
    }
}

impl Imagination<Leduc> for OtherCard {
    const LISTS_ALL: bool = true;
    const GUESS: &'static str = "the other card may be";

    fn imagine(game: &Leduc, view: &View, _: usize, _: &mut Rng) -> Imagined<Leduc> {
        let (searcher, own) = (view.seat(), Action::from(view.card));
        let (board, [first, second]) = (view.board().map(|card| card as Action), view.rounds());
        let worlds = (0..6).filter(|&other| other != own && Some(other) != board).map(|other| {
            let cards = if searcher == 0 { [own, other] } else { [other, own] };
            World::after(game, searcher, [&cards[..], &first, board.as_slice(), &second].concat())
        });
        Imagined { searcher, worlds: worlds.collect() }
    }

    fn facts(_: &Leduc, view: &View, state: &State) -> Vec<String> {
        vec![CARD_NAMES[usize::from(state.cards[1 - view.seat()])].to_owned()]
    }
}
