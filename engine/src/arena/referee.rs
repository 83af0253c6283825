//! Playing one game: asking the agents, and settling forfeits. The rest of the arena sees only the
//! trait here, and so is compiled once for all games.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::block::Block;
use super::moves;
use super::record::Record;
use super::seating::Seating;
use super::times::Times;
use super::verdict::{self, Flaw, Reasons};
use crate::agent::{Factory, Forfeit, Watcher};
use crate::base::error::{Error, Result};
use crate::base::text::one_line;
use crate::base::{job::Job, rng::Rng};
use crate::game::{Action, Game, MAX_SEATS, Match, Seat, Turn};

const MAX_REASON_CHARS: usize = 300;

/// Makes a referee for each thread, for one game and the agents that were entered for it.
pub(crate) type Referees = Box<dyn Fn() -> Result<Box<dyn Referee>> + Send + Sync>;

/// Consecutive blocks of one leg. The first may have been begun.
#[derive(Serialize, Deserialize)]
pub(crate) struct Claim {
    pub leg: usize,
    pub blocks: Range<u64>,
    pub first_rotation: usize,
}

pub(crate) trait Referee: Send {
    /// These games are asked for next, in order.
    fn expect(&mut self, _claim: &Claim) -> Result<()> {
        Ok(())
    }

    /// Gets an agent ready for each entry of the block's line-up.
    fn seat(&mut self, block: &Block);

    /// Plays a game of the seated block into `record`. Returns false if `stop` cut it short.
    fn play(
        &mut self,
        block: &Block,
        rotation: usize,
        record: &mut Record,
        stop: &Stop,
    ) -> Result<bool>;

    /// Works out the rest of `record` from its moves, but for the forfeits' reasons. `deal` is the
    /// seed of its chance events, if that is known.
    fn rescore(&mut self, record: &mut Record, deal: Option<u64>) -> Result<(), Flaw>;

    /// How long each agent has thought at this referee's tables.
    fn times(&self) -> &Times;
}

/// The reasons to give up a game.
pub(crate) struct Stop<'a> {
    pub job: &'a Job,
    pub is_closed: &'a AtomicBool,
}

impl Stop<'_> {
    #[inline]
    pub fn is_due(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed) || self.job.is_cancelled()
    }
}

/// A game may have `allowed_moves`, whatever [`Game::max_moves`] says.
pub(crate) fn referees<G: Game>(game: G, agents: Vec<Factory<G>>, allowed_moves: u64) -> Referees {
    Box::new(move || {
        let mut current = Match::new(game.clone(), 0)?;
        current.allow_moves(allowed_moves);
        Ok(Box::new(TypedReferee {
            current,
            seating: Seating::new(agents.clone()),
            streams: ArrayVec::new(),
            watchers: Vec::new(),
            history: Vec::new(),
            forfeits: Reasons::default(),
            times: Times::new(agents.len()),
        }))
    })
}

struct TypedReferee<G: Game> {
    current: Match<G>,
    seating: Seating<G>,
    /// For each seat at which an agent was started.
    streams: ArrayVec<Rng, MAX_SEATS>,
    /// For the seats whose agents observe, and the game's steps so far if there are any such.
    watchers: Vec<(Seat, Watcher<G>)>,
    history: Vec<Action>,
    forfeits: Reasons,
    times: Times,
}

impl<G: Game> Referee for TypedReferee<G> {
    fn seat(&mut self, block: &Block) {
        self.seating.seat(block);
    }

    fn play(
        &mut self,
        block: &Block,
        rotation: usize,
        record: &mut Record,
        stop: &Stop,
    ) -> Result<bool> {
        record.moves.clear();
        record.reset_counts();
        self.streams.clear();
        self.watchers.clear();
        self.history.clear();
        let is_finished = self.play_out(block, rotation, record, stop).and_then(|()| {
            // An agent that is told to stop may play any move, even the game's last.
            if stop.is_due() {
                self.forfeits = Reasons::default();
                return Ok(false);
            }
            verdict::settle(&self.current, &mut self.forfeits, record).map(|()| true)
        });
        let mut payoffs = [0.0; MAX_SEATS];
        if let Ok(true) = is_finished {
            payoffs.iter_mut().zip(&record.seats).for_each(|(payoff, seat)| *payoff = seat.payoff);
        }
        for seat in 0..self.streams.len() {
            self.seating.agent(block.entry(rotation, seat)).end(&payoffs[..block.line_up.len()]);
        }
        is_finished
    }

    fn rescore(&mut self, record: &mut Record, deal: Option<u64>) -> Result<(), Flaw> {
        verdict::rescore(&mut self.current, record, deal)
    }

    fn times(&self) -> &Times {
        &self.times
    }
}

impl<G: Game> TypedReferee<G> {
    /// Plays until the game ends by its rules or by a forfeit, or until `stop` is due.
    fn play_out(
        &mut self,
        block: &Block,
        rotation: usize,
        record: &mut Record,
        stop: &Stop,
    ) -> Result<()> {
        let seats = block.line_up.len();
        self.current.restart(block.chance_seed(rotation))?;
        for seat in 0..seats {
            if stop.is_due() {
                return Ok(());
            }
            let seed = block.agent_seed(rotation, seat);
            self.streams.push(Rng::new(seed));
            let agent = self.seating.agent(block.entry(rotation, seat));
            if agent.observes() {
                self.watchers.push((seat, Watcher::new(self.current.game(), seat)));
            }
            if let Err(forfeit) = agent.start(seat, seed) {
                self.note_forfeit(seat, &forfeit, record);
                if verdict::ends_at_forfeit(self.current.game()) {
                    return Ok(());
                }
            }
        }
        loop {
            match self.current.turn() {
                Turn::Over => return Ok(()),
                Turn::Chance => {
                    record.has_chance = true;
                    let outcome = self.current.deal()?;
                    self.note_step(outcome, record);
                }
                Turn::Seat(_) if stop.is_due() => return Ok(()),
                Turn::Seat(seat) => {
                    if let Some(forfeit) = self.ask(block, rotation, seat, record)? {
                        self.note_forfeit(seat, &forfeit, record);
                        if verdict::ends_at_forfeit(self.current.game()) {
                            return Ok(());
                        }
                    }
                }
            }
        }
    }

    /// Plays the move of the seat's agent, or a random one in the opening and after its forfeit.
    #[inline]
    fn ask(
        &mut self,
        block: &Block,
        rotation: usize,
        seat: Seat,
        record: &mut Record,
    ) -> Result<Option<Forfeit>> {
        let (current, rng) = (&mut self.current, &mut self.streams[seat]);
        let chosen = match current.view() {
            _ if record.decisions < block.opening_moves => {
                Ok(block.opening(rotation, record.decisions).choose(current.legal()))
            }
            Some(view) if self.forfeits[seat].is_none() => {
                let agent = self.seating.agent(block.entry(rotation, seat));
                let stopwatch = self.times.of(block.agent(rotation, seat));
                let began = stopwatch.start();
                if let Some((_, watcher)) = self.watchers.iter_mut().find(|it| it.0 == seat) {
                    watcher.catch_up(current.game(), &self.history, agent);
                }
                let chosen = agent.act(current.game(), view, current.legal(), rng);
                began.inspect(|&began| stopwatch.stop(began));
                chosen
            }
            _ => Ok(rng.choose(current.legal())),
        };
        let action = match chosen {
            Ok(action) => action,
            Err(forfeit) => return Ok(Some(forfeit)),
        };
        let legal_moves = current.legal().len();
        match current.play(action) {
            Ok(()) => self.note_step(action, record),
            Err(Error::Usage(_)) => return Ok(Some(Forfeit::illegal(action))),
            Err(broken) => return Err(broken),
        }
        record.decisions += 1;
        record.choices = record.choices.saturating_mul(legal_moves as u64);
        Ok(None)
    }

    #[inline]
    fn note_step(&mut self, action: Action, record: &mut Record) {
        moves::push_action(&mut record.moves, action);
        if !self.watchers.is_empty() {
            self.history.push(action);
        }
    }

    #[cold]
    fn note_forfeit(&mut self, seat: Seat, forfeit: &Forfeit, record: &mut Record) {
        self.forfeits[seat] = Some(match one_line(&forfeit.to_string()).trim() {
            "" => "no reason given".to_owned(),
            reason => reason.chars().take(MAX_REASON_CHARS).collect(),
        });
        moves::push_forfeit(&mut record.moves, seat);
    }
}
