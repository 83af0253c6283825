//! Playing a tournament on the current rayon pool.
//!
//! Each worker claims a run of blocks, plays them, formats their rows and keeps sums of its own.
//! How the blocks are shared out depends on the clock, but no result does.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::log::{GAMES_FILE, LogFile, RowWriter};
use super::plan::Plan;
use super::queue::{Piece, Queue, Sink};
use super::record::Record;
use super::referee::{Referee, Stop, Venue};
use super::results::Results;
use super::saved::Saved;
use super::tally::Tally;
use crate::base::error::{Error, Result};
use crate::base::job::{self, Job, Meter};

/// Claims grow until they take this long or give this much text.
const CLAIM_TIME: Duration = Duration::from_millis(4);
const CLAIM_BYTES: usize = 32 << 10;
/// A finished game waits no longer than this to be handed in, or than the next game takes.
const SAVE_TIME: Duration = Duration::from_millis(20);

/// Plays a tournament and writes nothing.
pub(super) fn in_memory(venue: &dyn Venue, plan: &Plan) -> Result<Results> {
    let tally = play(venue, plan, Saved::nothing(plan), None)?;
    Ok(Results::new(plan, &tally, None))
}

/// Plays the games that are not yet `saved` in `folder`, and writes all the CSVs.
pub(crate) fn into_folder(
    venue: &dyn Venue,
    plan: &Plan,
    folder: &Path,
    mut saved: Saved,
) -> Result<Results> {
    let log = LogFile::open(&folder.join(GAMES_FILE), saved.length, plan.schedule.seats)?;
    if !saved.is_decided() {
        let meter = Meter::resumed("playing", saved.games(), plan.schedule.games());
        let sink = Sink { log, sprt: saved.sprt.clone(), meter };
        let tally = play(venue, plan, saved, Some(sink))?;
        saved = match plan.sprt {
            // The workers have counted games beyond the one at which the test ended.
            Some(_) => Saved::read(folder, plan)?,
            None => Saved { tally, ..Saved::nothing(plan) },
        };
    }
    saved.write_results(folder, plan)
}

fn play(venue: &dyn Venue, plan: &Plan, saved: Saved, sink: Option<Sink>) -> Result<Tally> {
    let first_block = saved.tally.games / plan.schedule.seats as u64;
    // Outside any job this is a new one, by which an agent can still report a fault of the host.
    let job = Job::current();
    let shared = Shared {
        job: &job,
        plan,
        is_logged: sink.is_some(),
        queue: Queue::new(sink, saved.games()),
        next_block: Alone(first_block.into()),
        begun: (first_block, &saved.begun),
    };
    let tallies = rayon::broadcast(|_| {
        let mut guard = CloseOnDrop(Some(&shared.queue));
        let tally = job.enter(|| Worker::new(&shared, venue.referee()?).work())?;
        guard.0 = guard.0.filter(|_| job.is_cancelled());
        Ok(tally)
    });
    let mut total = saved.tally;
    for tally in tallies {
        total.merge(tally?);
    }
    if job.is_cancelled() && total.games < plan.schedule.games() {
        let (saved, all) = (shared.queue.saved_games(), plan.schedule.games());
        return Err(Error::Interrupted(match shared.is_logged {
            true => format!("{saved} of {all} games are saved"),
            false => "the tournament was interrupted".to_owned(),
        }));
    }
    Ok(total)
}

/// Keeps the other workers from waiting for one that has failed, panicked or been interrupted.
struct CloseOnDrop<'a>(Option<&'a Queue>);

impl Drop for CloseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.inspect(|queue| queue.close());
    }
}

/// Has a cache line to itself.
#[repr(align(128))]
struct Alone(AtomicU64);

struct Shared<'a> {
    job: &'a Job,
    plan: &'a Plan,
    is_logged: bool,
    queue: Queue,
    next_block: Alone,
    /// The block that an earlier run left unfinished, and its saved games.
    begun: (u64, &'a [Record]),
}

struct Worker<'a> {
    shared: &'a Shared<'a>,
    referee: Box<dyn Referee>,
    rows: RowWriter,
    tally: Tally,
    /// The current block's games.
    games: Vec<Record>,
    piece: Piece,
    last_handed_in: Instant,
    last_forfeit: Option<Instant>,
}

impl<'a> Worker<'a> {
    fn new(shared: &'a Shared<'a>, referee: Box<dyn Referee>) -> Self {
        Self {
            shared,
            referee,
            rows: RowWriter::new(shared.plan),
            tally: Tally::new(shared.plan),
            games: vec![Record::default(); shared.plan.schedule.seats],
            piece: Piece::default(),
            last_handed_in: Instant::now(),
            last_forfeit: None,
        }
    }

    fn work(mut self) -> Result<Tally> {
        let schedule = &self.shared.plan.schedule;
        let (mut size, mut table_end) = (1, 0);
        loop {
            self.shared.queue.wait_for_room();
            // A claim stays within a table, and starts small at a new one, which may be far slower.
            let end_of = |start: u64| match start < table_end {
                true => table_end.min(start + size),
                false => start + 1,
            };
            let claim = |start| (start < schedule.blocks()).then(|| end_of(start));
            let next = &self.shared.next_block.0;
            let Ok(start) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) else {
                return Ok(self.tally);
            };
            let (claimed, began) = (start..end_of(start), Instant::now());
            table_end = schedule.table_end(start);
            for position in claimed.clone() {
                if !self.play_block(position)? {
                    self.hand_in()?;
                    return Ok(self.tally);
                }
            }
            let load = (began.elapsed().div_duration_f64(CLAIM_TIME))
                .max(self.piece.text.len() as f64 / CLAIM_BYTES as f64);
            size = (((claimed.end - start) as f64 / load.max(0.5)) as u64).max(1);
            self.hand_in()?;
        }
    }

    /// Returns false if it had to stop.
    fn play_block(&mut self, position: u64) -> Result<bool> {
        let shared = self.shared;
        let (plan, block) = (shared.plan, shared.plan.schedule.block(position));
        let saved = if position == shared.begun.0 { shared.begun.1 } else { &[] };
        self.games[..saved.len()].clone_from_slice(saved);
        let stop = Stop { job: shared.job, is_closed: &shared.queue.is_closed };
        if stop.is_due() {
            return Ok(false);
        }
        self.referee.seat(&block);
        let seats = plan.schedule.seats;
        for rotation in saved.len()..seats {
            let record = &mut self.games[rotation];
            if !self.referee.play(&block, rotation, record, &stop)?
                || (record.seats.iter().any(|seat| seat.forfeit.is_some())
                    && self.was_interrupted())
            {
                return Ok(false);
            }
            if !shared.is_logged {
                continue;
            }
            if self.piece.games == 0 {
                self.piece.first = position * seats as u64 + rotation as u64;
            }
            self.piece.games += 1;
            self.rows.write(&mut self.piece.text, &block, rotation, &self.games[rotation]);
            if plan.sprt.is_some() && rotation + 1 == seats {
                let score = plan.block_score(&block, &self.games);
                self.piece.scores.push((self.piece.text.len(), score));
            }
            if self.last_handed_in.elapsed() > SAVE_TIME {
                self.hand_in()?;
            }
        }
        self.tally.add_block(&block, &self.games);
        Ok(true)
    }

    /// Whether a forfeit is to be blamed on Ctrl-C. A signal can end a bot before our own handler
    /// has run, so a forfeit out of the blue gives it a moment.
    fn was_interrupted(&mut self) -> bool {
        let previous = self.last_forfeit.replace(Instant::now());
        let is_sudden = previous.is_none_or(|time| time.elapsed() > Duration::from_secs(1));
        if is_sudden && self.shared.is_logged {
            std::thread::sleep(Duration::from_millis(50));
        }
        job::cancelled()
    }

    fn hand_in(&mut self) -> Result<()> {
        self.last_handed_in = Instant::now();
        if self.piece.games == 0 {
            return Ok(());
        }
        let next =
            Piece { text: Vec::with_capacity(self.piece.text.len() * 9 / 8), ..Piece::default() };
        self.shared.queue.submit(std::mem::replace(&mut self.piece, next))
    }
}
