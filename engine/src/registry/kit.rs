//! A game, with the abilities and agents that it opts into.

use std::sync::Arc;

use super::{AnyGame, Opener, any_game::DynGame};
use crate::agent::{Agent, Factory, copies};
use crate::base::{error::Result, options::Options};
use crate::conformance::Conformance;
use crate::game::{Game, PlainScreen, Presentable, Protocol, Screen, Wire};
use crate::lobby::{AgentEntry, Definition, JsonAgents, Lobby, PositionReader};
use crate::nn::{self, Features};
use crate::search::Determinize;
#[cfg(feature = "train")]
use crate::train::DynTrainable;

/// Hides a game's type behind the trait object `T`.
type Erase<G, T> = fn(Lobby<G>) -> Arc<T>;
type Check<G> = fn(&G, u64) -> Result<u64>;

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
    definition: Definition<G>,
    pub(super) page: Option<Page>,
    /// Each adds the checks of an ability.
    checks: Vec<fn(Conformance<G>) -> Conformance<G>>,
    own_check: Option<Check<G>>,
    // Taken where the kit is made, so that what is compiled for a game is compiled in its own crate.
    inner: Erase<G, dyn DynGame>,
    #[cfg(feature = "train")]
    trainable: Option<Erase<G, dyn DynTrainable>>,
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
        Self::of(Definition::new(&name, Box::new(move |_| Ok(game.clone()))))
    }

    /// A game that `build` makes from the options that the user typed, as in `pig:goal=50`.
    pub fn with_options(build: impl Fn(&mut Options) -> Result<G> + Send + Sync + 'static) -> Self {
        Self::of(Definition::new(G::NAME, Box::new(build)))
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
        self.definition.build = Box::new(move |_| Ok(game.clone()));
        self
    }

    /// Says what the game is, in a line, for `list`.
    pub fn summary(mut self, summary: &str) -> Self {
        summary.clone_into(&mut self.definition.summary);
        self
    }

    /// Names an agent, and adds it to the game's usual field. Add the strongest last: unless the
    /// game can be solved or is [searchable](Kit::searchable), that one is `champion`.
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
        let definition = &mut self.definition;
        definition
            .add(AgentEntry::new(name, summary, move |lobby, options| build(&lobby.game, options)));
        definition.field.retain(|known| known != name);
        definition.field.push(name.to_owned());
        if name != "champion" {
            definition.strongest.push(name.to_owned());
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
        self.definition.field = agents.iter().map(|&name| name.to_owned()).collect();
        self
    }

    /// Sets the games a table of that field, where the usual number would take too long.
    pub fn field_games(mut self, games: u64) -> Self {
        self.definition.field_games = Some(games);
        self
    }

    /// Leaves out `solver`, in a game that is known to be too large for it.
    pub fn without_solver(mut self) -> Self {
        self.definition.agents.retain(|entry| entry.name != "solver");
        self.definition.field.retain(|name| name != "solver");
        self
    }

    /// Lets networks learn the game, and play it as `model:PATH`.
    pub fn trainable(mut self) -> Self
    where
        G: Features,
    {
        self.checks.push(Conformance::trainable);
        self.definition.is_large = G::is_large;
        self.definition.load_model = Some(nn::load_model);
        self.definition.read_model = Some(nn::Evaluators::of_model);
        #[cfg(feature = "train")]
        {
            self.trainable = Some(|lobby| Arc::new(lobby));
        }
        self
    }

    /// Names a training config, in TOML, for `--preset`. It is laid over the default one.
    pub fn preset(mut self, name: &'static str, config: &'static str) -> Self {
        self.definition.presets.known.push((name, config));
        self
    }

    /// Makes a preset the default, in place of `general`.
    pub fn default_preset(mut self, name: &'static str) -> Self {
        self.definition.presets.default = name;
        self
    }

    /// Lets `advise` take a position that is typed in parts, as `--part cards="5 10"`.
    ///
    /// `read` gets the game, its options as the user gave them, and the parts. It returns the options
    /// to play with, and the bot protocol's view.
    pub fn typed_position(mut self, read: PositionReader<G>) -> Self {
        self.definition.typed_position = Some(read);
        self
    }

    /// Gives the searches the game's own sampler, in place of what they work out from the rules, and
    /// adds `ismcts` to the usual field. `champion` is then a search, which builds on the best agent
    /// that has a [`crate::Policy`], or on `champion:model=PATH`.
    pub fn searchable(mut self) -> Self
    where
        G: Determinize,
    {
        self.checks.push(Conformance::searchable);
        self.definition.add_sampler();
        self
    }

    /// Shows the game to people by its [`Presentable`], instead of field by field.
    pub fn screen(mut self) -> Self
    where
        G: Presentable,
    {
        self.checks.push(Conformance::screen);
        self.definition.screen = Screen::own();
        self
    }

    /// Sends views to bots, and names them in `policy.json`, by the game's [`Protocol`].
    pub fn protocol(mut self) -> Self
    where
        G: Protocol,
    {
        self.checks.push(Conformance::protocol);
        self.definition.wire = Wire::own();
        self.definition.screen.plain.fields =
            |game, state, seat| game.view_to_json(&game.view(state, seat));
        self
    }

    /// For rules in another language, which show and check themselves.
    #[doc(hidden)]
    pub fn foreign(mut self, screen: PlainScreen<G>, check: Check<G>) -> Self {
        (self.definition.screen.plain, self.own_check) = (screen, Some(check));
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
        Lobby::open(Arc::new(self.definition), options, JsonAgents::default())
    }

    fn of(definition: Definition<G>) -> Self {
        Self {
            definition,
            page: None,
            checks: Vec::new(),
            own_check: None,
            inner: |lobby| Arc::new(lobby),
            #[cfg(feature = "train")]
            trainable: None,
        }
    }

    /// Sets what users type, and runs record, to open the game.
    pub(super) fn named(mut self, name: &str) -> Self {
        name.clone_into(&mut self.definition.name);
        self
    }

    pub(super) fn into_opener(self) -> (String, Opener) {
        let (name, definition) = (self.definition.name.clone(), Arc::new(self.definition));
        let open = move |options: &str, json_agents: &JsonAgents| {
            let lobby = Lobby::open(definition.clone(), options, json_agents.clone())?;
            let (game, checks) = (lobby.game(), self.checks.clone());
            let suite = move |game| checks.iter().fold(Conformance::new(game), |all, add| add(all));
            Ok(AnyGame {
                check: match self.own_check {
                    Some(check) => Arc::new(move |seed| check(&game, seed)),
                    None => Arc::new(move |seed| suite(game.clone()).search(seed)),
                },
                #[cfg(feature = "train")]
                trainable: self.trainable.map(|trainable| trainable(lobby.clone())),
                inner: (self.inner)(lobby),
                stakes: Arc::default(),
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
