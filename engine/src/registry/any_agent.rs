//! An agent whose game's type is hidden.

use std::{any::Any, fmt, sync::Arc};

use super::Position;
use crate::agent::{
    Advice, Agent, AgentKind, AnyFactory, Factory, Forfeit, Watcher, likeliest_moves,
};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat};
use crate::lobby::NamedAgent;

/// An agent that was named for an [`crate::AnyGame`]. It makes a [`Player`] for each seat to fill.
#[derive(Clone)]
pub struct AnyAgent {
    label: String,
    pub(crate) resolved: String,
    pub(crate) factory: AnyFactory,
    make: Arc<dyn Fn() -> Player + Send + Sync>,
}

/// One copy of an [`AnyAgent`], with its random stream. It plays one seat at a time.
pub struct Player {
    agent: Box<dyn DynAgent>,
    rng: Rng,
}

impl AnyAgent {
    pub(super) fn new<G: Game>(game: &G, named: NamedAgent<G>) -> Self {
        let NamedAgent { label, resolved, factory } = named;
        let (game, typed) = (game.clone(), factory.clone());
        let make = Arc::new(move || Player::new(&game, &typed));
        Self { label, resolved, factory: AnyFactory::new(factory), make }
    }

    /// Its name in all output.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its name without the label, and with every option spelled out.
    pub fn spec(&self) -> &str {
        &self.resolved
    }

    /// As [`Agent::kind`].
    pub fn kind(&self) -> AgentKind {
        self.player().agent.kind()
    }

    /// A new copy. Call [`Player::start`] before each game.
    pub fn player(&self) -> Player {
        (self.make)()
    }
}

impl Player {
    pub(super) fn new<G: Game>(game: &G, factory: &Factory<G>) -> Self {
        Self {
            agent: Box::new(Typed { game: game.clone(), agent: factory(), seed: 0, watcher: None }),
            rng: Rng::new(0),
        }
    }

    /// A game begins. All the player's random choices in it follow from `seed`.
    pub fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        self.rng = Rng::new(seed);
        self.agent.start(seat, seed)
    }

    /// Chooses a move. One that is not legal is a forfeit.
    pub fn act(&mut self, position: &Position) -> Result<Action, Forfeit> {
        self.agent.catch_up(position)?;
        self.choose(position.any_view(), position.legal())
    }

    /// As [`Player::act`], on a view that is only borrowed.
    pub(crate) fn choose(&mut self, view: &dyn Any, legal: &[Action]) -> Result<Action, Forfeit> {
        let action = self.agent.act(view, legal, &mut self.rng)?;
        if legal.contains(&action) { Ok(action) } else { Err(Forfeit::illegal(action)) }
    }

    /// As [`Agent::advise`]. Each call draws new random numbers.
    pub fn advise(&mut self, position: &Position, also: &[Action]) -> Option<Advice> {
        self.agent.catch_up(position).ok()?;
        self.agent.advise(position, also, &mut self.rng)
    }

    /// Takes its next random numbers from `seed`.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    /// As [`Agent::explain`].
    pub fn explain(&self) -> Option<String> {
        self.agent.explain()
    }

    /// The moves that it most often makes in `position`, in words, if it gives its probabilities.
    pub(crate) fn likeliest_moves(&mut self, position: &Position) -> Option<String> {
        self.agent.likeliest_moves(position)
    }

    /// As [`Agent::end`].
    pub fn end(&mut self, payoffs: &[f64]) {
        self.agent.end(payoffs);
    }
}

impl fmt::Debug for AnyAgent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("AnyAgent").field(&self.resolved).finish()
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Player").finish_non_exhaustive()
    }
}

trait DynAgent: Send {
    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit>;
    /// Shows an agent that observes what its seat has seen on the way to `position`.
    fn catch_up(&mut self, position: &Position) -> Result<(), Forfeit>;
    fn act(&mut self, view: &dyn Any, legal: &[Action], rng: &mut Rng) -> Result<Action, Forfeit>;
    fn advise(&mut self, position: &Position, also: &[Action], rng: &mut Rng) -> Option<Advice>;
    fn kind(&self) -> AgentKind;
    fn explain(&self) -> Option<String>;
    fn likeliest_moves(&mut self, position: &Position) -> Option<String>;
    fn end(&mut self, payoffs: &[f64]);
}

struct Typed<G: Game> {
    game: G,
    agent: Box<dyn Agent<G>>,
    seed: u64,
    watcher: Option<Watcher<G>>,
}

impl<G: Game> DynAgent for Typed<G> {
    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        self.seed = seed;
        self.watcher = self.agent.observes().then(|| Watcher::new(&self.game, seat));
        self.agent.start(seat, seed)
    }

    fn catch_up(&mut self, position: &Position) -> Result<(), Forfeit> {
        let Some(history) = position.history.as_ref().filter(|_| self.agent.observes()) else {
            return Ok(());
        };
        if position.view::<G>().is_none() {
            return Err(Forfeit::new("it plays another game"));
        }
        if !self.watcher.as_ref().is_some_and(|it| it.leads_to(position.seat(), history)) {
            self.start(position.seat(), self.seed)?;
        }
        if let Some(watcher) = &mut self.watcher {
            watcher.catch_up(&self.game, history, &mut *self.agent);
        }
        Ok(())
    }

    fn act(&mut self, view: &dyn Any, legal: &[Action], rng: &mut Rng) -> Result<Action, Forfeit> {
        let view = view.downcast_ref().ok_or_else(|| Forfeit::new("it plays another game"))?;
        self.agent.act(&self.game, view, legal, rng)
    }

    fn advise(&mut self, position: &Position, also: &[Action], rng: &mut Rng) -> Option<Advice> {
        self.agent.advise(&self.game, position.view::<G>()?, position.legal(), also, rng)
    }

    fn kind(&self) -> AgentKind {
        self.agent.kind()
    }

    fn explain(&self) -> Option<String> {
        self.agent.explain()
    }

    fn likeliest_moves(&mut self, position: &Position) -> Option<String> {
        let (view, legal) = (position.view::<G>()?, position.legal());
        let mut chances = vec![0.0; legal.len()];
        self.agent.policy()?.probabilities(&self.game, view, legal, &mut chances);
        let moves = legal.iter().copied().zip(chances).collect();
        likeliest_moves(moves, |action| self.game.action_name(action))
    }

    fn end(&mut self, payoffs: &[f64]) {
        self.agent.end(payoffs);
    }
}
