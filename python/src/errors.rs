//! Parlor's errors as Python's exceptions, and Python's exceptions on their way through Parlor.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use parlor::{Error, Job};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// Parlor's errors are text, so an exception waits here, under the text that stands for it.
static IN_TRANSIT: Mutex<BTreeMap<String, PyErr>> = Mutex::new(BTreeMap::new());
static RAISED: AtomicU64 = AtomicU64::new(0);

/// Calls the user's Python. If it raises, the job stops, and ends with that same exception.
pub fn call_python<T>(call: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
    // Nothing can be called once the interpreter is shutting down.
    Python::try_attach(|py| call(py).map_err(fail_job).ok()).flatten()
}

fn fail_job(exception: PyErr) {
    let job = Job::current();
    if !job.is_cancelled() {
        let ticket = format!("[Python exception {}]", RAISED.fetch_add(1, Ordering::Relaxed));
        lock(&IN_TRANSIT).insert(ticket.clone(), exception);
        job.fail(Error::Failure(ticket));
    }
}

pub fn to_exception(error: Error) -> PyErr {
    let message = error.to_string();
    // An operation may have added to the text, as a tournament adds how to resume.
    let found = lock(&IN_TRANSIT).extract_if(.., |ticket, _| message.contains(ticket)).next();
    found.map(|(_, original)| original).unwrap_or_else(|| match error {
        Error::Usage(_) => PyValueError::new_err(message),
        Error::Interrupted(_) => PyKeyboardInterrupt::new_err(message),
        _ => PyRuntimeError::new_err(message),
    })
}

/// Does short `work` on this thread, as a job, so that an exception in a Python game can end it.
pub fn briefly<T>(work: impl FnOnce() -> parlor::Result<T>) -> PyResult<T> {
    Job::new().enter(work).map_err(to_exception)
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
