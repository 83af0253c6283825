//! Long calls. They run on another thread, while the caller's shows progress and waits for Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use parlor::{Error, Event, Job, Progress};
use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::{SIGNAL_INTERVAL, lock, to_exception};
use crate::interpreter::call;

enum Message<T> {
    Progress(Progress),
    Finished(Progress),
    Note(String),
    Warning(String),
    /// `None` if the work panicked.
    Done(Option<parlor::Result<T>>),
}

/// Does `work` without the GIL, and calls the methods of `display` as it goes.
///
/// Ctrl-C cancels it, and is raised once it has saved what it has. A second Ctrl-C does not wait.
pub fn wait_for<T: Send + 'static>(
    display: &Bound<PyAny>,
    threads: Option<usize>,
    work: impl FnOnce(&Job) -> parlor::Result<T> + Send + 'static,
) -> PyResult<T> {
    let py = display.py();
    let (job, messages) = begin(threads, work)?;
    let mut interruption: Option<PyErr> = None;
    loop {
        let shown = match py.detach(|| lock(&messages).recv_timeout(SIGNAL_INTERVAL)) {
            Ok(Message::Done(Some(outcome))) => return conclude(py, outcome, interruption),
            Ok(Message::Done(None)) | Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("Parlor failed inside: please report this"));
            }
            Ok(message) if interruption.is_none() => show(display, message),
            _ => Ok(()),
        };
        if let Err(exception) = shown.and_then(|()| py.check_signals()) {
            if interruption.is_some() {
                return Err(exception);
            }
            job.cancel();
            interruption = Some(exception);
        }
    }
}

fn begin<T: Send + 'static>(
    threads: Option<usize>,
    work: impl FnOnce(&Job) -> parlor::Result<T> + Send + 'static,
) -> PyResult<(Job, Mutex<Receiver<Message<T>>>)> {
    let (sender, receiver) = mpsc::channel();
    let reporter = sender.clone();
    let job = Job::new().observer(move |event| {
        let message = match event {
            Event::Progress(progress) => Message::Progress(progress.clone()),
            Event::Finished(progress) => Message::Finished(progress.clone()),
            Event::Note(text) => Message::Note(text.to_owned()),
            Event::Warning(text) => Message::Warning(text.to_owned()),
            _ => return,
        };
        // Sending fails only when the caller has stopped waiting.
        let _ = reporter.send(message);
    });
    let job = threads.into_iter().fold(job, Job::threads);
    let worker = job.clone();
    std::thread::Builder::new().spawn(move || {
        let work = std::panic::AssertUnwindSafe(|| work(&worker));
        let _ = sender.send(Message::Done(std::panic::catch_unwind(work).ok()));
    })?;
    Ok((job, Mutex::new(receiver)))
}

fn show<T>(display: &Bound<PyAny>, message: Message<T>) -> PyResult<()> {
    let method = |name| display.getattr(name);
    match message {
        Message::Progress(Progress { task, done, total, detail, .. }) => {
            call(&method("progress")?, (task, done, total, detail))?
        }
        Message::Finished(progress) => call(&method("finished")?, (progress.task,))?,
        Message::Note(text) => call(&method("note")?, (text,))?,
        Message::Warning(text) => call(&method("warning")?, (text,))?,
        Message::Done(_) => return Ok(()),
    };
    Ok(())
}

fn conclude<T>(py: Python, outcome: parlor::Result<T>, interruption: Option<PyErr>) -> PyResult<T> {
    match (outcome, interruption) {
        // This one says what was saved.
        (Err(stop @ Error::Interrupted(_)), Some(cause))
            if cause.is_instance_of::<PyKeyboardInterrupt>(py) =>
        {
            Err(to_exception(stop))
        }
        (_, Some(cause)) => Err(cause),
        (outcome, None) => outcome.map_err(to_exception),
    }
}
