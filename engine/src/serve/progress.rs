//! Where a table's game stands, and whom it waits for.
//!
//! The table asks everybody who has a part in the coming moves, and plays none of them until all
//! have answered. So neither the order of the answers nor a long wait tells anything.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::limits;
use super::order::Occupant;
use super::table_file::{Arrangement, Header, Line, TableFile};
use crate::base::error::{Error, Result};
use crate::base::{job, rng::derive_seed};
use crate::game::{Action, Seat, Turn};
use crate::ops::record::{GameRecord, Seated, Step};
use crate::registry::{AnyGame, AnyMatch};

pub(super) struct Progress {
    pub live: AnyMatch,
    pub played: GameRecord,
    pub arrangement: Arrangement,
    /// To the present question. One who had no move to make has answered `None`.
    pub answers: BTreeMap<Seat, Option<Action>>,
    /// The seats that were set for people.
    pub people: BTreeSet<Seat>,
    pub asked_at: Instant,
}

impl Progress {
    pub fn new(game: &AnyGame, header: &Header, lines: Vec<Line>) -> Result<Self> {
        let damaged = || Error::failure("this table's file is damaged: start a new game");
        if header.seats.len() != game.seats() {
            return Err(damaged());
        }
        let seated = header.seats.iter().map(|entry| Seated {
            name: entry.name.clone(),
            player: entry.occupant.label().to_owned(),
        });
        let is_person = |seat: &Seat| header.seats[*seat].occupant == Occupant::Person;
        let mut progress = Self {
            live: game.start(derive_seed(header.seed, &[0]))?,
            played: GameRecord::new(game.spec(), header.seed, seated.collect()),
            arrangement: header.arrangement.clone(),
            answers: BTreeMap::new(),
            people: (0..game.seats()).filter(is_person).collect(),
            asked_at: Instant::now(),
        };
        lines.into_iter().try_for_each(|line| progress.apply(line)).map_err(|_| damaged())?;
        Ok(progress)
    }

    /// Stores `line`, and then lets it happen. If it cannot be stored, nothing changes.
    pub fn add(&mut self, file: &mut TableFile, line: Line) -> Result<()> {
        // Rules that have failed give made-up answers, which must not be stored.
        job::check()?;
        file.add(&line)?;
        self.apply(line)
    }

    /// The line for `action` and the chance turns after it.
    pub fn steps(&self, action: Action, belief: Option<String>) -> Result<Line> {
        if self.played.steps.len() >= limits::STEPS {
            let most = limits::STEPS;
            return Err(Error::usage(format!(
                "a table stops after {most} moves: start a new game"
            )));
        }
        let (mut next, mut steps) = (self.live.clone(), vec![Step::Action { action, belief }]);
        if next.turn() == Turn::Chance {
            next.draw()?;
        }
        next.play(action)?;
        while next.turn() == Turn::Chance {
            let action = next.draw()?;
            next.play(action)?;
            steps.push(Step::Action { action, belief: None });
        }
        Ok(Line::Steps(steps))
    }

    fn apply(&mut self, line: Line) -> Result<()> {
        match line {
            Line::Answer { seat, action } => drop(self.answers.insert(seat, action)),
            Line::Arranged { arrangement } => {
                (self.arrangement, self.asked_at) = (arrangement, Instant::now());
            }
            Line::Steps(steps) => {
                let is_last_answer = self.live.choosers().len() <= 1;
                for step in steps {
                    let Step::Action { action, .. } = step else {
                        return Err(Error::failure("a table has no forfeits"));
                    };
                    if self.live.turn() == Turn::Chance {
                        // This keeps the dealer in step, so that the deals to come are the same.
                        self.live.draw()?;
                    }
                    self.live.play(action)?;
                    self.played.steps.push(step);
                }
                if is_last_answer {
                    (self.answers, self.asked_at) = (BTreeMap::new(), Instant::now());
                }
            }
        }
        Ok(())
    }

    /// The people who have yet to answer, and still have time to.
    pub fn awaited(&self) -> BTreeSet<Seat> {
        if self.time_left() == Some(Duration::ZERO) {
            return BTreeSet::new();
        }
        let mut asked = self.live.choosers();
        if self.people.len() > 1 {
            asked.extend(self.live.possible_movers().unwrap_or_default());
        }
        let is_open =
            |seat: &Seat| self.is_played_by_person(*seat) && !self.answers.contains_key(seat);
        asked.into_iter().filter(is_open).collect()
    }

    pub fn is_played_by_person(&self, seat: Seat) -> bool {
        self.people.contains(&seat) && !self.arrangement.handed_over.contains(&seat)
    }

    pub fn time_left(&self) -> Option<Duration> {
        let clock = Duration::from_secs(self.arrangement.clock?.get().into());
        Some(clock.saturating_sub(self.asked_at.elapsed()))
    }

    pub fn is_over(&self) -> bool {
        self.live.turn() == Turn::Over
    }
}
