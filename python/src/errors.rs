//! Parlor's errors as Python's exceptions, and Python's exceptions on their way through Parlor.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use parlor::{Error, Job};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::interpreter::{attach, call};

pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Parlor's errors are text, so an exception waits here, under the text that stands for it.
static IN_TRANSIT: Mutex<BTreeMap<String, PyErr>> = Mutex::new(BTreeMap::new());
static RAISED: AtomicU64 = AtomicU64::new(0);
static IS_COMMAND: AtomicBool = AtomicBool::new(false);
static IS_WORKER: AtomicBool = AtomicBool::new(false);

/// Comes before the exception in a worker's error.
pub const PACKED: &str = "[packed exception] ";

pyo3::import_exception!(parlor._mistakes, UsageError);

/// For the command, where an exception has no caller to return to.
pub fn print_tracebacks() {
    IS_COMMAND.store(true, Ordering::Relaxed);
}

/// For a worker process, whose exceptions are raised again in its parent.
#[cfg(unix)]
pub fn pack_exceptions() {
    IS_WORKER.store(true, Ordering::Relaxed);
}

/// Calls the user's Python, where an error can be returned.
pub fn try_python<T>(work: impl FnOnce(Python) -> PyResult<T>) -> parlor::Result<T> {
    let outcome = attach(|py| work(py).map_err(|exception| to_error(py, exception)));
    outcome.unwrap_or_else(|| Err(Error::Interrupted("Python is shutting down".to_owned())))
}

/// Calls the user's Python. If it raises, the job stops, and ends with that same exception.
pub fn call_python<T>(work: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
    // Nothing can be called once the interpreter is shutting down.
    attach(|py| work(py).map_err(|exception| fail_job(py, exception)).ok()).flatten()
}

fn fail_job(py: Python, exception: PyErr) {
    let job = Job::current();
    if !job.is_cancelled() {
        // At once, so that no other thread prints its traceback too.
        job.cancel();
        job.fail(to_error(py, exception));
    }
}

fn to_error(py: Python, exception: PyErr) -> Error {
    if exception.is_instance_of::<UsageError>(py) {
        return Error::usage(exception.value(py));
    }
    if IS_WORKER.load(Ordering::Relaxed) {
        let summary = exception.to_string();
        let pack = py.import("parlor._processes").and_then(|module| module.getattr("pack"));
        let packed = pack.and_then(|it| call(&it, (exception.into_value(py),))?.extract());
        return Error::Failure(
            packed.map_or(summary, |packed: String| format!("{PACKED}{packed}")),
        );
    }
    if IS_COMMAND.load(Ordering::Relaxed) {
        let summary = exception.to_string();
        let report = py.import("parlor._mistakes").and_then(|module| module.getattr("report"));
        let sentence = report.and_then(|it| call(&it, (exception.into_value(py),))?.extract());
        return Error::Failure(sentence.unwrap_or(summary));
    }
    let ticket = format!("[Python exception {}]", RAISED.fetch_add(1, Ordering::Relaxed));
    lock(&IN_TRANSIT).insert(ticket.clone(), exception);
    Error::Failure(ticket)
}

pub fn to_exception(error: Error) -> PyErr {
    let message = error.to_string();
    // An operation may have added to the text, as a tournament adds how to resume.
    let found = lock(&IN_TRANSIT).extract_if(.., |ticket, _| message.contains(ticket)).next();
    if let Some((_, original)) = found {
        return original;
    }
    let reworded = attach(|py| {
        let for_python = py.import("parlor._wording")?.getattr("for_python")?;
        call(&for_python, (&message,))?.extract::<String>()
    });
    let message = match reworded {
        Some(Ok(reworded)) => reworded,
        // Such as a Ctrl-C just now.
        Some(Err(exception)) => return exception,
        None => message,
    };
    match error {
        Error::Usage(_) => PyValueError::new_err(message),
        Error::Interrupted(_) => PyKeyboardInterrupt::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// Does `work` on this thread, as a job, so that Ctrl-C or an exception in a Python game can end it.
pub fn briefly<T>(work: impl FnOnce() -> parlor::Result<T>) -> PyResult<T> {
    Job::new().poll(check_signals).enter(work).map_err(to_exception)
}

/// Python runs its signal handlers only when its main thread asks for that.
fn check_signals() {
    thread_local! {
        static LAST_CHECK: Cell<Instant> = Cell::new(Instant::now());
    }
    let now = Instant::now();
    if now - LAST_CHECK.get() >= SIGNAL_INTERVAL {
        LAST_CHECK.set(now);
        call_python(|py| py.check_signals());
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
