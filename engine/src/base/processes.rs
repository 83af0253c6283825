//! Worker processes, for work that threads cannot share because it runs in Python.
//!
//! A worker is a fork, so it has the game, the agents and the weights as they are, and gets only
//! the numbers of its tasks. Random streams are named by those, so the results are the same.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, OnceLock};

use serde::{Serialize, de::DeserializeOwned};

use super::error::{Error, Result};
use super::job::{self, Event, Job};
use super::sync::lock;

static FORKER: OnceLock<Forker> = OnceLock::new();

/// How to make a worker. Only the Python package has one, since the interpreter must take part.
#[derive(Clone, Copy, Debug)]
pub struct Forker {
    /// Makes a process that runs the function and ends.
    pub fork: fn(&mut dyn FnMut(Link)) -> Result<Link>,
    /// Turns a worker's error into one of this process.
    pub adopt: fn(Error) -> Error,
}

/// One end of the line to a worker. Dropping the parent's end kills the worker.
pub struct Link {
    /// At the parent's end, it fails once the job is cancelled.
    pub reader: Box<dyn Read + Send>,
    /// Flushed after each message.
    pub writer: Box<dyn Write + Send>,
}

impl Forker {
    /// Lets every job of this process use it.
    pub fn install(self) {
        FORKER.get_or_init(|| self);
    }
}

impl Link {
    fn send(&mut self, message: &impl Serialize) -> Result<()> {
        let mut bytes = Vec::new();
        ciborium::into_writer(message, &mut bytes).map_err(Error::failure)?;
        self.writer.write_all(&bytes).and_then(|()| self.writer.flush()).map_err(lost)
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        ciborium::from_reader(&mut self.reader).map_err(|cause| match cause {
            ciborium::de::Error::Io(cause) => lost(cause),
            cause => Error::failure(format!("a worker process cannot be understood: {cause}")),
        })
    }
}

fn lost(cause: io::Error) -> Error {
    let fix =
        "look for a crash or an exit in the Python code, which --threads 1 runs in this process";
    let failure = || Error::failure(format!("a worker process was lost ({cause}): {fix}"));
    job::check().err().unwrap_or_else(failure)
}

/// How many workers the current job should share so many `tasks` among. None leaves them to threads.
pub(crate) fn workers_for(tasks: u64) -> usize {
    let count = (rayon::current_num_threads() as u64).min(tasks) as usize;
    if count > 1 && FORKER.get().is_some() && Job::current().wants_processes() { count } else { 0 }
}

/// The parent's handle on a process. Start them only while the job's other threads are idle: a lock
/// that one of those holds would never be released in the fork.
pub(crate) struct Process(Link);

impl Process {
    /// `serve` does a task in the worker, and passes on its answers as it has them.
    pub fn start<Task: DeserializeOwned, Answer: Serialize>(
        mut serve: impl FnMut(Task, &mut dyn FnMut(Answer) -> Result<()>) -> Result<()>,
    ) -> Result<Self> {
        let mut work = |mut link: Link| {
            let warnings = Arc::new(Mutex::new(Vec::new()));
            let kept = warnings.clone();
            let job = Job::new().processes(false).observer(move |event| {
                if let Event::Warning(text) = event {
                    lock(&kept).push(text.to_owned());
                }
            });
            while let Ok(task) = link.receive() {
                let mut reply =
                    |answer| link.send(&(answer, std::mem::take(&mut *lock(&warnings))));
                if let Err(error) = job.enter(|| serve(task, &mut |answer| reply(Ok(answer)))) {
                    let _ = reply(Err(error));
                }
            }
        };
        (FORKER.get().expect("`workers_for` saw it").fork)(&mut work).map(Self)
    }

    pub fn ask(&mut self, task: &impl Serialize) -> Result<()> {
        self.0.send(task)
    }

    pub fn answer<Answer: DeserializeOwned>(&mut self) -> Result<Answer> {
        let (answer, warnings): (Result<Answer>, Vec<String>) = self.0.receive()?;
        warnings.iter().for_each(job::warn);
        answer.map_err(FORKER.get().expect("it made this worker").adopt)
    }
}
