//! Many environments, stepped together.

use std::sync::Mutex;

use parlor::ops::encoded::{self, Environment, Restart};
use parlor::{Error, Job, Seat};
use pyo3::prelude::*;

use crate::arrays::{Bytes, matrix, vector};
use crate::encoded::Encoding;
use crate::errors::{lock, to_exception};

#[pyclass(module = "parlor._parlor")]
pub struct Batch {
    /// Never waited for, as in [`crate::encoded::Environment`].
    inner: Mutex<encoded::Batch>,
    count: usize,
    encoding: encoded::Encoding,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        encoding: &Encoding,
        opponents: Vec<String>,
        seat: Option<Seat>,
        count: usize,
        restarts_at_once: bool,
        threads: Option<usize>,
        display: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let environments = encoding.environments(opponents, seat, count, display)?;
        let restart = if restarts_at_once { Restart::SameStep } else { Restart::NextStep };
        let inner = encoded::Batch::new(environments, restart, threads).map_err(to_exception)?;
        Ok(Self { inner: Mutex::new(inner), count, encoding: encoding.inner.clone() })
    }

    fn reset(&mut self, py: Python, seeds: Vec<Option<u64>>) -> PyResult<()> {
        py.detach(|| lock(&self.inner).reset(&seeds, &Job::new())).map_err(to_exception)
    }

    /// Takes 64-bit actions. Returns the rewards, which games ended, and which by a forfeit.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<[Bytes<'py>; 3]> {
        let output = |&bytes| {
            let action = i64::from_ne_bytes(bytes);
            usize::try_from(action).map_err(|_| {
                Error::usage(format!("action = {action} is out of range: actions count from 0"))
            })
        };
        let stepped = py.detach(|| {
            let outputs = actions.as_chunks().0.iter().map(output);
            lock(&self.inner).step(&outputs.collect::<parlor::Result<Vec<_>>>()?, &Job::new())
        });
        stepped.map_err(to_exception)?;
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
