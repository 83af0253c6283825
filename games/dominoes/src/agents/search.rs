//! What the searches are told about dominoes.

use parlor::search::{Greed, IsmctsConfig, OpponentModel, SearchConfig};
use parlor::{Action, Determinize, Evaluators, Result, Rng};

use super::{LEARNED, rarity};
use crate::belief::Belief;
use crate::rules::distinct_lays;
use crate::table::DRAW;
use crate::{Dominoes, State, View};

impl Determinize for Dominoes {
    const BELIEVES: &'static str = "the other hand may hold";
    const ISMCTS: Option<IsmctsConfig> = Some(IsmctsConfig { simulations: 1000, expand_after: 30 });

    fn sample_state(&self, view: &View, rng: &mut Rng) -> State {
        view.against(Belief::certain(view).sample(rng))
    }

    /// Guesses hands that explain the opponent's draws.
    fn sampler(&self, view: &View) -> impl FnMut(&mut Rng) -> State {
        let belief = Belief::likely(view);
        move |rng| view.against(belief.sample(rng))
    }

    fn search_config(&self) -> Result<Option<SearchConfig<Self>>> {
        let learned = Evaluators::of_model(self, LEARNED)?;
        Ok(Some(SearchConfig {
            prior: learned.clone(),
            models: vec![OpponentModel::rough(learned, 1.0)],
            width: 8,
            rollouts: 80.0,
            greed: Greed { weight: 12.0, floor: 0.003 },
            informed_greed: Greed { weight: 12.0, floor: 0.003 },
        }))
    }

    fn facts(&self, view: &View, state: &State) -> Vec<String> {
        state.hands[1 - view.seat].iter().map(|tile| tile.to_string()).collect()
    }

    fn candidates(&self, view: &View, moves: &mut Vec<Action>) {
        moves.extend(distinct_lays(view.hand, view.table.ends).chain([DRAW]));
    }

    fn rollout_move(&self, view: &View, _: &mut Vec<Action>, _: &mut Rng) -> Action {
        rarity::choose(view)
    }
}
