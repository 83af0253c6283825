//! One game that waits for clicks.

use std::collections::{BTreeSet, HashMap, hash_map::Entry};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use tokio::sync::watch;

use super::agents::{Agents, Choice};
use super::frame::Status;
use super::keys::{SeatKey, Secret};
use super::order::{Change, Occupant};
use super::playback::{Playback, Viewer};
use super::progress::Progress;
use super::table_file::{Header, Line, TableFile};
use super::{Answer, Refusal, limits};
use crate::base::error::{Error, Result};
use crate::base::sync::lock;
use crate::game::{Seat, Turn};
use crate::ops::hints::{Adviser, Hint};
use crate::ops::record::{GameRecord, Step};
use crate::registry::{AnyGame, Registry};

pub(super) struct Table {
    pub id: u64,
    pub game: AnyGame,
    pub header: Header,
    /// Whether its agents took long over their last move.
    pub is_slow: AtomicBool,
    state: Mutex<State>,
    /// A lock of its own, so that the table answers while an agent thinks.
    agents: Mutex<Agents>,
    /// For each person who has asked for a hint, until the game is over.
    advisers: Mutex<HashMap<Seat, Adviser>>,
    news: watch::Sender<()>,
}

struct State {
    progress: Progress,
    file: TableFile,
    /// Why the game cannot go on.
    fault: Option<Refusal>,
    /// When each person's page was last heard from.
    seen: HashMap<Seat, Instant>,
    /// Those whose last move the clock took.
    late: BTreeSet<Seat>,
    notices: BTreeSet<&'static str>,
}

impl Table {
    pub fn create(id: u64, game: AnyGame, header: Header, agents: Agents) -> Result<Self> {
        let file = TableFile::create(id, &header)?;
        let table = Self::resume(id, game, file, header, Vec::new())
            .inspect_err(|_| drop(TableFile::delete(id)))?;
        *lock(&table.agents) = agents;
        Ok(table)
    }

    pub fn reopen(games: &Registry, id: u64) -> Result<Self> {
        let (file, header, lines) = TableFile::open(id)?;
        Self::resume(id, games.open(&header.game)?, file, header, lines)
    }

    fn resume(
        id: u64,
        game: AnyGame,
        mut file: TableFile,
        header: Header,
        lines: Vec<Line>,
    ) -> Result<Self> {
        let mut progress = Progress::new(&game, &header, lines)?;
        if progress.live.turn() == Turn::Chance {
            let deal = progress.steps(progress.live.clone().draw()?, None)?;
            progress.add(&mut file, deal)?;
        }
        let (fault, seen, late, notices) = Default::default();
        let state = Mutex::new(State { progress, file, fault, seen, late, notices });
        let (is_slow, agents, advisers, news) = Default::default();
        Ok(Self { id, game, header, is_slow, state, agents, advisers, news })
    }

    pub fn keys(&self) -> Vec<Option<SeatKey>> {
        (0..self.header.seats.len()).map(|seat| self.header.key(self.id, seat)).collect()
    }

    pub fn seat_of(&self, secret: Secret) -> Option<Seat> {
        self.header.seats.iter().position(|entry| entry.secret == Some(secret))
    }

    /// Tells of every move from now on.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.news.subscribe()
    }

    pub fn look<T>(&self, look: impl FnOnce(&Progress) -> T) -> T {
        look(&lock(&self.state).progress)
    }

    /// Lets `look` see the game so far. Nobody sees everything until it is over.
    pub fn show<T>(&self, viewer: Viewer, look: impl FnOnce(Playback) -> Result<T>) -> Answer<T> {
        let state = lock(&self.state);
        state.check_can_show(viewer)?;
        Ok(look(Playback::new(&self.game, &state.progress.played, viewer)?)?)
    }

    /// Counts `seat` as present. Returns what `look` sees, and the status of the same moment.
    pub fn visit<T>(
        &self,
        seat: Seat,
        look: impl FnOnce(Playback) -> Result<T>,
    ) -> Answer<(T, Status)> {
        let (mut state, viewer) = (lock(&self.state), Viewer::Seated(seat));
        state.check_can_show(viewer)?;
        // The clock stands still while nobody is there.
        if state.away() == state.progress.people {
            state.progress.asked_at = Instant::now();
        }
        state.seen.insert(seat, Instant::now());
        Ok((look(Playback::new(&self.game, &state.progress.played, viewer)?)?, state.status(seat)))
    }

    /// The whole game, hidden parts included, once it is over.
    pub fn finished(&self) -> Answer<GameRecord> {
        let state = lock(&self.state);
        state.check_can_show(Viewer::AllSeeing(None))?;
        Ok(state.progress.played.clone())
    }

    /// A hint for the decision that `seat` has to make now. The adviser gets the seat's views, and
    /// nothing that depends on the table's seed.
    pub fn hint(&self, seat: Seat) -> Answer<Hint> {
        let (turn, mut played) = self.look(|it| (it.live.at_turn_of(seat), it.played.clone()));
        let (_, unseen) = turn.ok_or_else(|| Refusal::untimely("it is not your turn"))?;
        played.steps.extend(unseen.into_iter().map(|action| Step::Action { action, belief: None }));
        let mut advisers = lock(&self.advisers);
        let adviser = match advisers.entry(seat) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(Adviser::new(&self.game.agent(Adviser::USUAL)?, seat, Adviser::SEED))
            }
        };
        Ok(adviser.hint(&self.game, &played)?)
    }

    /// Takes a person's answer, if it was chosen in the latest frame: the `name` of a move, or
    /// `None` from one who has no move to make.
    pub fn answer(&self, seat: Seat, frame: usize, name: Option<&str>) -> Answer<()> {
        let State { progress, file, late, .. } = &mut *lock(&self.state);
        let playback = Playback::new(&self.game, &progress.played, Viewer::Seated(seat))?;
        if playback.latest_frame_number()? != frame {
            return Err(Refusal::untimely("the game has moved on, so that move was not played"));
        }
        let awaited = progress.awaited();
        if !awaited.contains(&seat) {
            return Err(Refusal::untimely("it is not your turn"));
        }
        let legal = progress.live.choices_of(seat);
        let action = legal.iter().copied().find(|&it| Some(&*self.game.action_name(it)) == name);
        let line = match action {
            Some(action) if awaited.len() == 1 && progress.live.choosers() == [seat] => {
                progress.steps(action, None)?
            }
            None if name.is_some() || !legal.is_empty() => {
                return Err(Error::usage("that is not a legal move here").into());
            }
            _ => Line::Answer { seat, action },
        };
        progress.add(file, line)?;
        late.remove(&seat);
        self.news.send_replace(());
        Ok(())
    }

    pub fn arrange(&self, change: Change) -> Answer<()> {
        if !matches!(change, Change::TakeBack(_)) {
            lock(&self.agents).load(&self.game, &Occupant::Person)?;
        }
        let State { progress, file, .. } = &mut *lock(&self.state);
        let arrangement = change.applied(progress.arrangement.clone(), &progress.people)?;
        progress.add(file, Line::Arranged { arrangement })?;
        self.news.send_replace(());
        Ok(())
    }

    /// Plays the next move, unless a person is awaited. Returns whether there may be more to play.
    pub fn advance(&self) -> Result<bool> {
        let mut agents = lock(&self.agents);
        if let Some(finishes) = self.look(|progress| progress.live.finishes()) {
            agents.dismiss(&Vec::from_iter(finishes.iter().map(|finish| finish.payoff)));
            lock(&self.advisers).clear();
        }
        let Some((position, steps, answer)) = self.look(|progress| {
            let position = progress.live.position().filter(|_| progress.awaited().is_empty())?;
            let answer = progress.answers.get(&position.seat()).copied().flatten();
            Some((position, progress.played.steps.len(), answer))
        }) else {
            return Ok(false);
        };
        let Choice { action, belief, notice } = match answer {
            Some(action) => Choice { action, belief: None, notice: None },
            None => {
                let began = Instant::now();
                let choice = agents.choose(&self.game, &self.header, steps, &position);
                self.is_slow.store(began.elapsed() > limits::QUICK_MOVE, Ordering::Relaxed);
                choice
            }
        };
        let State { progress, file, late, notices, .. } = &mut *lock(&self.state);
        // A person may have taken their seat back and moved, while the agent thought.
        if progress.played.steps.len() == steps {
            progress.add(file, progress.steps(action, belief)?)?;
            notices.extend(notice);
            if answer.is_none() && progress.is_played_by_person(position.seat()) {
                late.insert(position.seat());
            }
            self.news.send_replace(());
        }
        Ok(true)
    }

    /// Stops the game until someone sits down again.
    pub fn halt(&self, fault: Refusal) {
        lock(&self.state).fault = Some(fault);
        self.news.send_replace(());
    }

    /// Forgets a fault, such as a full disk, and returns whether there was one.
    pub fn unhalt(&self) -> bool {
        lock(&self.state).fault.take().is_some()
    }
}

impl State {
    fn away(&self) -> BTreeSet<Seat> {
        let is_away =
            |seat: &Seat| self.seen.get(seat).is_none_or(|at| at.elapsed() > limits::AWAY);
        self.progress.people.iter().copied().filter(is_away).collect()
    }

    fn status(&self, viewer: Seat) -> Status {
        let mut awaited = self.progress.awaited();
        if let Some(possible) = self.progress.live.possible_movers() {
            awaited.retain(|seat| *seat == viewer || possible.contains(seat));
        }
        Status {
            awaited,
            away: self.away(),
            arrangement: self.progress.arrangement.clone(),
            was_late: self.late.contains(&viewer),
            notices: self.notices.clone(),
            is_over: self.progress.is_over(),
            rematch: None,
        }
    }

    fn check_can_show(&self, viewer: Viewer) -> Answer<()> {
        if matches!(viewer, Viewer::AllSeeing(_)) && !self.progress.is_over() {
            return Err(Refusal::untimely("this shows hidden things, so finish the game first"));
        }
        self.fault.clone().map_or(Ok(()), Err)
    }
}
