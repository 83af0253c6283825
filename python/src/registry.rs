//! The games and agents that can be named, and the operations on them.

use std::sync::Arc;

use parlor::ops::advise;
use parlor::ops::encoded::self_play::{self, Samples};
use parlor::{Job, Kit};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::vector;
use crate::errors::{briefly, to_exception};
use crate::game::{Game, Match};
use crate::{abilities, agent::Function, files, json, operations, rules::Rules, waiting::wait_for};

#[pyclass(frozen, module = "parlor._parlor")]
pub struct Registry(parlor::Registry);

/// Adds the abilities that every game from Python has.
pub fn equipped(kit: Kit<Rules>) -> Kit<Rules> {
    let kit = kit.protocol().trainable().searchable().field(&["random", "solver"]);
    kit.foreign(abilities::SCREEN, abilities::check)
}

#[pymethods]
impl Registry {
    #[staticmethod]
    fn built_in(importer: Py<PyAny>) -> Self {
        Self(files::importing(parlor::Registry::built_in(), importer))
    }

    #[staticmethod]
    fn of_rules(source: &Bound<PyAny>, importer: Py<PyAny>) -> PyResult<Self> {
        let kit = equipped(Kit::new(abilities::explained(source)?));
        Ok(Self(files::importing(parlor::Registry::new().game(kit), importer)))
    }

    fn with_agent(&self, name: &str, starter: Py<PyAny>) -> Self {
        let starter = Arc::new(starter);
        Self(self.0.clone().agent(name, move || Function::new(starter.clone())))
    }

    fn names(&self) -> Vec<&str> {
        self.0.names()
    }

    fn open(&self, spec: &str) -> PyResult<Game> {
        briefly(|| self.0.open(spec)).map(Game)
    }

    fn run<'py>(
        &self,
        operation: String,
        settings: String,
        threads: Option<usize>,
        processes: Option<bool>,
        display: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyAny>, String)> {
        let games = self.0.clone();
        let work = move |job: &Job| {
            let job = processes.into_iter().fold(job.clone(), Job::processes);
            operations::run(&operation, &games, &settings, &job)
        };
        let summary = wait_for(display, threads, work)?;
        Ok((json::to_python(display.py(), &summary.json)?, summary.text))
    }

    /// As `run`, for the position of a match, which a view may not give in full.
    fn advise<'py>(
        &self,
        played: &Match,
        settings: &str,
        threads: Option<usize>,
        display: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyAny>, String)> {
        let mut settings: advise::Settings = json::read(settings).map_err(to_exception)?;
        settings.position = Some(played.position()?);
        let games = self.0.clone();
        let analysis = wait_for(display, threads, move |job| advise::run(&games, &settings, job))?;
        Ok((json::to_python(display.py(), &analysis.to_json())?, analysis.to_string()))
    }

    fn self_play<'py>(
        &self,
        settings: &str,
        threads: Option<usize>,
        display: &Bound<'py, PyAny>,
    ) -> PyResult<(Bound<'py, PyDict>, u64)> {
        let (games, settings) = (self.0.clone(), json::read(settings).map_err(to_exception)?);
        let samples =
            wait_for(display, threads, move |job| self_play::run(&games, &settings, job))?;
        let (py, rows) = (display.py(), samples.action.len());
        let (observation, mask) = (samples.observation, samples.action_mask);
        let arrays = PyDict::new(py);
        arrays.set_item("observation", vector(py, observation.len(), observation)?)?;
        arrays.set_item("action_mask", vector(py, mask.len(), mask)?)?;
        let action = |output| if output == Samples::NO_OUTPUT { -1 } else { i64::from(output) };
        arrays.set_item("action", vector(py, rows, samples.action.into_iter().map(action))?)?;
        arrays.set_item("seat", vector(py, rows, samples.seat.into_iter().map(i64::from))?)?;
        arrays.set_item("game", vector(py, rows, samples.game.iter().map(|&game| game as i64))?)?;
        arrays.set_item("payoff", vector(py, rows, samples.payoff)?)?;
        Ok((arrays, samples.seed))
    }
}
