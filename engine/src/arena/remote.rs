//! A referee that plays in a worker process.

use std::collections::VecDeque;
use std::mem;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::block::Block;
use super::plan::Plan;
use super::record::Record;
use super::referee::{Claim, Referee, Referees, Stop};
use super::times::Times;
use super::verdict::Flaw;
use crate::base::{error::Result, job, job::Job, processes::Process};

/// Quick games are sent together, but none waits longer than this, or than the next game takes.
const SEND_TIME: Duration = Duration::from_millis(5);

pub(super) struct Remote {
    process: Process,
    arrived: VecDeque<Record>,
    times: Times,
}

impl Remote {
    pub fn start(new_referee: &Referees, plan: &Plan) -> Result<Self> {
        let mut referee = None;
        let process = Process::start(|claim, send| {
            let referee = match &mut referee {
                Some(referee) => referee,
                unmade => unmade.insert(new_referee()?),
            };
            play(&mut **referee, plan, &claim, send)
        })?;
        Ok(Self { process, arrived: VecDeque::new(), times: Times::default() })
    }
}

/// In the worker.
fn play(
    referee: &mut dyn Referee,
    plan: &Plan,
    claim: &Claim,
    send: &mut dyn FnMut((VecDeque<Record>, Times)) -> Result<()>,
) -> Result<()> {
    let stop = Stop { job: &Job::current(), is_closed: &AtomicBool::new(false) };
    let (mut records, mut last_sent) = (VecDeque::new(), Instant::now());
    for number in claim.blocks.clone() {
        let block = plan.schedule.block(claim.leg, number);
        referee.seat(&block);
        let first = if number == claim.blocks.start { claim.first_rotation } else { 0 };
        for rotation in first..plan.schedule.seats {
            let mut record = Record::default();
            let played = referee.play(&block, rotation, &mut record, &stop);
            if !matches!(played, Ok(true)) {
                send((records, referee.times().clone()))?;
                return played.and_then(|_| job::check());
            }
            records.push_back(record);
            let is_last = (number + 1, rotation + 1) == (claim.blocks.end, plan.schedule.seats);
            if is_last || last_sent.elapsed() > SEND_TIME {
                send((mem::take(&mut records), referee.times().clone()))?;
                last_sent = Instant::now();
            }
        }
    }
    Ok(())
}

impl Referee for Remote {
    fn expect(&mut self, claim: &Claim) -> Result<()> {
        self.process.ask(claim)
    }

    fn seat(&mut self, _: &Block) {}

    fn play(&mut self, _: &Block, _: usize, record: &mut Record, stop: &Stop) -> Result<bool> {
        while self.arrived.is_empty() && !stop.is_due() {
            match self.process.answer() {
                Ok(answer) => (self.arrived, self.times) = answer,
                // As for an exception on a thread, the games so far are still saved and counted.
                Err(error) if !stop.job.is_cancelled() => stop.job.fail(error),
                Err(_) => {}
            }
        }
        Ok(self.arrived.pop_front().map(|next| *record = next).is_some())
    }

    fn rescore(&mut self, _: &mut Record, _: Option<u64>) -> Result<(), Flaw> {
        unreachable!("a log is read with a referee of its own")
    }

    fn times(&self) -> &Times {
        &self.times
    }
}
