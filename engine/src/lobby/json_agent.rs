//! Agents that know no game's types, and see what an external bot would.

use std::{any::Any, sync::Arc};

use serde_json::Value;

use crate::agent::{Agent, AgentKind, Factory, Forfeit};
use crate::base::{error::Error, rng::Rng};
use crate::game::{Action, Game, Seat, Wire};

/// An agent for any game, such as a Python function. It gets the bot protocol's views and names.
pub trait JsonAgent: Send {
    /// Chooses one of the `legal` moves, and returns its name.
    fn act(&mut self, view: &Value, legal: &[String]) -> Result<String, Forfeit>;

    /// As [`JsonAgent::act`], for an agent that needs more than JSON and names.
    #[doc(hidden)]
    fn choose(&mut self, question: &Question) -> Result<Action, Forfeit> {
        let names: Vec<String> = question.legal.iter().map(|&open| (question.name)(open)).collect();
        let chosen = self.act(&(question.json)(), &names)?;
        let index = names.iter().position(|name| *name == chosen);
        index.map(|index| question.legal[index]).ok_or_else(|| Question::illegal(&chosen))
    }

    /// A game begins. Results repeat if the agent draws its random numbers from `seed`.
    fn start(&mut self, _seat: Seat, _seed: u64) -> Result<(), Forfeit> {
        Ok(())
    }

    /// The game has ended with these payoffs, by seat.
    fn end(&mut self, _payoffs: &[f64]) {}
}

/// A turn of a [`JsonAgent`], with the game and the view in their own types.
#[doc(hidden)]
pub struct Question<'a> {
    pub game: &'a dyn Any,
    pub view: &'a dyn Any,
    pub legal: &'a [Action],
    pub json: &'a dyn Fn() -> Value,
    pub name: &'a dyn Fn(Action) -> String,
}

impl Question<'_> {
    pub fn illegal(name: &str) -> Forfeit {
        Forfeit::new(format!("illegal move {name:?}"))
    }
}

type Maker = Arc<dyn Fn() -> Box<dyn JsonAgent> + Send + Sync>;
type Importer = dyn Fn(&str) -> Result<Maker, Error> + Send + Sync;

/// The [`JsonAgent`]s that were given names.
#[derive(Clone, Default)]
pub(crate) struct JsonAgents {
    named: Vec<(String, Maker)>,
    /// Makes the agents `py:FILE:NAME`, from what follows `py:`.
    pub importer: Option<Arc<Importer>>,
}

impl JsonAgents {
    pub fn add(&mut self, name: &str, make: Maker) {
        self.named.retain(|(known, _)| known != name);
        self.named.push((name.to_owned(), make));
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.named.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn factory<G: Game>(&self, name: &str, wire: &Wire<G>) -> Option<Factory<G>> {
        let (_, make) = self.named.iter().find(|(known, _)| known == name)?;
        Some(adapted(make.clone(), wire))
    }

    pub(super) fn import<G: Game>(&self, name: &str, wire: &Wire<G>) -> Result<Factory<G>, Error> {
        let missing = || Error::needs_python(&format!("py:{name}"));
        Ok(adapted(self.importer.as_ref().ok_or_else(missing)?(name)?, wire))
    }
}

fn adapted<G: Game>(make: Maker, wire: &Wire<G>) -> Factory<G> {
    let to_json = wire.to_json;
    Arc::new(move || Box::new(JsonAdapter { agent: make(), to_json }))
}

struct JsonAdapter<G: Game> {
    agent: Box<dyn JsonAgent>,
    to_json: fn(&G, &G::View) -> Value,
}

impl<G: Game> Agent<G> for JsonAdapter<G> {
    fn kind(&self) -> AgentKind {
        AgentKind::External
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let (json, name) = (&|| (self.to_json)(game, view), &|action| game.action_name(action));
        self.agent.choose(&Question { game, view, legal, json, name })
    }

    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        self.agent.start(seat, seed)
    }

    fn end(&mut self, payoffs: &[f64]) {
        self.agent.end(payoffs);
    }
}
