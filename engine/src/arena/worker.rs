//! One thread's part in a round. It claims a run of blocks, plays them, formats their rows and keeps
//! sums of its own.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::log::RowWriter;
use super::queue::{BlockEnd, Piece};
use super::record::Record;
use super::referee::{Claim, Referee, Stop};
use super::round::{Round, Share};
use super::tally::Tally;
use crate::base::{error::Result, sync::lock};

/// Claims grow until they take this long or give this much text.
const CLAIM_TIME: Duration = Duration::from_millis(4);
const CLAIM_BYTES: usize = 32 << 10;
/// A finished game waits no longer than this to be handed in, or than the next game takes.
const SAVE_TIME: Duration = Duration::from_millis(20);
/// Sums are handed in once they cover this many sets of agents, so that no thread holds them all.
const MOST_FIELDS: usize = 2500;

pub(super) struct Worker<'a, 'b> {
    round: &'a Round<'b>,
    referee: &'a mut dyn Referee,
    rows: RowWriter,
    tally: Tally,
    /// The current block's games.
    games: Vec<Record>,
    piece: Piece,
    last_handed_in: Instant,
    last_forfeit: Option<Instant>,
}

impl<'a, 'b> Worker<'a, 'b> {
    pub fn new(round: &'a Round<'b>, referee: &'a mut dyn Referee) -> Self {
        Self {
            round,
            referee,
            rows: RowWriter::new(round.plan),
            tally: Tally::new(round.plan),
            games: vec![Record::default(); round.plan.schedule.seats],
            piece: Piece::default(),
            last_handed_in: Instant::now(),
            last_forfeit: None,
        }
    }

    pub fn work(mut self) -> Result<()> {
        let shares = &self.round.shares;
        let blocks = shares.last().map_or(0, |share| share.blocks.end);
        let (mut size, mut share_end) = (1, 0);
        loop {
            self.round.queue.wait_for_room();
            // A claim stays within a table, and starts small at a new one, which may be far slower.
            let end_of = |start: u64| match start < share_end {
                true => share_end.min(start + size),
                false => start + 1,
            };
            let claim = |start| (start < blocks).then(|| end_of(start));
            let next = &self.round.next_block.0;
            let Ok(start) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) else {
                self.hand_in_sums();
                return Ok(());
            };
            let (claimed, began) = (start..end_of(start), Instant::now());
            let share = &shares[shares.partition_point(|share| share.blocks.end <= start)];
            share_end = share.blocks.end;
            let saved = &self.round.saved[share.leg];
            let in_leg = |position| saved.blocks + position - share.blocks.start;
            self.referee.expect(&Claim {
                leg: share.leg,
                blocks: in_leg(start)..in_leg(claimed.end),
                first_rotation: if start == share.blocks.start { saved.begun.len() } else { 0 },
            })?;
            for position in claimed.clone() {
                if !self.play_block(share, position - share.blocks.start)? {
                    return self.hand_in();
                }
            }
            let load = (began.elapsed().div_duration_f64(CLAIM_TIME))
                .max(self.piece.text.len() as f64 / CLAIM_BYTES as f64);
            size = (((claimed.end - start) as f64 / load.max(0.5)) as u64).max(1);
            self.hand_in()?;
        }
    }

    /// Plays the share's block at `position`, from 0. Returns false if it had to stop.
    fn play_block(&mut self, share: &Share, position: u64) -> Result<bool> {
        let Round { plan, job, saved, is_logged, queue, .. } = self.round;
        let (saved, seats) = (&saved[share.leg], plan.schedule.seats);
        let block = plan.schedule.block(share.leg, saved.blocks + position);
        let begun = if position == 0 { saved.begun.as_slice() } else { &[] };
        self.games[..begun.len()].clone_from_slice(begun);
        let stop = Stop { job, is_closed: &queue.is_closed };
        if stop.is_due() {
            return Ok(false);
        }
        self.referee.seat(&block);
        for rotation in begun.len()..seats {
            let record = &mut self.games[rotation];
            if !self.referee.play(&block, rotation, record, &stop)?
                || (record.has_forfeit() && self.was_interrupted())
            {
                return Ok(false);
            }
            if !is_logged {
                continue;
            }
            if self.piece.games == 0 {
                let in_share = position * seats as u64 + rotation as u64 - saved.begun.len() as u64;
                (self.piece.leg, self.piece.first) = (share.leg, share.rows_before + in_share);
            }
            self.piece.games += 1;
            self.rows.write(&mut self.piece.text, &block, rotation, &self.games[rotation]);
            if plan.sprt.is_some() && rotation + 1 == seats {
                let score = plan.block_score(&block, &self.games);
                self.piece.block_ends.push(BlockEnd { offset: self.piece.text.len(), score });
            }
            if self.last_handed_in.elapsed() > SAVE_TIME {
                self.hand_in()?;
            }
        }
        self.tally.add_block(&block, &self.games);
        if self.tally.finishes.fields() > MOST_FIELDS {
            self.hand_in_sums();
        }
        Ok(true)
    }

    /// Whether a forfeit is to be blamed on Ctrl-C. A signal can end a bot before our own handler
    /// has run, so a forfeit out of the blue gives it a moment.
    fn was_interrupted(&mut self) -> bool {
        let previous = self.last_forfeit.replace(Instant::now());
        let is_sudden = previous.is_none_or(|time| time.elapsed() > Duration::from_secs(1));
        if is_sudden && self.round.is_logged {
            std::thread::sleep(Duration::from_millis(50));
        }
        self.round.job.is_cancelled()
    }

    fn hand_in_sums(&mut self) {
        let sums = std::mem::replace(&mut self.tally, Tally::new(self.round.plan));
        lock(&self.round.tally).merge(sums);
    }

    fn hand_in(&mut self) -> Result<()> {
        self.last_handed_in = Instant::now();
        if self.piece.games == 0 {
            return Ok(());
        }
        let next =
            Piece { text: Vec::with_capacity(self.piece.text.len() * 9 / 8), ..Piece::default() };
        self.round.queue.submit(std::mem::replace(&mut self.piece, next))
    }
}
