//! What a game tells the searches about the things that a player cannot see.

use super::champion::SearchConfig;
use super::ismcts::IsmctsConfig;
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Game, Seat, Turn};

/// A game whose hidden parts can be guessed, for search. Only [`Determinize::sample_state`] is
/// needed. The rest make `champion` or `ismcts` stronger or quicker.
pub trait Determinize: Game {
    /// Whether [`Determinize::worlds`] lists every world, so that beliefs are exact.
    const LISTS_WORLDS: bool = false;

    /// What comes before the likeliest of the [`Determinize::facts`] when a move is explained.
    const BELIEVES: &'static str = "believes";

    /// Makes `ismcts` a search in which the other seats keep to [`Determinize::rollout_move`].
    const ISMCTS: Option<IsmctsConfig> = None;

    /// A random state in which the seat to move has exactly this `view`.
    fn sample_state(&self, view: &Self::View, rng: &mut Rng) -> Self::State;

    /// Whether [`Determinize::sample_state`] works. Only a game that is defined at run time may say no.
    fn has_sampler(&self) -> bool {
        true
    }

    /// Scales the tree search's usual 200,000 steps a move, for rules that are slow or quick.
    fn effort(&self) -> f64 {
        1.0
    }

    /// The chance outcomes and moves that lead from the start to a sampled `state`, if the game can
    /// tell. A search then favours the guesses that best explain how the others have played.
    fn history(&self, _state: &Self::State) -> Option<Vec<Action>> {
        None
    }

    /// Draws the states of one search. Replace it if they can share some work.
    fn sampler(&self, view: &Self::View) -> impl FnMut(&mut Rng) -> Self::State {
        move |rng| self.sample_state(view, rng)
    }

    /// For `champion`: every world in which the seat to move has `view`, or a sample of about `count`.
    fn worlds(&self, view: &Self::View, count: usize, rng: &mut Rng) -> Worlds<Self> {
        let mut sample = self.sampler(view);
        let states: Vec<_> = (0..count).map(|_| sample(rng)).collect();
        let Turn::Seat(searcher) = self.turn(&states[0]) else {
            unreachable!("a sampled state has its viewer to move")
        };
        let world = |state| match self.history(&state) {
            Some(history) => World { state, ..World::after(self, searcher, history) },
            None => World::plain(state),
        };
        Worlds { searcher, worlds: states.into_iter().map(world).collect() }
    }

    /// For `champion`: its prior, its models of an opponent and its budget. Without them it is
    /// the tree search that every game has.
    fn search_config(&self) -> Result<Option<SearchConfig<Self>>> {
        Ok(None)
    }

    /// For `champion`: names the hidden things that are so in `state`, such as a card. Advice gives
    /// their chances.
    fn facts(&self, _view: &Self::View, _state: &Self::State) -> Vec<String> {
        Vec::new()
    }

    /// For `champion`: the moves whose players' views have come to light in `view` since `earlier`,
    /// or since the start. `None` if `view` does not follow `earlier` in one game.
    fn revealed(
        &self,
        _view: &Self::View,
        _earlier: Option<&Self::View>,
    ) -> Option<Vec<SeenMove<Self>>> {
        Some(Vec::new())
    }

    /// For `champion`, in a game that lists its worlds and in which all see every move: a function
    /// that values a move after which it need look no further, such as one that ends a round. It
    /// then searches all worlds at once, and plans its own later moves. `edges` has the
    /// [edge](super::OpponentModel::with_edge) that the searcher expects over each seat.
    fn outlook(&self, _view: &Self::View, _edges: Vec<f64>) -> Option<Outlook<Self>> {
        None
    }

    /// For `ismcts`: fills the empty `moves` with the legal moves worth a search, at least one.
    fn candidates(&self, view: &Self::View, moves: &mut Vec<Action>) {
        self.legal_actions(view, moves);
    }

    /// For `ismcts`: the move of any seat outside the tree. `scratch` arrives empty.
    fn rollout_move(&self, view: &Self::View, scratch: &mut Vec<Action>, rng: &mut Rng) -> Action {
        self.candidates(view, scratch);
        rng.choose(scratch)
    }

    /// For `ismcts`: ends a simulation at `state`, with what that is worth to `seat` on the scale of
    /// a payoff. It is asked after every move and chance outcome, the game's last included.
    fn early_value(&self, _state: &Self::State, _seat: Seat) -> Option<f64> {
        None
    }
}

/// What a move in a state is worth to the searcher, or `None` if the search must go on.
pub type Outlook<G> = Box<dyn Fn(&<G as Game>::State, Action) -> Option<Settled>>;

/// What an [`Outlook`] makes of a move.
#[derive(Clone, Copy, Debug)]
pub struct Settled {
    /// The payoff to expect at the end of the game.
    pub payoff: f64,
    /// What the search goes by: the payoff, on a scale where about 1 is at stake in this decision.
    pub reward: f64,
}

/// A move, with the view that its player had.
#[derive(Clone)]
pub struct SeenMove<G: Game> {
    /// Who moved.
    pub seat: Seat,
    /// What it saw.
    pub view: G::View,
    /// What it played.
    pub action: Action,
}

/// The worlds behind a view.
pub struct Worlds<G: Game> {
    /// Whose view it is.
    pub searcher: Seat,
    /// At least one.
    pub worlds: Vec<World<G>>,
}

/// One way that things may stand.
pub struct World<G: Game> {
    /// The searcher is to move, unless others must first make moves that it will not see.
    pub state: G::State,
    /// How likely it is before the `clues` count, on any scale.
    pub weight: f64,
    /// The others' moves that bear on it, each with the view that its player had if it is true.
    pub clues: Vec<SeenMove<G>>,
}

impl<G: Game> World<G> {
    /// A world of weight 1, for which no move speaks.
    pub fn plain(state: G::State) -> Self {
        Self { state, weight: 1.0, clues: Vec::new() }
    }

    /// The world of weight 1 that these chance outcomes and moves lead to.
    pub fn after(game: &G, searcher: Seat, history: impl IntoIterator<Item = Action>) -> Self {
        let mut world = Self::plain(game.start());
        history.into_iter().for_each(|action| world.play(game, searcher, action));
        world
    }

    /// Plays `action`, which is a clue if it is another player's move.
    pub fn play(&mut self, game: &G, searcher: Seat, action: Action) {
        if let Turn::Seat(seat) = game.turn(&self.state)
            && seat != searcher
        {
            self.clues.push(SeenMove { seat, view: game.view(&self.state, seat), action });
        }
        game.apply(&mut self.state, action);
    }
}
