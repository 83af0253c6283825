//! The champion of any game that can guess a state from a view.

use super::recipe::model_at;
use super::{Imagination, Imagined, Lean, ModelReader, Portrait, Recipe, World};
use crate::agent::{Factory, RandomAgent, copies};
use crate::base::error::Result;
use crate::base::options::Options;
use crate::base::rng::Rng;
use crate::game::{Determinize, Game, Turn};
use crate::nn::Evaluators;

/// The play that a search builds on, and expects of the others.
pub(crate) enum Basis<G: Game> {
    /// It cannot be bettered among strangers, so the search only advises.
    Equilibrium(Evaluators<G>),
    Player(Evaluators<G>),
    /// Random moves, which are no habit worth keeping to.
    Chance,
}

impl<G: Determinize> Basis<G> {
    /// The agent `champion`. A game with networks gets the options `model` and `scouted`.
    pub fn champion(
        self,
        game: &G,
        options: &mut Options,
        read_model: Option<ModelReader<G>>,
    ) -> Result<Factory<G>> {
        let Some(read) = read_model else {
            return Ok(self.recipe(game).with_effort(options)?.factory::<Guesses>());
        };
        let path = options.text("model", "", "a model from `parlor train` to search with");
        let recipe = model_at(game, &path, read)?.map_or(self, Self::Player).recipe(game);
        Ok(recipe.with_effort(options)?.with_scouting(game, options, read)?.factory::<Guesses>())
    }

    pub fn exploiter(
        self,
        game: &G,
        target: Factory<G>,
        read_model: Option<ModelReader<G>>,
    ) -> Result<Factory<G>> {
        Ok(self.recipe(game).against(game, target, read_model)?.factory::<Guesses>())
    }

    fn recipe(self, game: &G) -> Recipe<G> {
        let (least, most) = game.payoff_range();
        let lean = |greed: f64, floor| Lean { greed: greed * 2.0 / (most - least), floor };
        let (play, usual_lean) = match self {
            Self::Equilibrium(play) => (play, lean(0.0, 0.0)),
            Self::Player(play) => (play, lean(15.0, 0.01)),
            Self::Chance => (Evaluators::of_agent(game, copies(RandomAgent)), lean(100.0, 0.0)),
        };
        Recipe {
            habit: play.clone(),
            portraits: vec![Portrait::rough(play, 1.0)],
            width: usize::MAX,
            rollouts: 200.0,
            lean: usual_lean,
            informed_lean: lean(100.0, 0.01),
        }
    }
}

struct Guesses;

impl<G: Determinize> Imagination<G> for Guesses {
    const LISTS_ALL: bool = false;

    fn imagine(game: &G, view: &G::View, count: usize, rng: &mut Rng) -> Imagined<G> {
        let states: Vec<_> = (0..count).map(|_| game.sample_state(view, rng)).collect();
        let Turn::Seat(searcher) = game.turn(&states[0]) else {
            unreachable!("a sampled state has its viewer to move")
        };
        let world = |state| match game.history(&state) {
            Some(history) => World { state, ..World::after(game, searcher, history) },
            None => World::plain(state),
        };
        Imagined { searcher, worlds: states.into_iter().map(world).collect() }
    }
}
