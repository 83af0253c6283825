//! Playing rounds side by side: on threads, or in worker processes where the rules are Python's.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Instant;

use super::variant::{Round, Table, Variant};
use crate::base::processes::{Process, workers_for};
use crate::base::{error::Result, job, sync::lock};

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub variant: usize,
    pub table: Table,
    pub number: u64,
    /// The games among equals by which it is due.
    pub due: u64,
}

/// The rounds that were finished by the `deadline`, in the order of their `tasks`.
pub(super) fn play(
    variants: &[Variant],
    tasks: &[Task],
    deadline: Option<Instant>,
    on_round: &(dyn Fn(&Task) + Sync),
) -> Result<Vec<(Task, Round)>> {
    let play = |index: usize, is_late: &AtomicBool| {
        let Task { variant, table, number, .. } = tasks[index];
        variants[variant].play(table, number, is_late)
    };
    let start =
        |_| Process::start(|index, send| send(until(deadline, |is_late| play(index, is_late))?));
    let workers = (0..workers_for(tasks.len() as u64)).map(start).collect::<Result<Vec<_>>>()?;
    let (workers, next) = (Mutex::new(workers), AtomicUsize::new(0));
    let lane = |is_late: &AtomicBool| {
        let (mut worker, mut done) = (lock(&workers).pop(), Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= tasks.len() || is_late.load(Ordering::Relaxed) || job::cancelled() {
                return done;
            }
            let round = match &mut worker {
                Some(worker) => worker.ask(&index).and_then(|()| worker.answer()),
                None => play(index, is_late),
            };
            if round.is_err() {
                next.store(tasks.len(), Ordering::Relaxed);
            }
            // A cancelled job's workers are lost, which is no failure of the run.
            if !job::cancelled() {
                done.push((index, round));
                on_round(&tasks[index]);
            }
        }
    };
    let lanes = until(deadline, |is_late| rayon::broadcast(|_| lane(is_late)));
    let mut done: Vec<_> = lanes.into_iter().flatten().collect();
    done.sort_by_key(|(index, _)| *index);
    let finished = |(index, round): (usize, Result<Option<Round>>)| {
        Some(round.transpose()?.map(|round| (tasks[index], round)))
    };
    done.into_iter().filter_map(finished).collect()
}

/// Does `work` with a flag that is raised at the `deadline`.
fn until<T>(deadline: Option<Instant>, work: impl FnOnce(&AtomicBool) -> T) -> T {
    let is_late = &AtomicBool::new(false);
    std::thread::scope(|threads| {
        let (_while_working, ended) = mpsc::channel::<()>();
        if let Some(deadline) = deadline {
            threads.spawn(move || {
                let _ = ended.recv_timeout(deadline.saturating_duration_since(Instant::now()));
                is_late.store(true, Ordering::Relaxed);
            });
        }
        work(is_late)
    })
}
