//! Encodings, and environments of one game at a time.

use std::path::PathBuf;
use std::sync::Mutex;

use parlor::ops::encoded::{self, Layer, Observation};
use parlor::{AnyGame, Error, Position, Seat};
use pyo3::prelude::*;

use crate::arrays::{Bytes, vector};
use crate::errors::{briefly, lock};
use crate::game::{Match, seat_names};
use crate::{interpreter::ProcessOwned, json, waiting::wait_for};

#[pyclass(frozen, module = "parlor._parlor")]
pub struct Encoding {
    pub inner: encoded::Encoding,
    pub game: AnyGame,
}

/// Their names, and the seconds that a bot has to move and to start.
pub type Opponents = (Vec<String>, Option<f64>, Option<f64>);

/// The inputs, and the name of the move that each output stands for.
type Encoded<'py> = (Bytes<'py>, Vec<Option<String>>);

#[pymethods]
impl Encoding {
    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    #[getter]
    fn inputs(&self) -> usize {
        self.inner.inputs()
    }

    #[getter]
    fn outputs(&self) -> usize {
        self.inner.outputs()
    }

    #[getter]
    fn input_range(&self) -> (f32, f32) {
        self.inner.input_range()
    }

    fn encode_view<'py>(&self, py: Python<'py>, view: &str) -> PyResult<Encoded<'py>> {
        let refusal = |cause| Error::usage(format!("this is no view of a seat to move: {cause}"));
        self.encode(py, &briefly(|| self.game.position(&json::read(view)?).map_err(refusal))?)
    }

    fn encode_match<'py>(&self, py: Python<'py>, played: &Match) -> PyResult<Encoded<'py>> {
        self.encode(py, &played.position()?)
    }

    fn save_model(&self, layers: Vec<(Vec<f32>, Vec<f32>)>, path: PathBuf) -> PyResult<()> {
        let layers = layers.into_iter().map(|(weight, bias)| Layer::new(weight, bias));
        briefly(|| self.inner.save_model(&layers.collect::<Vec<_>>(), &path))
    }

    fn alone(&self) -> PyResult<Environment> {
        let inner = briefly(|| encoded::Environment::alone(&self.inner))?;
        Ok(Environment { inner: ProcessOwned::new(Mutex::new(inner)), game: self.game.clone() })
    }

    fn against(
        &self,
        opponents: Opponents,
        seat: Option<Seat>,
        display: &Bound<PyAny>,
    ) -> PyResult<Environment> {
        let inner = self.environments(opponents, seat, 1, display)?.remove(0);
        Ok(Environment { inner: ProcessOwned::new(Mutex::new(inner)), game: self.game.clone() })
    }
}

impl Encoding {
    pub fn environments(
        &self,
        opponents: Opponents,
        seat: Option<Seat>,
        count: usize,
        display: &Bound<PyAny>,
    ) -> PyResult<Vec<encoded::Environment>> {
        let (game, encoding) = (self.game.clone(), self.inner.clone());
        let make = move || {
            let (names, move_time, start_time) = opponents;
            let agents = names.iter().map(|name| game.timed_agent(name, move_time, start_time));
            let agents = agents.collect::<parlor::Result<Vec<_>>>()?;
            (0..count).map(|_| encoded::Environment::against(&encoding, &agents, seat)).collect()
        };
        // An opponent may have to solve the game first.
        wait_for(display, None, move |job| job.run(make))
    }

    fn encode<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Encoded<'py>> {
        let seen = briefly(|| self.inner.observe(position))?;
        Ok((features(py, &seen)?, move_names(&self.game, &seen)?))
    }
}

#[pyclass(module = "parlor._parlor")]
pub struct Environment {
    /// Agents are not `Sync`, which a Python object must be. Methods never wait for this lock,
    /// because PyO3 lends the object to one of them at a time.
    inner: ProcessOwned<Mutex<encoded::Environment>>,
    game: AnyGame,
}

#[pymethods]
impl Environment {
    fn reset(&mut self, py: Python, seed: Option<u64>) -> PyResult<()> {
        py.detach(|| briefly(|| lock(&self.inner).reset(seed)))
    }

    fn step(&mut self, py: Python, action: usize) -> PyResult<Option<Vec<f64>>> {
        py.detach(|| {
            let mut inner = lock(&self.inner);
            briefly(|| inner.step(action))?;
            Ok(inner.payoffs().map(<[f64]>::to_vec))
        })
    }

    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<(Seat, Bytes<'py>, Bytes<'py>)> {
        let inner = lock(&self.inner);
        let seen = inner.observation();
        Ok((inner.seat(), features(py, seen)?, vector(py, seen.moves.len(), seen.mask())?))
    }

    fn observe_waiting<'py>(
        &mut self,
        py: Python<'py>,
        seat: Seat,
    ) -> PyResult<Option<Bytes<'py>>> {
        let features = briefly(|| lock(&self.inner).observe_waiting(seat))?;
        features.map(|features| vector(py, features.len(), features)).transpose()
    }

    fn snapshot(&mut self) -> String {
        serde_json::json!(lock(&self.inner).snapshot()).to_string()
    }

    fn restore(&mut self, py: Python, snapshot: &str) -> PyResult<()> {
        py.detach(|| briefly(|| lock(&self.inner).restore(&json::read(snapshot)?)))
    }

    fn moves(&mut self) -> PyResult<Vec<Option<String>>> {
        move_names(&self.game, lock(&self.inner).observation())
    }

    fn is_forfeited(&mut self) -> bool {
        lock(&self.inner).is_forfeited()
    }

    fn render(&mut self) -> PyResult<String> {
        briefly(|| lock(&self.inner).render(&seat_names(&self.game)))
    }
}

fn features<'py>(py: Python<'py>, seen: &Observation) -> PyResult<Bytes<'py>> {
    vector(py, seen.features.len(), seen.features.iter().copied())
}

pub fn move_names(game: &AnyGame, seen: &Observation) -> PyResult<Vec<Option<String>>> {
    briefly(|| Ok(seen.moves.iter().map(|open| open.map(|open| game.action_name(open))).collect()))
}
