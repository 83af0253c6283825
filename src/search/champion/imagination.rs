//! What a game tells the search about the things that a player cannot see.

use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat, Turn};

/// A move, with the view that its player had.
#[derive(Clone)]
pub(crate) struct Seen<G: Game> {
    pub seat: Seat,
    pub view: G::View,
    pub action: Action,
}

/// One way that things may stand.
pub(crate) struct World<G: Game> {
    /// The searcher is to move, unless others must first make moves that it will not see.
    pub state: G::State,
    /// How likely it is before the `clues` count, on any scale.
    pub weight: f64,
    /// The others' moves that bear on it, each with the view that its player had if it is true.
    pub clues: Vec<Seen<G>>,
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
            self.clues.push(Seen { seat, view: game.view(&self.state, seat), action });
        }
        game.apply(&mut self.state, action);
    }
}

/// The worlds behind a view.
pub(crate) struct Imagined<G: Game> {
    /// Whose view it is.
    pub searcher: Seat,
    pub worlds: Vec<World<G>>,
}

/// A game's part in the search.
pub(crate) trait Imagination<G: Game>: 'static {
    /// Whether [`Imagination::imagine`] lists every world, so that beliefs are exact.
    const LISTS_ALL: bool;

    /// What comes before the likeliest of the [`Imagination::facts`] when a move is explained.
    const GUESS: &'static str = "believes";

    /// Every world in which the seat to move has `view`, or else a sample of about `count`.
    fn imagine(game: &G, view: &G::View, count: usize, rng: &mut Rng) -> Imagined<G>;

    /// Names the hidden things that are so in `state`, such as a card. Advice gives their chances.
    fn facts(_game: &G, _view: &G::View, _state: &G::State) -> Vec<String> {
        Vec::new()
    }

    /// The moves whose players' views have come to light in `view` since `earlier`, or since the
    /// start. `None` if `view` does not follow `earlier` in one game.
    fn revealed(_game: &G, _view: &G::View, _earlier: Option<&G::View>) -> Option<Vec<Seen<G>>> {
        Some(Vec::new())
    }

    /// What `seat` can expect from `action`, if the search should look no further than that move.
    fn settle(_game: &G, _state: &G::State, _action: Action, _seat: Seat) -> Option<f64> {
        None
    }
}
