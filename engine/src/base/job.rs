//! The handle by which a long call reports its progress and is cancelled.
//!
//! [`Job::run`] gives the work threads of its own, and each of them knows its job. That is how a
//! search or a wait for a bot learns that it should stop, from deep inside [`crate::Agent::act`].

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::error::{Error, Result};
use super::run_folder::Underway;
use super::settings::check_range;
use crate::base::sync::lock;

const MAX_THREADS: usize = 1024;
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

thread_local! {
    static CURRENT: RefCell<Option<Job>> = const { RefCell::new(None) };
}

/// What a job tells its observer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A task has begun or moved on. These come at most 20 times a second.
    Progress(&'a Progress),
    /// The task has ended, whether or not it was complete.
    Finished(&'a Progress),
    /// Something that the user will want to know.
    Note(&'a str),
    /// Something that may be a mistake, but does not stop the work.
    Warning(&'a str),
}

/// How far a task has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as `training`.
    pub task: &'static str,
    /// The steps done so far.
    pub done: u64,
    /// The steps in all.
    pub total: u64,
    /// The latest figures, in a few words.
    pub detail: String,
    /// The time since the task began.
    pub elapsed: Duration,
    /// The time left at the pace so far, once there is a pace.
    pub remaining: Option<Duration>,
}

type Observer = dyn Fn(Event) + Send + Sync;
type Prompt = fn(&str) -> bool;

/// A handle on one long call. Its clones are the same job, so any thread may cancel it.
///
/// ```
/// use parlor::{Event, Job};
///
/// let job = Job::new().threads(2).observer(|event| {
///     if let Event::Progress(progress) = event {
///         eprintln!("{}: {} of {}", progress.task, progress.done, progress.total);
///     }
/// });
/// job.cancel();
/// assert!(job.run(|| Ok(Job::current().is_cancelled()))?);
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Job {
    stop: Arc<Stop>,
    /// The run folders that it holds, the latest last.
    pub(super) folders: Arc<Mutex<Vec<PathBuf>>>,
    observer: Option<Arc<Observer>>,
    prompt: Option<Prompt>,
    poll: Option<fn()>,
    threads: Option<usize>,
    processes: Option<bool>,
    players: Arc<Players>,
}

/// What has been entered in the job so far.
#[derive(Default)]
struct Players {
    has_python: AtomicBool,
    has_bot: AtomicBool,
}

#[derive(Default)]
struct Stop {
    is_requested: AtomicBool,
    fault: Mutex<Option<Error>>,
}

impl Job {
    /// A job that uses all cores, and reports to nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of threads. Results are the same with any number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Says whether worker processes may stand in for threads, where Python would hold those up. By
    /// default they may.
    #[doc(hidden)]
    #[must_use]
    pub fn processes(self, are_wanted: bool) -> Self {
        Self { processes: Some(are_wanted), ..self }
    }

    /// A game or an agent of this job runs in Python.
    pub(crate) fn note_python(&self) {
        self.players.has_python.store(true, Ordering::Relaxed);
    }

    /// An external bot plays. A worker process could not take over its pipes and its log.
    pub(crate) fn note_bot(&self) {
        if !self.players.has_bot.swap(true, Ordering::Relaxed) && self.processes == Some(true) {
            self.report(Event::Warning(
                "an exec: bot plays, so this runs on threads, not processes",
            ));
        }
    }

    pub(crate) fn wants_processes(&self) -> bool {
        let Players { has_python, has_bot } = &*self.players;
        self.processes != Some(false)
            && has_python.load(Ordering::Relaxed)
            && !has_bot.load(Ordering::Relaxed)
    }

    /// Sends every [`Event`] to `observer`, from any of the job's threads.
    #[must_use]
    pub fn observer(self, observer: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Has the work call `poll` each time that it asks whether to stop, which may be very often.
    /// This is for a caller that has no other thread from which to cancel the job.
    #[must_use]
    pub fn poll(self, poll: fn()) -> Self {
        Self { poll: Some(poll), ..self }
    }

    /// Lets the work put a question of yes or no to the user.
    pub(crate) fn prompt(self, prompt: Option<Prompt>) -> Self {
        Self { prompt, ..self }
    }

    /// The job that this thread works for, or else a new one.
    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }

    /// Asks the work to save what it has, and to return [`Error::Interrupted`].
    pub fn cancel(&self) {
        self.stop.is_requested.store(true, Ordering::Relaxed);
    }

    /// Stops the work as [`Job::cancel`] does, but makes it return `fault`. This is for code that
    /// has no way to return an error, such as a game's rules. The first fault counts.
    pub fn fail(&self, fault: Error) {
        lock(&self.stop.fault).get_or_insert(fault);
        self.cancel();
    }

    /// Whether the work should stop. An agent that thinks for long can ask, and then play any
    /// legal move: that game is not counted.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.stop.is_requested.load(Ordering::Relaxed)
    }

    /// Does `work` as this job, on a rayon pool of its own. Every operation calls this itself.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        self.on_own_threads(&mut || outcome = work.take().map(|work| work()))?;
        self.unless_failed(outcome.expect("the work was done"))
    }

    /// Not generic, so that rayon's machinery is compiled once.
    fn on_own_threads(&self, work: &mut (dyn FnMut() + Send)) -> Result<()> {
        match self.is_current() && rayon::current_thread_index().is_some() {
            true => work(),
            false => self.pool()?.install(work),
        }
        Ok(())
    }

    /// Does `work` as this job, on the calling thread.
    pub fn enter<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        struct Restore(Option<Job>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let _outer = Restore(CURRENT.replace(Some(self.clone())));
        self.unless_failed(work())
    }

    fn is_current(&self) -> bool {
        CURRENT
            .with_borrow(|job| job.as_ref().is_some_and(|job| Arc::ptr_eq(&job.stop, &self.stop)))
    }

    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool> {
        self.threads.map(|threads| check_range("threads", threads, 1..=MAX_THREADS)).transpose()?;
        let job = self.clone();
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .stack_size(STACK_BYTES)
            .start_handler(move |_| CURRENT.set(Some(job.clone())))
            .build()
            .map_err(|cause| {
                Error::failure(format!("cannot start threads: {cause}; lower --threads"))
            })
    }

    fn unless_failed<T>(&self, outcome: Result<T>) -> Result<T> {
        lock(&self.stop.fault).clone().map_or(outcome, Err)
    }

    fn report(&self, event: Event) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (formatter.debug_struct("Job"))
            .field("threads", &self.threads)
            .field("is_cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}

/// Whether this thread's job should stop.
#[inline]
pub(crate) fn cancelled() -> bool {
    if let Some(poll) = CURRENT.with_borrow(|job| job.as_ref()?.poll) {
        poll();
    }
    CURRENT.with_borrow(|job| job.as_ref().is_some_and(Job::is_cancelled))
}

/// Fails if this thread's job should stop. For work that has nothing to save.
#[inline]
pub(crate) fn check() -> Result<()> {
    if cancelled() { Err(Error::Interrupted("nothing was saved".to_owned())) } else { Ok(()) }
}

pub(crate) fn note(message: impl Display) {
    Job::current().report(Event::Note(&message.to_string()));
}

pub(crate) fn warn(message: impl Display) {
    Job::current().report(Event::Warning(&message.to_string()));
}

/// Whether the user is at a terminal.
pub(crate) fn is_attended() -> bool {
    Job::current().prompt.is_some()
}

/// The user's answer to `question`, if there is anybody to ask.
pub(crate) fn confirm(question: &str) -> Option<bool> {
    Job::current().prompt.map(|ask| ask(question))
}

/// Counts the steps of one task, for the observer of the job in which it was made, and for those who
/// look at that job's latest folder.
pub(crate) struct Meter {
    job: Job,
    began: Instant,
    /// The steps that an earlier run did, which say nothing of the pace.
    done_before: u64,
    progress: Mutex<Progress>,
    folder: Option<PathBuf>,
}

impl Meter {
    pub fn new(task: &'static str, total: u64) -> Self {
        Self::resumed(task, 0, total)
    }

    pub fn resumed(task: &'static str, done: u64, total: u64) -> Self {
        let folder = lock(&Job::current().folders).last().cloned();
        Self::posted_in(folder.as_deref(), task, done, total)
    }

    /// For a job that holds several folders.
    pub fn posted_in(folder: Option<&Path>, task: &'static str, done: u64, total: u64) -> Self {
        let (detail, elapsed, remaining) = Default::default();
        let (job, progress) =
            (Job::current(), Progress { task, done, total, detail, elapsed, remaining });
        job.report(Event::Progress(&progress));
        folder.inspect(|folder| Underway::post(folder, task, None));
        let (progress, folder) = (Mutex::new(progress), folder.map(Path::to_owned));
        Self { job, began: Instant::now(), done_before: done, progress, folder }
    }

    pub fn advance(&self, steps: u64) {
        self.update(|progress| progress.done += steps);
    }

    pub fn set_done(&self, done: u64) {
        self.update(|progress| progress.done = done);
    }

    pub fn set_detail(&self, detail: String) {
        self.update(|progress| progress.detail = detail);
    }

    fn update(&self, change: impl FnOnce(&mut Progress)) {
        if self.job.observer.is_none() {
            return;
        }
        let mut progress = lock(&self.progress);
        change(&mut progress);
        let elapsed = self.began.elapsed();
        if elapsed >= progress.elapsed + REPORT_INTERVAL {
            let timed = progress.done.saturating_sub(self.done_before) as f64;
            let left = progress.total.saturating_sub(progress.done) as f64;
            let is_next_second = elapsed.as_secs() > progress.elapsed.as_secs();
            progress.elapsed = elapsed;
            progress.remaining =
                Duration::try_from_secs_f64(elapsed.as_secs_f64() * left / timed).ok();
            if let Some(folder) = self.folder.as_ref().filter(|_| is_next_second) {
                Underway::post(folder, progress.task, progress.remaining);
            }
            self.job.report(Event::Progress(&progress));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        let mut progress = lock(&self.progress);
        progress.elapsed = self.began.elapsed();
        self.job.report(Event::Finished(&progress));
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.job.is_cancelled()) {
            Underway::clear(folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_reaches_every_thread_of_one_job_and_no_other() {
        let [stopped, other] = [(); 2].map(|()| Job::new().threads(3));
        stopped.clone().cancel();
        let seen = |job: &Job| job.run(|| Ok(rayon::broadcast(|_| cancelled()))).unwrap();
        assert_eq!((seen(&stopped), seen(&other)), (vec![true; 3], vec![false; 3]));
        assert!(stopped.enter(|| Ok(cancelled())).unwrap() && !cancelled());
    }

    #[test]
    fn the_first_fault_takes_the_place_of_the_result() {
        let outcome = Job::new().run(|| {
            Job::current().fail(Error::failure("first"));
            Job::current().fail(Error::failure("second"));
            check()
        });
        assert_eq!(outcome.unwrap_err().to_string(), "first");
    }
}
