//! A Python function or class as an agent.

use std::sync::Arc;

use parlor::{Action, Forfeit, JsonAgent, Question, Seat};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyList, PyString};
use serde_json::Value;

use crate::objects::reading::Reader;
use crate::rules::{Rules, Sight};
use crate::{errors::call_python, interpreter::call, json};

pub struct Function {
    /// Takes a game's seed, and gives the `Seated` that plays that game.
    starter: Arc<Py<PyAny>>,
    seed: u64,
    /// Made at the game's first move, which saves a wait for the GIL.
    player: Option<Seated>,
    /// The Python `Move`s that have been legal so far, by their numbers.
    moves: Vec<Option<Py<PyString>>>,
    reader: Reader,
}

#[derive(FromPyObject)]
struct Seated {
    name: String,
    act: Py<PyAny>,
    rng: Py<PyAny>,
    /// One of OpenSpiel's bots gets the game's `Source`, a view's handle and the seat.
    is_bot: bool,
}

impl Function {
    pub fn new(starter: Arc<Py<PyAny>>) -> Self {
        Self { starter, seed: 0, player: None, moves: Vec::new(), reader: Reader::default() }
    }

    fn legal<'py>(&mut self, py: Python<'py>, question: &Question) -> PyResult<Bound<'py, PyList>> {
        static MOVE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let legal = PyList::empty(py);
        for &action in question.legal {
            let index = usize::from(action);
            self.moves.resize_with(self.moves.len().max(index + 1), || None);
            if self.moves[index].is_none() {
                let class = MOVE.import(py, "parlor._moves", "Move")?;
                let made = call(class, ((question.name)(action), action))?;
                self.moves[index] = Some(made.cast_into()?.unbind());
            }
            legal.append(&self.moves[index])?;
        }
        Ok(legal)
    }

    fn ask(&mut self, py: Python, question: &Question) -> PyResult<Result<Action, Forfeit>> {
        let legal = self.legal(py, question)?;
        let player = match &mut self.player {
            Some(player) => player,
            unmade => unmade.insert(call(self.starter.bind(py), (self.seed,))?.extract()?),
        };
        let view = view_for(py, player, question, &mut self.reader)?;
        let choice = call(player.act.bind(py), (view, legal, &player.rng))?;
        let Ok(name) = choice.cast::<PyString>() else {
            return numbered(&choice, &player.name, question).map(Ok);
        };
        let name = name.to_str()?;
        let is_named = |&action: &Action| {
            let known = self.moves[usize::from(action)].as_ref();
            known.is_some_and(|known| known.to_str(py).is_ok_and(|known| known == name))
        };
        Ok(question.legal.iter().copied().find(is_named).ok_or_else(|| Question::illegal(name)))
    }
}

/// Only where the user knows the rules' numbers. Elsewhere it is more likely meant as an index.
fn numbered(choice: &Bound<PyAny>, agent: &str, question: &Question) -> PyResult<Action> {
    let takes_numbers = question.game.is::<Rules>();
    let number =
        choice.extract().ok().filter(|_| takes_numbers && !choice.is_instance_of::<PyBool>());
    number.filter(|number| question.legal.contains(number)).ok_or_else(|| {
        let or_number = if takes_numbers { ", or its `number`" } else { "" };
        PyTypeError::new_err(format!(
            "the agent {agent} returned {choice:?}: return one of the strings in `legal`{or_number}"
        ))
    })
}

/// The bot protocol's view. That of a game from Python is read straight from its text.
fn view_for<'py>(
    py: Python<'py>,
    player: &Seated,
    question: &Question,
    reader: &mut Reader,
) -> PyResult<Bound<'py, PyAny>> {
    let typed =
        question.game.downcast_ref::<Rules>().zip(question.view.downcast_ref::<Arc<Sight>>());
    let Some((rules, sight)) = typed else { return json::to_python(py, &(question.json)()) };
    if player.is_bot {
        return Ok((rules.source(), &sight.handle, sight.seat).into_pyobject(py)?.into_any());
    }
    let text = sight.json().map_or_else(|| rules.asked_json(py, sight), Ok)?;
    reader.read(py, text)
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

    fn act(&mut self, _: &Value, _: &[String]) -> Result<String, Forfeit> {
        unreachable!("only the default `choose` calls this")
    }

    fn choose(&mut self, question: &Question) -> Result<Action, Forfeit> {
        let choice = call_python(|py| self.ask(py, question));
        choice.unwrap_or_else(|| Err(Forfeit::new("it raised an exception")))
    }
}
