//! A game, with the abilities and agents that it opts into.

use std::sync::Arc;

#[cfg(feature = "train")]
use super::any_game::Learning;
use super::{AnyGame, Opener, any_game::Hosted};
use crate::agent::{Agent, Factory, copies};
use crate::base::{error::Result, options::Options};
use crate::game::{Game, Presentable, Protocol, Screen, Wire};
use crate::lobby::{Blueprint, Guests, Kind, Lobby, PositionReader};
use crate::nn::{self, Features};
use crate::search::Determinize;

/// A game that comes with its kit, as Parlor's own games do.
pub trait BuiltIn: Game {
    /// The game with all its options, agents and abilities.
    fn kit() -> Kit<Self>;

    /// The game with these options, written as on the command line: `players=4,lives=2`.
    fn open(options: &str) -> Result<Lobby<Self>> {
        Self::kit().open(options)
    }
}

/// A game, ready to be added to a [`crate::Registry`].
///
/// [`Game`] alone earns tournaments, solving, play and the bot protocol. Each method here adds an
/// ability, for a game that implements one more trait.
#[must_use]
pub struct Kit<G: Game> {
    blueprint: Blueprint<G>,
    pub(super) page: Option<Page>,
    // Taken where the kit is made, so that what is compiled for a game is compiled in its own crate.
    hosted: fn(Lobby<G>) -> Arc<dyn Hosted>,
    #[cfg(feature = "train")]
    learning: Option<fn(Lobby<G>) -> Learning>,
}

/// What draws a game in the browser: see [`Kit::page`].
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub script: &'static str,
    pub style: &'static str,
}

impl<G: Game> Kit<G> {
    /// A game that has no options.
    pub fn new(game: G) -> Self {
        let name = game.name().to_owned();
        Self::of(Blueprint::new(&name, Box::new(move |_| Ok(game.clone()))))
    }

    /// A game that `build` makes from the options that the user typed, as in `pig:goal=50`.
    pub fn with_options(build: impl Fn(&mut Options) -> Result<G> + Send + Sync + 'static) -> Self {
        Self::of(Blueprint::new(G::NAME, Box::new(build)))
    }

    /// The kit of a game that comes with one, to which more agents can be added.
    pub fn built_in() -> Self
    where
        G: BuiltIn,
    {
        G::kit()
    }

    /// Plays this very game, which then takes no options.
    pub fn fixed(mut self, game: G) -> Self {
        self.blueprint.build = Box::new(move |_| Ok(game.clone()));
        self
    }

    /// Says what the game is, in a line, for `list`.
    pub fn summary(mut self, summary: &str) -> Self {
        summary.clone_into(&mut self.blueprint.summary);
        self
    }

    /// Names an agent, and adds it to the game's usual field. Add the strongest last: unless the
    /// game can be solved, that one is `champion`.
    pub fn agent<A: Agent<G> + Clone + Sync + 'static>(
        self,
        name: &str,
        summary: &str,
        build: impl Fn(&G, &mut Options) -> Result<A> + Send + Sync + 'static,
    ) -> Self {
        self.factory(name, summary, move |game, options| build(game, options).map(copies))
    }

    /// As [`Kit::agent`], for an agent that cannot be cloned.
    pub fn factory(
        mut self,
        name: &str,
        summary: &str,
        build: impl Fn(&G, &mut Options) -> Result<Factory<G>> + Send + Sync + 'static,
    ) -> Self {
        let blueprint = &mut self.blueprint;
        blueprint.add(Kind::new(name, summary, move |lobby, options| build(&lobby.game, options)));
        blueprint.field.retain(|known| known != name);
        blueprint.field.push(name.to_owned());
        if name != "champion" {
            blueprint.strongest.push(name.to_owned());
        }
        self
    }

    /// As [`Kit::agent`], for the content of a model file, as from `include_bytes!`.
    pub fn model(self, name: &str, summary: &str, model: &'static [u8]) -> Self
    where
        G: Features,
    {
        self.factory(name, summary, move |game, _| nn::load_model(game, model))
    }

    /// Says who meets in a tournament when no agents are named, in place of those added so far.
    pub fn field(mut self, agents: &[&str]) -> Self {
        self.blueprint.field = agents.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Sets the games a table of that field, where the usual number would take too long.
    pub fn field_games(mut self, games: u64) -> Self {
        self.blueprint.field_games = Some(games);
        self
    }

    /// Leaves out `solver`, in a game that is known to be too large for it.
    pub fn without_solver(mut self) -> Self {
        self.blueprint.kinds.retain(|kind| kind.name != "solver");
        self.blueprint.field.retain(|name| name != "solver");
        self
    }

    /// Lets networks learn the game, and play it as `model:PATH`.
    pub fn trainable(mut self) -> Self
    where
        G: Features,
    {
        self.blueprint.load_model = Some(nn::load_model);
        self.blueprint.read_model = Some(nn::Evaluators::of_model);
        #[cfg(feature = "train")]
        {
            self.learning = Some(|lobby| Arc::new(lobby));
        }
        self
    }

    /// Names a training config, in TOML, for `--preset`. It is laid over the default one.
    pub fn preset(mut self, name: &'static str, config: &'static str) -> Self {
        self.blueprint.presets.known.push((name, config));
        self
    }

    /// Makes a preset the default, in place of `general`.
    pub fn default_preset(mut self, name: &'static str) -> Self {
        self.blueprint.presets.default = name;
        self
    }

    /// Lets `advise` take a position that is typed in parts, as `--part cards="5 10"`.
    ///
    /// `read` gets the game, its options as the user gave them, and the parts. It returns the options
    /// to play with, and the bot protocol's view.
    pub fn typed_position(mut self, read: PositionReader<G>) -> Self {
        self.blueprint.typed_position = Some(read);
        self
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

    /// Draws the game in the browser by a JavaScript module and a style sheet, instead of as text.
    ///
    /// The module's default export has `draw`, which gets the [`Protocol`]'s view, the
    /// [scene](Presentable::scene) and the legal moves. `GamePage` in the engine's `page/types.d.ts`
    /// lists the rest. It may import the engine's `/dom.js` and `/parts/`. All games share one
    /// style sheet, so start each rule with a class of your own.
    pub fn page(mut self, script: &'static str, style: &'static str) -> Self {
        self.page = Some(Page { script, style });
        self
    }

    /// The game with these options (`key=value,...`), for code that knows its type.
    pub fn open(self, options: &str) -> Result<Lobby<G>> {
        Lobby::open(Arc::new(self.blueprint), options, Guests::default())
    }

    fn of(blueprint: Blueprint<G>) -> Self {
        Self {
            blueprint,
            page: None,
            hosted: |lobby| Arc::new(lobby),
            #[cfg(feature = "train")]
            learning: None,
        }
    }

    pub(super) fn into_opener(self) -> (String, Opener) {
        let (name, blueprint) = (self.blueprint.name.clone(), Arc::new(self.blueprint));
        let open = move |options: &str, guests: &Guests| {
            let lobby = Lobby::open(blueprint.clone(), options, guests.clone())?;
            Ok(AnyGame {
                #[cfg(feature = "train")]
                learning: self.learning.map(|learning| learning(lobby.clone())),
                hosted: (self.hosted)(lobby),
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
