//! What the searches are told about Kuhn poker.

use parlor::search::{SearchConfig, World, Worlds};
use parlor::{Action, Determinize, Result, Rng};

use super::rules::CARD_NAMES;
use super::{Kuhn, State, View};

impl Determinize for Kuhn {
    const LISTS_WORLDS: bool = true;
    const BELIEVES: &'static str = "the other card may be";

    fn sample_state(&self, view: &View, rng: &mut Rng) -> State {
        let mut worlds = self.worlds(view, 1, rng).worlds;
        worlds.swap_remove(rng.below(worlds.len())).state
    }

    fn search_config(&self) -> Result<Option<SearchConfig<Self>>> {
        SearchConfig::exhaustive(self).map(Some)
    }

    fn worlds(&self, view: &View, _: usize, _: &mut Rng) -> Worlds<Self> {
        let (searcher, own) = (view.seat(), Action::from(view.card));
        let worlds = (0..3).filter(|&other| other != own).map(|other| {
            let cards = if searcher == 0 { [own, other] } else { [other, own] };
            World::after(self, searcher, cards.into_iter().chain(view.moves.clone()))
        });
        Worlds { searcher, worlds: worlds.collect() }
    }

    fn facts(&self, view: &View, state: &State) -> Vec<String> {
        vec![CARD_NAMES[usize::from(state.cards[1 - view.seat()])].to_owned()]
    }
}
