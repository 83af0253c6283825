//! Playing one game: asking the agents, and settling forfeits. The rest of the arena sees only the
//! traits here, and so is compiled once for all games.

use std::sync::atomic::{AtomicBool, Ordering};

use arrayvec::ArrayVec;

use super::record::{Record, SeatResult};
use super::schedule::Block;
use super::seating::Seating;
use super::{labels, moves};
use crate::agent::{Factory, Forfeit};
use crate::base::error::{Error, Result};
use crate::base::{job::Job, rng::Rng};
use crate::game::{Game, MAX_SEATS, Match, Outcome, Seat, Turn, faults};

const MAX_REASON_CHARS: usize = 300;

/// A game and the agents that were entered for it.
pub(crate) trait Venue: Send + Sync {
    /// A referee for one thread.
    fn referee(&self) -> Result<Box<dyn Referee>>;
}

pub(crate) trait Referee: Send {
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

#[derive(Clone)]
pub(super) struct TypedVenue<G: Game> {
    pub game: G,
    pub agents: Vec<Factory<G>>,
    /// A game may have this many moves, whatever [`Game::max_moves`] says.
    pub allowed_moves: u64,
}

impl<G: Game> Venue for TypedVenue<G> {
    fn referee(&self) -> Result<Box<dyn Referee>> {
        let mut current = Match::new(self.game.clone(), 0)?;
        current.allow_moves(self.allowed_moves);
        let seating = Seating::new(self.agents.clone());
        Ok(Box::new(TypedReferee { current, seating, started: ArrayVec::new() }))
    }
}

struct TypedReferee<G: Game> {
    current: Match<G>,
    seating: Seating<G>,
    /// By seat.
    started: ArrayVec<Started, MAX_SEATS>,
}

/// A seat at which an agent was started.
struct Started {
    rng: Rng,
    forfeit: Option<String>,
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
        self.started.clear();
        let is_finished = self.play_out(block, rotation, record, stop).and_then(|()| {
            // An agent that is told to stop may play any move, even the game's last.
            if stop.is_due() { Ok(false) } else { self.settle(record).map(|()| true) }
        });
        let mut payoffs = [0.0; MAX_SEATS];
        if let Ok(true) = is_finished {
            payoffs.iter_mut().zip(&record.seats).for_each(|(payoff, seat)| *payoff = seat.payoff);
        }
        for seat in 0..self.started.len() {
            self.seating.agent(block.entry(rotation, seat)).end(&payoffs[..block.line_up.len()]);
        }
        is_finished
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
            self.started.push(Started { rng: Rng::new(seed), forfeit: None });
            if let Err(forfeit) = self.seating.agent(block.entry(rotation, seat)).start(seat, seed)
            {
                self.note_forfeit(seat, &forfeit, record);
                if seats == 2 {
                    return Ok(());
                }
            }
        }
        loop {
            match self.current.turn() {
                Turn::Over => return Ok(()),
                Turn::Chance => moves::push_action(&mut record.moves, self.current.deal()?),
                Turn::Seat(_) if stop.is_due() => return Ok(()),
                Turn::Seat(seat) => {
                    if let Some(forfeit) = self.ask(seat, block.entry(rotation, seat), record)? {
                        self.note_forfeit(seat, &forfeit, record);
                        if seats == 2 {
                            return Ok(());
                        }
                    }
                }
            }
        }
    }

    /// Plays the move of the seat's agent, or a random one if it has forfeited already.
    #[inline]
    fn ask(&mut self, seat: Seat, entry: usize, record: &mut Record) -> Result<Option<Forfeit>> {
        let (current, player) = (&mut self.current, &mut self.started[seat]);
        let chosen = match (current.view(), &player.forfeit) {
            (Some(view), None) => self.seating.agent(entry).act(
                current.game(),
                view,
                current.legal(),
                &mut player.rng,
            ),
            _ => Ok(player.rng.choose(current.legal())),
        };
        let action = match chosen {
            Ok(action) => action,
            Err(forfeit) => return Ok(Some(forfeit)),
        };
        match current.play(action) {
            Ok(()) => moves::push_action(&mut record.moves, action),
            Err(Error::Usage(_)) => return Ok(Some(Forfeit::illegal(action))),
            Err(broken) => return Err(broken),
        }
        Ok(None)
    }

    #[cold]
    fn note_forfeit(&mut self, seat: Seat, forfeit: &Forfeit, record: &mut Record) {
        self.started[seat].forfeit = Some(match labels::one_line(&forfeit.to_string()).trim() {
            "" => "no reason given".to_owned(),
            reason => reason.chars().take(MAX_REASON_CHARS).collect(),
        });
        moves::push_forfeit(&mut record.moves, seat);
    }

    fn settle(&mut self, record: &mut Record) -> Result<()> {
        let (game, state) = (self.current.game(), self.current.state());
        let (seats, (least, most)) = (game.seats(), game.payoff_range());
        let is_walkover = seats == 2 && self.started.iter().any(|seat| seat.forfeit.is_some());
        let slack = (most - least) * 1e-9;
        record.seats.clear();
        for seat in 0..seats {
            let forfeit = self.started.get_mut(seat).and_then(|seat| seat.forfeit.take());
            let (payoff, place, outcome) = match forfeit {
                Some(_) => (least, seats, Outcome::Loss),
                None if is_walkover => (most, 1, Outcome::Win),
                None => {
                    (game.payoff(state, seat), game.place(state, seat), game.outcome(state, seat))
                }
            };
            if !(least - slack..=most + slack).contains(&payoff) {
                let fault = format!("it gave a payoff of {payoff}, outside {least} to {most}");
                return Err(faults::broken(game, fault, "correct its Game::payoff_range"));
            }
            let role = game.role(state, seat).into();
            record.seats.push(SeatResult { role, payoff, place: place as u8, outcome, forfeit });
        }
        Ok(())
    }
}
