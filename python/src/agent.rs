//! A Python function or class as an agent.

use std::sync::Arc;

use parlor::{Forfeit, JsonAgent, Seat};
use pyo3::prelude::*;
use serde_json::Value;

use crate::{errors::call_python, interpreter::call, json};

pub struct Function {
    /// Takes a game's seed, and gives the `(view, legal) -> move` that plays that game.
    starter: Arc<Py<PyAny>>,
    seed: u64,
    /// Made at the game's first move, which saves a wait for the GIL.
    player: Option<Py<PyAny>>,
}

impl Function {
    pub fn new(starter: Arc<Py<PyAny>>) -> Self {
        Self { starter, seed: 0, player: None }
    }
}

impl Clone for Function {
    /// Another copy of the agent, which has not begun a game.
    fn clone(&self) -> Self {
        Self::new(self.starter.clone())
    }
}

impl JsonAgent for Function {
    fn start(&mut self, _: Seat, seed: u64) -> Result<(), Forfeit> {
        (self.seed, self.player) = (seed, None);
        Ok(())
    }

    fn act(&mut self, view: &Value, legal: &[String]) -> Result<String, Forfeit> {
        let choice = call_python(|py| {
            let player = match &mut self.player {
                Some(player) => player,
                unmade => unmade.insert(call(self.starter.bind(py), (self.seed,))?.unbind()),
            };
            call(player.bind(py), (json::to_python(py, view)?, legal))?.extract()
        });
        choice.ok_or_else(|| Forfeit::new("it raised an exception"))
    }
}
