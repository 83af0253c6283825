//! Agents that know no game's types, and see what an external bot would.

use std::sync::Arc;

use serde_json::Value;

use crate::agent::{Agent, AgentKind, Factory, Forfeit};
use crate::base::rng::Rng;
use crate::game::{Action, Game, Seat, Wire};

/// An agent for any game, such as a Python function. It gets the bot protocol's views and names.
pub trait JsonAgent: Send {
    /// Chooses one of the `legal` moves, and returns its name.
    fn act(&mut self, view: &Value, legal: &[String]) -> Result<String, Forfeit>;

    /// A game begins. Results repeat if the agent draws its random numbers from `seed`.
    fn start(&mut self, _seat: Seat, _seed: u64) -> Result<(), Forfeit> {
        Ok(())
    }

    /// The game has ended with these payoffs, by seat.
    fn end(&mut self, _payoffs: &[f64]) {}
}

type Maker = Arc<dyn Fn() -> Box<dyn JsonAgent> + Send + Sync>;

/// The [`JsonAgent`]s that were given names.
#[derive(Clone, Default)]
pub(crate) struct JsonAgents(Vec<(String, Maker)>);

impl JsonAgents {
    pub fn add(&mut self, name: &str, make: Maker) {
        self.0.retain(|(known, _)| known != name);
        self.0.push((name.to_owned(), make));
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn factory<G: Game>(&self, name: &str, wire: &Wire<G>) -> Option<Factory<G>> {
        let (_, make) = self.0.iter().find(|(known, _)| known == name)?;
        let (make, to_json) = (make.clone(), wire.to_json);
        Some(Arc::new(move || Box::new(JsonAdapter { agent: make(), to_json })))
    }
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
        let names: Vec<String> = legal.iter().map(|&action| game.action_name(action)).collect();
        let chosen = self.agent.act(&(self.to_json)(game, view), &names)?;
        let index = names.iter().position(|name| *name == chosen);
        index
            .map(|index| legal[index])
            .ok_or_else(|| Forfeit::new(format!("illegal move {chosen:?}")))
    }

    fn start(&mut self, seat: Seat, seed: u64) -> Result<(), Forfeit> {
        self.agent.start(seat, seed)
    }

    fn end(&mut self, payoffs: &[f64]) {
        self.agent.end(payoffs);
    }
}
