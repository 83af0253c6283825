//! Playing one round on all threads.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::plan::Plan;
use super::queue::{Queue, Sink};
use super::referee::{Referee, Referees};
use super::remote::Remote;
use super::saved::{Saved, SavedLeg};
use super::tally::Tally;
use super::times::Times;
use super::worker::Worker;
use crate::base::sync::lock;
use crate::base::{error::Result, job::Job, processes};

/// A referee for each thread, kept with its agents from round to round.
pub(super) struct Crew<'a> {
    pub plan: &'a Plan,
    new_referee: &'a Referees,
    referees: Vec<Mutex<Option<Box<dyn Referee>>>>,
    job: Job,
}

/// The blocks that a round plays of one leg.
pub(super) struct Share {
    pub leg: usize,
    /// Their positions in the round.
    pub blocks: Range<u64>,
    /// The rows that the round adds to the log before theirs.
    pub rows_before: u64,
}

pub(super) struct Round<'a> {
    pub plan: &'a Plan,
    pub job: &'a Job,
    pub saved: &'a [SavedLeg],
    pub shares: Vec<Share>,
    pub next_block: Alone,
    pub is_logged: bool,
    pub queue: Queue<'a>,
    /// The sums that the workers have handed in.
    pub tally: Mutex<Tally>,
}

/// Has a cache line to itself.
#[repr(align(128))]
pub(super) struct Alone(pub AtomicU64);

impl<'a> Crew<'a> {
    pub fn new(new_referee: &'a Referees, plan: &'a Plan) -> Self {
        let referees = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        // Outside any job this is a new one, by which an agent can still report a fault of the host.
        Self { plan, new_referee, referees, job: Job::current() }
    }

    /// Plays every table up to its block number `limit`, and adds that to `saved`. If the round is
    /// cut short it returns false, and only the log has its games.
    pub fn play(&self, saved: &mut Saved, limit: u64, mut sink: Option<&mut Sink>) -> Result<bool> {
        let (plan, job) = (self.plan, &self.job);
        let round = Round {
            plan,
            job,
            saved: &saved.legs,
            shares: shares(plan, &saved.legs, limit),
            next_block: Alone(0.into()),
            is_logged: sink.is_some(),
            queue: Queue::new(sink.as_deref_mut()),
            tally: Tally::new(plan).into(),
        };
        let blocks = round.shares.last().map_or(0, |share| share.blocks.end);
        let workers = processes::workers_for(blocks);
        for slot in &self.referees[..workers] {
            if lock(slot).is_none() {
                let remote = Remote::start(self.new_referee, plan)?;
                *lock(slot) = Some(Box::new(remote));
            }
        }
        let outcomes = rayon::broadcast(|thread| {
            let mut guard = CloseOnDrop(Some(&round.queue));
            let mut slot = lock(&self.referees[thread.index()]);
            job.enter(|| {
                if workers > 0 && slot.is_none() {
                    return Ok(());
                }
                let referee = slot.take().map_or_else(|| (self.new_referee)(), Ok)?;
                Worker::new(&round, &mut **slot.insert(referee)).work()
            })?;
            guard.0 = guard.0.filter(|_| job.is_cancelled());
            Ok(())
        });
        outcomes.into_iter().collect::<Result<()>>()?;
        let tally = std::mem::replace(&mut *lock(&round.tally), Tally::new(plan));
        let shares = round.shares;
        drop(round.queue);
        let is_decided = sink.as_ref().and_then(|sink| sink.sprt.as_ref()?.verdict()).is_some();
        if tally.games < blocks * plan.schedule.seats as u64 || is_decided {
            return Ok(false);
        }
        saved.tally.merge(tally);
        for Share { leg, blocks, .. } in shares {
            let blocks = saved.legs[leg].blocks + (blocks.end - blocks.start);
            saved.legs[leg] = SavedLeg { blocks, begun: Vec::new() };
        }
        if let Some(sink) = sink {
            (saved.layout, saved.sprt) = (sink.log.layout.clone(), sink.sprt.clone());
        }
        Ok(true)
    }

    /// The `earlier` times, and those of all rounds.
    pub fn times(&self, earlier: &Times) -> Times {
        let mut times = earlier.clone();
        for slot in &self.referees {
            lock(slot).iter().for_each(|referee| times.add(referee.times()));
        }
        times
    }
}

impl Drop for Crew<'_> {
    /// Each bot may take a second to exit, so the threads dismiss theirs side by side.
    fn drop(&mut self) {
        rayon::broadcast(|thread| drop(self.referees[thread.index()].lock().map(|mut x| x.take())));
    }
}

fn shares(plan: &Plan, saved: &[SavedLeg], limit: u64) -> Vec<Share> {
    let (mut shares, mut start, mut rows_before) = (Vec::new(), 0, 0);
    for (leg, saved) in saved.iter().enumerate() {
        let blocks = plan.schedule.blocks_below(leg, limit).saturating_sub(saved.blocks);
        if blocks > 0 {
            shares.push(Share { leg, blocks: start..start + blocks, rows_before });
            start += blocks;
            rows_before += blocks * plan.schedule.seats as u64 - saved.begun.len() as u64;
        }
    }
    shares
}

/// Keeps the other workers from waiting for one that has failed, panicked or been interrupted.
struct CloseOnDrop<'a, 'b>(Option<&'a Queue<'b>>);

impl Drop for CloseOnDrop<'_, '_> {
    fn drop(&mut self) {
        self.0.inspect(|queue| queue.close());
    }
}
