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
    const GUESS: &'static str = "the other card may be";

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::options::Options;
    use crate::game::{Determinize, Game};
    use crate::games::kuhn::{BET, PASS};
    use crate::nn::Evaluators;
    use crate::search::champion::Basis;
    use crate::solve::rule_agent;

    impl Determinize for Kuhn {
        fn sample_state(&self, view: &View, rng: &mut Rng) -> State {
            let mut worlds = OtherCard::imagine(self, view, 2, rng).worlds;
            worlds.swap_remove(rng.below(2)).state
        }

        fn history(&self, state: &State) -> Option<Vec<Action>> {
            Some(state.cards.iter().map(|&card| card.into()).chain(state.moves.clone()).collect())
        }
    }

    /// This is the search that a user's game gets, which knows nothing of [`OtherCard`].
    #[test]
    fn sampled_guesses_are_weighed_by_the_other_players_moves() {
        let bets_kings = rule_agent::<Kuhn>(|view, _| if view.card() == 2 { BET } else { PASS });
        let basis = Basis::Player(Evaluators::of_agent(&Kuhn, bets_kings));
        let mut champion = basis.champion(&Kuhn, &mut Options::default(), None).unwrap()();
        // It holds the queen, and faces a bet. So it is up against the king, and not the jack.
        let view = Kuhn.view(&World::after(&Kuhn, 1, [2, 1, BET]).state, 1);
        let advice = champion.advise(&Kuhn, &view, &[PASS, BET], &[], &mut Rng::new(1)).unwrap();
        for (advised, expected) in advice.moves.iter().zip([-1.0, -2.0]) {
            assert!((advised.value - expected).abs() < 0.1, "{advice:?}");
        }
    }
}
