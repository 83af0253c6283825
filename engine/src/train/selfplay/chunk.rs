//! One thread's share of an iteration's games.

use super::{Choice, Figures, Occupant, Playout, Positions, Seating};
use crate::base::error::{Error, Result};
use crate::game::{Game, Seat, Turn, faults};
use crate::nn::Features;
use crate::train::fit::Rows;

/// An episode cannot be left halfway, so it may take a chunk this many times past its bytes.
const OVERDRAFT: usize = 3;

/// Turns the games of one chunk into a learner's samples.
pub(in crate::train) trait Recorder: Send {
    type Game: Features;

    /// A learning seat has made this `choice` and is about to play it, as `seating.decision` shows.
    fn decision(
        &mut self,
        seating: &mut Seating<Self::Game>,
        playout: &Playout<Self::Game>,
        choice: Choice,
    ) -> Result<()>;

    fn end_episode(&mut self, game: &Self::Game, end: &<Self::Game as Game>::State) -> Result<()>;

    fn samples(&self) -> usize;

    /// All that a learner reads of it afterwards, and so all that a worker process sends back.
    fn stores(&mut self) -> Vec<&mut Rows>;

    /// The memory that its samples take.
    fn bytes(&self) -> usize;
}

/// What one chunk is to gather.
#[derive(Clone, Copy, Debug)]
pub(in crate::train) struct Quota {
    /// It plays whole games until it has this many samples.
    pub samples: usize,
    /// Past this much memory it leaves even a game in progress, at the end of an episode.
    pub bytes: usize,
}

impl Quota {
    /// Refuses an episode whose samples have grown to `bytes`, if that is too much.
    #[inline]
    pub fn check(self, bytes: usize) -> Result<()> {
        if bytes <= OVERDRAFT * self.bytes {
            return Ok(());
        }
        Err(Error::usage(format!(
            "one episode's samples passed the limit of {} MB: lower samples, so that fewer games \
             are held at once, or deep_cfr.traversal_nodes, or train on a shorter game",
            (OVERDRAFT * self.bytes) >> 20
        )))
    }
}

pub(super) struct Chunk<R> {
    pub quota: Quota,
    pub recorder: R,
    pub positions: Positions,
    pub figures: Figures,
}

impl<R: Recorder> Chunk<R> {
    /// The cap on games ends a chunk in which the learner never gets a move.
    pub fn wants_more(&self) -> bool {
        self.recorder.samples() < self.quota.samples
            && self.figures.games < 100 * self.quota.samples as u64
            && !self.is_full()
    }

    pub fn is_full(&self) -> bool {
        self.recorder.bytes() + self.positions.rows.bytes() > self.quota.bytes
    }

    pub fn play_game(&mut self, seating: &mut Seating<R::Game>, seed: u64) -> Result<()> {
        let (game, mut playout) = (seating.game, seating.start(seed)?);
        let (mut learners_moves, mut is_recording) = (Vec::new(), true);
        self.figures.games += 1;
        while let Some(opener) = playout.begin_episode()? {
            let mut mover = Some(opener);
            while let Some(seat) = mover {
                let choice = seating.choose(&mut playout, seat)?;
                if is_recording && seating.line_up[seat] == Occupant::Learner {
                    self.positions.meet(&seating.decision, seat);
                    learners_moves.push(choice.action);
                }
                if is_recording && seating.line_up[seat].learns() {
                    self.recorder.decision(seating, &playout, choice)?;
                    self.quota.check(self.recorder.bytes())?;
                }
                mover = playout.play(choice.action)?;
            }
            let end = playout.state();
            check_rewards(game, end)?;
            self.recorder.end_episode(game, end)?;
            self.positions.end_episode(|seat| game.reward(end, seat));
            for action in learners_moves.drain(..) {
                game.observe(end, action, |index, value| self.figures.record(index, value));
            }
            is_recording = !self.is_full() && !seating.learners_are_out(end);
            if !is_recording && !seating.variant.external {
                break;
            }
        }
        seating.finish(playout.state());
        Ok(())
    }
}

fn check_rewards<G: Features>(game: &G, end: &G::State) -> Result<()> {
    // The outcome that is read off a broken payoff is finite, and means nothing.
    let is_over = game.turn(end) == Turn::Over;
    let is_broken = |&seat: &Seat| {
        !game.reward(end, seat).is_finite() || is_over && !game.payoff(end, seat).is_finite()
    };
    match (0..game.seats()).find(is_broken) {
        None => Ok(()),
        Some(seat) => Err(faults::broken(
            game,
            format!("the reward of seat {seat} is not a finite number in {}", faults::brief(end)),
            "give finite numbers in payoff, and a payoff_range that holds them",
        )),
    }
}
