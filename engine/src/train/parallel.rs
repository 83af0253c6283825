//! Rayon behind `dyn`, so that its large generic code is compiled once, and not for every game.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use crate::base::processes::{Process, workers_for};
use crate::base::{error::Result, job, sync::lock};

/// `work(index)` for each index below `count`, in order. Each is a task of its own.
pub(super) fn each<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    run_each(count, &|index| *lock(&results[index]) = Some(work(index)));
    results.iter().filter_map(|result| lock(result).take()).collect()
}

/// As [`each`], for work that plays games. It goes to worker processes if the job wants them.
/// After one failure no task begins, since each might wait for a bot that hangs.
pub(super) fn each_played<T: Send + Serialize + DeserializeOwned>(
    count: usize,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let start = |_| {
        // After a fault in the rules, what the work goes on to give is worthless.
        Process::start(|index, send| {
            work(index).and_then(|done| job::check().and_then(|()| send(done)))
        })
    };
    let workers: Vec<_> = (0..workers_for(count as u64)).map(start).collect::<Result<_>>()?;
    let (lanes, workers) = (rayon::current_num_threads(), Mutex::new(workers));
    let next = AtomicUsize::new(0);
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    run_each(lanes.min(count), &|_| {
        let mut worker = lock(&workers).pop();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(slot) = results.get(index) else { return };
            let result = match &mut worker {
                Some(worker) => worker.ask(&index).and_then(|()| worker.answer()),
                None => work(index),
            };
            if result.is_err() {
                next.store(count, Ordering::Relaxed);
            }
            *lock(slot) = Some(result);
        }
    });
    job::check().and(results.iter().filter_map(|result| lock(result).take()).collect())
}

fn run_each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

/// As [`rayon::join`].
pub(super) fn both<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (mut one, mut other) = (None, None);
    run_both(Box::new(|| one = Some(first())), Box::new(|| other = Some(second())));
    one.zip(other).expect("both have run")
}

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

fn run_both(first: Task, second: Task) {
    rayon::join(first, second);
}
