//! A game, with the abilities and agents that it opts into.

use std::sync::Arc;

use super::{AnyGame, Opener};
#[cfg(feature = "train")]
use super::{any_game::Learning, presets};
use crate::agent::{Agent, Listed, copies};
use crate::base::{error::Result, options::Options};
use crate::game::{Determinize, Game, Presentable, Protocol, Screen, Wire};
use crate::lobby::{Blueprint, Features, Guests, Kind, Lobby};
use crate::nn::{self, Trainable};
use crate::solve::solver_agent;

/// A game, ready to be added to a [`crate::Registry`].
///
/// [`Game`] alone earns tournaments, solving, play and the bot protocol. Each method here adds an
/// ability, for a game that implements one more trait.
#[must_use]
pub struct Kit<G: Game> {
    blueprint: Blueprint<G>,
    #[cfg(feature = "train")]
    learning: Option<fn(Lobby<G>) -> Learning>,
    #[cfg(feature = "train")]
    presets: &'static [presets::Preset],
}

impl<G: Game> Kit<G> {
    /// A game that has no options.
    pub fn new(game: G) -> Self {
        let name = game.name().to_owned();
        Self::outside(Blueprint::new(&name, Box::new(move |_| Ok(game.clone()))))
    }

    /// A game that `build` makes from the options that the user typed, as in `pig:goal=50`.
    pub fn with_options(build: impl Fn(&mut Options) -> Result<G> + Send + Sync + 'static) -> Self {
        Self::outside(Blueprint::new(G::NAME, Box::new(build)))
    }

    /// Says what the game is, in a line, for `list`.
    pub fn summary(mut self, summary: &str) -> Self {
        summary.clone_into(&mut self.blueprint.summary);
        self
    }

    /// Names an agent, and adds it to the game's usual field. Add the strongest last: unless the
    /// game can be solved, that one is `champion`.
    pub fn agent<A: Agent<G> + Clone + Sync + 'static>(
        mut self,
        name: &str,
        summary: &str,
        build: impl Fn(&G, &mut Options) -> Result<A> + Send + Sync + 'static,
    ) -> Self {
        let blueprint = &mut self.blueprint;
        blueprint.add(Kind::new(name, summary, move |lobby, options| {
            build(&lobby.game, options).map(copies)
        }));
        blueprint.field.retain(|known| known != name);
        blueprint.field.push(name.to_owned());
        if name != "champion" {
            blueprint.strongest.insert(blueprint.strongest.len().min(1), name.to_owned());
        }
        self
    }

    /// Lets networks learn the game, and play it as `model:PATH`.
    pub fn trainable(self) -> Self
    where
        G: Features,
    {
        self.with_networks()
    }

    /// Adds the agent `ismcts`, and makes `champion` a search that can also advise, review and
    /// exploit. It builds on the best agent that has a [`crate::Policy`], or on `champion:model=PATH`.
    pub fn searchable(mut self) -> Self
    where
        G: Determinize,
    {
        self.blueprint.add_searches();
        self
    }

    /// Shows the game to people by its [`Presentable`], instead of by `Debug`.
    pub fn screen(mut self) -> Self
    where
        G: Presentable,
    {
        self.blueprint.screen = Screen::own();
        self
    }

    /// Sends views to bots, and names them in `policy.json`, by the game's [`Protocol`].
    pub fn protocol(mut self) -> Self
    where
        G: Protocol,
    {
        self.blueprint.wire = Wire::own();
        self
    }

    /// The game with these options (`key=value,...`), for code that knows its type.
    pub fn open(self, options: &str) -> Result<Lobby<G>> {
        Lobby::open(Arc::new(self.blueprint), options, Guests::default())
    }

    fn of(blueprint: Blueprint<G>) -> Self {
        Self {
            blueprint,
            #[cfg(feature = "train")]
            learning: None,
            #[cfg(feature = "train")]
            presets: presets::OWN_GAME,
        }
    }

    /// Nobody knows the size of a user's game, so it gets `solver`, which may turn out not to fit.
    fn outside(mut blueprint: Blueprint<G>) -> Self {
        blueprint.add(solver_agent().into());
        blueprint.field.push("solver".to_owned());
        blueprint.strongest.push("solver".to_owned());
        Self::of(blueprint)
    }

    pub(crate) fn listed() -> Self
    where
        G: Listed + Protocol + Presentable,
    {
        Self::of(Blueprint::listed())
    }

    pub(super) fn with_networks(mut self) -> Self
    where
        G: Trainable,
    {
        self.blueprint.load_model = Some(nn::load_model);
        self.blueprint.read_model = Some(nn::Evaluators::of_model);
        #[cfg(feature = "train")]
        {
            self.learning = Some(|lobby| Arc::new(lobby));
        }
        self
    }

    #[cfg(feature = "train")]
    pub(super) fn with_presets(self, presets: &'static [presets::Preset]) -> Self {
        Self { presets, ..self }
    }

    pub(super) fn into_opener(self) -> (String, Opener) {
        let (name, blueprint) = (self.blueprint.name.clone(), Arc::new(self.blueprint));
        let open = move |options: &str, guests: &Guests| {
            let lobby = Lobby::open(blueprint.clone(), options, guests.clone())?;
            Ok(AnyGame {
                #[cfg(feature = "train")]
                learning: self.learning.map(|learning| learning(lobby.clone())),
                #[cfg(feature = "train")]
                presets: self.presets,
                hosted: Arc::new(lobby),
            })
        };
        (name, Arc::new(open))
    }
}

impl<G: Game> From<G> for Kit<G> {
    fn from(game: G) -> Self {
        Self::new(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Tournament;
    use crate::games::dominoes::Dominoes;

    #[test]
    fn a_game_with_nothing_but_guesses_gets_searches_that_beat_random_play() {
        let lobby = Kit::new(Dominoes).searchable().open("").unwrap();
        for name in ["champion:effort=0.1", "ismcts:simulations=50"] {
            let results = Tournament::new(Dominoes)
                .agent("search", lobby.agent(name).unwrap())
                .agent("random", || crate::RandomAgent)
                .games(200)
                .run()
                .unwrap();
            let [first, second] = [0, 1].map(|place| &results.standings()[place]);
            assert_eq!(first.agent(), "search");
            assert!(first.win_rate().value > 2.0 * second.win_rate().value, "{name}");
        }
    }
}
