//! Putting the workers' rows in order, and saving them as they come.
//!
//! There is no writing thread. A worker that finds the log free writes all that is ready, and one
//! that finds it busy leaves its rows and plays on.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};

use super::log::LogFile;
use crate::base::sync::lock;
use crate::base::{error::Result, job::Meter};
use crate::stats::{Sprt, Trial};

/// How far, per thread, the others may run ahead of a slow game.
const WAITING_BYTES_PER_THREAD: usize = 128 << 10;

/// The rows of consecutive games.
#[derive(Default)]
pub(super) struct Piece {
    pub leg: usize,
    /// The first game's position among the round's rows, from 0.
    pub first: u64,
    pub games: u64,
    pub text: Vec<u8>,
    /// Only for a sequential test.
    pub block_ends: Vec<BlockEnd>,
}

pub(super) struct BlockEnd {
    /// In the piece's text.
    pub offset: usize,
    pub score: Trial,
}

/// What must see the games in order.
pub(super) struct Sink {
    pub log: LogFile,
    /// The games in the log.
    pub games: u64,
    pub sprt: Option<Sprt>,
    pub meter: Meter,
}

impl Sink {
    /// Saves a piece, up to where the sequential test ends. Returns whether more is wanted.
    fn save(&mut self, piece: &Piece) -> Result<bool> {
        let decided_at = self.sprt.as_mut().and_then(|sprt| {
            piece.block_ends.iter().find_map(|end| {
                sprt.add_block(end.score.clone());
                sprt.verdict().map(|_| end.offset)
            })
        });
        self.log.append(piece.leg, &piece.text[..decided_at.unwrap_or(piece.text.len())])?;
        if let Some(sprt) = &self.sprt {
            let (ratio, (low, high)) = (sprt.log_likelihood_ratio(), sprt.bounds);
            self.meter.set_detail(format!("LLR {ratio:.2} ({low:.2}, {high:.2})"));
        }
        self.games += piece.games;
        self.meter.advance(piece.games);
        Ok(decided_at.is_none())
    }
}

pub(super) struct Queue<'a> {
    state: Mutex<State<'a>>,
    has_room: Condvar,
    pub is_closed: AtomicBool,
}

struct State<'a> {
    waiting: BTreeMap<u64, Piece>,
    waiting_bytes: usize,
    saved_games: u64,
    /// Absent while a worker is writing, and for good once nothing more may be written.
    sink: Option<&'a mut Sink>,
}

impl<'a> Queue<'a> {
    /// Without a sink, no pieces may be given, and the queue serves only to stop the workers.
    pub fn new(sink: Option<&'a mut Sink>) -> Self {
        let state = State { waiting: BTreeMap::new(), waiting_bytes: 0, saved_games: 0, sink };
        Self { state: Mutex::new(state), has_room: Condvar::new(), is_closed: false.into() }
    }

    pub fn submit(&self, piece: Piece) -> Result<()> {
        let mut state = self.lock();
        state.waiting_bytes += piece.text.len();
        state.waiting.insert(piece.first, piece);
        let Some(sink) = state.sink.take() else { return Ok(()) };
        loop {
            let next = state.saved_games;
            let Some(piece) = state.waiting.remove(&next) else { break };
            drop(state);
            if !sink.save(&piece)? {
                self.close();
                return Ok(());
            }
            state = self.lock();
            state.saved_games += piece.games;
            state.waiting_bytes -= piece.text.len();
            self.has_room.notify_all();
        }
        state.sink = Some(sink);
        Ok(())
    }

    /// Waits while too much is unsaved. The caller must hold no games that others wait for.
    pub fn wait_for_room(&self) {
        let limit = WAITING_BYTES_PER_THREAD * rayon::current_num_threads();
        let is_full = |state: &mut State| state.waiting_bytes > limit && !self.is_closed();
        drop(self.has_room.wait_while(self.lock(), is_full));
    }

    /// Tells every worker to stop.
    pub fn close(&self) {
        let _state = self.lock();
        self.is_closed.store(true, Ordering::Relaxed);
        self.has_room.notify_all();
    }

    #[inline]
    fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        lock(&self.state)
    }
}
