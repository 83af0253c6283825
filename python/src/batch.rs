//! Many environments, stepped together.

use std::sync::Mutex;

use parlor::ops::encoded::{self, Environment, Restart, Snapshot};
use parlor::{AnyGame, Error, Job, Seat};
use pyo3::prelude::*;

use crate::arrays::{Bytes, matrix, vector};
use crate::encoded::{Encoding, Opponents, move_names};
use crate::errors::{briefly, lock, to_exception};
use crate::{game::seat_names, interpreter::ProcessOwned, json};

#[pyclass(module = "parlor._parlor")]
pub struct Batch {
    /// Never waited for, as in [`crate::encoded::Environment`].
    inner: ProcessOwned<Mutex<encoded::Batch>>,
    count: usize,
    encoding: encoded::Encoding,
    game: AnyGame,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        encoding: &Encoding,
        opponents: Opponents,
        seat: Option<Seat>,
        count: usize,
        restarts_at_once: bool,
        threads: Option<usize>,
        display: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let environments = encoding.environments(opponents, seat, count, display)?;
        let restart = if restarts_at_once { Restart::SameStep } else { Restart::NextStep };
        let inner = encoded::Batch::new(environments, restart, threads).map_err(to_exception)?;
        let inner = ProcessOwned::new(Mutex::new(inner));
        Ok(Self { inner, count, encoding: encoding.inner.clone(), game: encoding.game.clone() })
    }

    fn reset(&mut self, py: Python, seeds: Vec<Option<u64>>, chosen: Vec<bool>) -> PyResult<()> {
        py.detach(|| briefly(|| lock(&self.inner).reset_chosen(&seeds, &chosen, &Job::current())))
    }

    fn snapshot(&mut self) -> String {
        let snapshots: Vec<_> =
            lock(&self.inner).environments().map(Environment::snapshot).collect();
        serde_json::json!(snapshots).to_string()
    }

    fn restore(&mut self, py: Python, snapshot: &str) -> PyResult<()> {
        let snapshots: Vec<Snapshot> = json::read(snapshot).map_err(to_exception)?;
        py.detach(|| briefly(|| lock(&self.inner).restore(&snapshots, &Job::current())))
    }

    fn moves(&mut self) -> PyResult<Vec<Vec<Option<String>>>> {
        let batch = lock(&self.inner);
        batch.environments().map(|one| move_names(&self.game, one.observation())).collect()
    }

    fn render(&mut self) -> PyResult<Vec<String>> {
        let (batch, names) = (lock(&self.inner), seat_names(&self.game));
        briefly(|| batch.environments().map(|one| one.render(&names)).collect())
    }

    /// Takes 64-bit actions. Returns the rewards, which games ended, and which by a forfeit.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 3]> {
        let output = |&bytes| {
            let action = i64::from_ne_bytes(bytes);
            usize::try_from(action).map_err(|_| {
                Error::usage(format!("action = {action} is out of range: actions count from 0"))
            })
        };
        let step = || {
            let outputs = actions.as_chunks().0.iter().map(output);
            lock(&self.inner).step(&outputs.collect::<parlor::Result<Vec<_>>>()?, &Job::current())
        };
        py.detach(|| briefly(step))?;
        let batch = lock(&self.inner);
        Ok([
            vector(py, self.count, batch.payoffs().map(Option::unwrap_or_default))?,
            vector(py, self.count, batch.payoffs().map(|payoff| payoff.is_some()))?,
            vector(py, self.count, batch.forfeits())?,
        ])
    }

    /// The seats, the inputs and the masks.
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<[Bytes<'py>; 3]> {
        let batch = lock(&self.inner);
        let seats = batch.environments().map(|environment| environment.seat() as i64);
        let seen = || batch.environments().map(Environment::observation);
        let features = seen().map(|seen| seen.features.iter().copied());
        Ok([
            vector(py, self.count, seats)?,
            matrix(py, [self.count, self.encoding.inputs()], features)?,
            matrix(py, [self.count, self.encoding.outputs()], seen().map(|seen| seen.mask()))?,
        ])
    }
}
