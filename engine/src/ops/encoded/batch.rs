//! Many environments, stepped together.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Environment, Snapshot};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Job};

/// A step that takes less than this is over before other threads could be woken to help.
const WORTH_SHARING: Duration = Duration::from_micros(100);
/// Enough pieces of work to even out the threads' loads.
const PIECES_PER_THREAD: usize = 4;
const CLOSING_THREADS: usize = 64;
/// How often the calling thread asks whether to stop, while it waits for the others.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// When an environment of a [`Batch`] begins its next game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restart {
    /// In the step after the one that ended its game, whose output is then ignored.
    NextStep,
    /// In the step that ends its game.
    SameStep,
}

/// Environments that step together, on threads that it keeps. Any number gives the same results.
#[derive(Debug)]
pub struct Batch {
    slots: Vec<Slot>,
    restart: Restart,
    pool: rayon::ThreadPool,
    last_step: Duration,
}

#[derive(Debug)]
struct Slot {
    environment: Environment,
    /// The learner's payoff, if the last step ended a game.
    payoff: Option<f64>,
    is_forfeited: bool,
}

impl Batch {
    /// A batch on this many `threads`, or else on all cores.
    pub fn new(
        environments: Vec<Environment>,
        restart: Restart,
        threads: Option<usize>,
    ) -> Result<Self> {
        let job = threads.map_or_else(Job::new, |threads| Job::new().threads(threads));
        let slot = |environment| Slot { environment, payoff: None, is_forfeited: false };
        let slots = environments.into_iter().map(slot).collect();
        Ok(Self { slots, restart, pool: job.pool()?, last_step: WORTH_SHARING })
    }

    /// Calls [`Environment::reset`] of each, with its own one of `seeds`.
    pub fn reset(&mut self, seeds: &[Option<u64>], job: &Job) -> Result<()> {
        self.reset_chosen(seeds, &vec![true; self.slots.len()], job)
    }

    /// As [`Batch::reset`], for the environments that are `chosen`. The others play on.
    pub fn reset_chosen(
        &mut self,
        seeds: &[Option<u64>],
        chosen: &[bool],
        job: &Job,
    ) -> Result<()> {
        self.check_count("seeds", seeds.len())?;
        self.check_count("choices", chosen.len())?;
        self.for_each(job, |slot, at| if chosen[at] { slot.reset(seeds[at]) } else { Ok(()) })
    }

    /// Calls [`Environment::restore`] of each, with its own one of `snapshots`.
    pub fn restore(&mut self, snapshots: &[Snapshot], job: &Job) -> Result<()> {
        self.check_count("snapshots", snapshots.len())?;
        self.for_each(job, |slot, index| slot.environment.restore(&snapshots[index]))
    }

    /// Calls [`Environment::step`] of each, with its own one of `outputs`.
    pub fn step(&mut self, outputs: &[usize], job: &Job) -> Result<()> {
        self.check_count("actions", outputs.len())?;
        // Checked first, so that a refusal leaves every game as it was.
        (self.slots.iter().zip(outputs))
            .filter(|(slot, _)| slot.environment.payoffs().is_none())
            .try_for_each(|(slot, &output)| slot.environment.check_output(output))?;
        let restart = self.restart;
        self.for_each(job, |slot, index| slot.step(outputs[index], restart))
    }

    /// The environments, in order.
    pub fn environments(&self) -> impl ExactSizeIterator<Item = &Environment> {
        self.slots.iter().map(|slot| &slot.environment)
    }

    /// The learner's payoff from each game that the last step ended.
    pub fn payoffs(&self) -> impl Iterator<Item = Option<f64>> {
        self.slots.iter().map(|slot| slot.payoff)
    }

    /// Whether the last step ended each game by an output that was not open.
    pub fn forfeits(&self) -> impl Iterator<Item = bool> {
        self.slots.iter().map(|slot| slot.is_forfeited)
    }

    fn check_count(&self, what: &str, count: usize) -> Result<()> {
        let wanted = self.slots.len();
        if count == wanted {
            return Ok(());
        }
        Err(Error::usage(format!("there are {count} {what}: give one for each of {wanted} games")))
    }

    fn for_each(
        &mut self,
        job: &Job,
        work: impl Fn(&mut Slot, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let in_order = |first: usize, slots: &mut [Slot]| {
            job.enter(|| slots.iter_mut().zip(first..).try_for_each(|(slot, at)| work(slot, at)))
        };
        let (started, threads) = (Instant::now(), self.pool.current_num_threads());
        let outcome = if threads == 1 || self.last_step < WORTH_SHARING {
            in_order(0, &mut self.slots)
        } else {
            let length = self.slots.len().div_ceil(threads * PIECES_PER_THREAD).max(1);
            let pieces = self.slots.par_chunks_mut(length).enumerate();
            let (sender, outcome) = mpsc::channel();
            let shared = move || pieces.try_for_each(|(at, slots)| in_order(at * length, slots));
            self.pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(shared())));
                loop {
                    match outcome.recv_timeout(POLL_INTERVAL) {
                        Err(RecvTimeoutError::Timeout) => _ = job.enter(job::check),
                        // Nothing is sent after a panic, which the scope passes on.
                        sent => return sent.unwrap_or(Ok(())),
                    }
                }
            })
        };
        self.last_step = started.elapsed();
        // The job may have failed after the last game had asked.
        job.enter(|| outcome)
    }
}

impl Drop for Batch {
    /// A bot may take a second to exit, as it does when a forked child holds its input open.
    fn drop(&mut self) {
        if !self.environments().any(Environment::has_outside_code) {
            return;
        }
        let length = self.slots.len().div_ceil(CLOSING_THREADS);
        thread::scope(|scope| {
            while !self.slots.is_empty() {
                let piece = self.slots.split_off(self.slots.len().saturating_sub(length));
                // If no thread can start, the piece is dropped on this one.
                let _ = thread::Builder::new().spawn_scoped(scope, || drop(piece));
            }
        });
    }
}

impl Slot {
    fn reset(&mut self, seed: Option<u64>) -> Result<()> {
        (self.payoff, self.is_forfeited) = (None, false);
        self.environment.reset(seed)
    }

    fn step(&mut self, output: usize, restart: Restart) -> Result<()> {
        if self.environment.payoffs().is_some() {
            return self.reset(None);
        }
        let environment = &mut self.environment;
        environment.step(output)?;
        self.payoff = environment.payoffs().map(|payoffs| payoffs[environment.seat()]);
        self.is_forfeited = environment.is_forfeited();
        if self.payoff.is_some() && restart == Restart::SameStep {
            environment.reset(None)?;
        }
        Ok(())
    }
}
