//! One game that waits for clicks.

use std::collections::{HashMap, hash_map::Entry};
use std::sync::Mutex;

use tokio::sync::watch;

use super::coach::{ADVISER, SEED};
use super::keys::{SeatKey, Secret};
use super::order::Occupant;
use super::plan::{NewTable, gave_up, seat_agents};
use super::playback::{Playback, Viewer};
use super::table_file::{Header, SeatEntry, TableFile};
use super::{Answer, Refusal, limits};
use crate::base::error::{Error, Result};
use crate::base::rng::derive_seed;
use crate::base::sync::lock;
use crate::game::{Action, Seat, Turn};
use crate::ops::hints::{Adviser, Hint};
use crate::ops::record::{GameRecord, Seated, Step};
use crate::registry::{AnyGame, AnyMatch, Player, Position, Registry};

pub(super) struct Table {
    pub id: u64,
    pub game: AnyGame,
    header: Header,
    progress: Mutex<Progress>,
    /// By seat. Empty until they are needed, and again once the game is over. It is a lock of its
    /// own so that the table answers while an agent thinks.
    agents: Mutex<Vec<Option<Player>>>,
    /// For each person who has asked for a hint, until the game is over.
    advisers: Mutex<HashMap<Seat, Adviser>>,
    news: watch::Sender<()>,
}

struct Progress {
    live: AnyMatch,
    played: GameRecord,
    table_file: TableFile,
    /// Why the agents cannot go on.
    fault: Option<Refusal>,
}

impl Table {
    pub fn create(id: u64, NewTable { game, header, agents }: NewTable) -> Result<Self> {
        let table_file = TableFile::create(id, &header)?;
        let table = Self::resume(id, game, table_file, header, Vec::new())?;
        *lock(&table.agents) = agents;
        Ok(table)
    }

    pub fn reopen(games: &Registry, id: u64) -> Result<Self> {
        let (table_file, header, steps) = TableFile::open(id)?;
        Self::resume(id, games.open(&header.game)?, table_file, header, steps)
    }

    fn resume(
        id: u64,
        game: AnyGame,
        table_file: TableFile,
        header: Header,
        steps: Vec<Step>,
    ) -> Result<Self> {
        let damaged = || Error::failure("this table's file is damaged: start a new game");
        if header.seats.len() != game.seats() {
            return Err(damaged());
        }
        let mut live = game.start(derive_seed(header.seed, &[0]))?;
        for step in &steps {
            let Step::Action { action, .. } = step else { return Err(damaged()) };
            if live.turn() == Turn::Chance {
                // This keeps the dealer in step, so that the deals to come are the same.
                live.draw()?;
            }
            live.play(*action).map_err(|_| damaged())?;
        }
        let seated = |entry: &SeatEntry| Seated {
            name: entry.name.clone(),
            player: entry.occupant.label().to_owned(),
        };
        let mut played =
            GameRecord::new(game.spec(), header.seed, header.seats.iter().map(seated).collect());
        played.steps = steps;
        let mut progress = Progress { live, played, table_file, fault: None };
        if progress.live.turn() == Turn::Chance {
            let outcome = progress.live.draw()?;
            progress.record(outcome, None)?;
        }
        Ok(Self {
            id,
            game,
            header,
            progress: Mutex::new(progress),
            agents: Mutex::default(),
            advisers: Mutex::default(),
            news: watch::Sender::new(()),
        })
    }

    pub fn entries(&self) -> &[SeatEntry] {
        &self.header.seats
    }

    pub fn keys(&self) -> Vec<Option<SeatKey>> {
        let key = |entry: &SeatEntry| Some(SeatKey { table: self.id, secret: entry.secret? });
        self.header.seats.iter().map(key).collect()
    }

    pub fn seat_of(&self, secret: Secret) -> Option<Seat> {
        self.header.seats.iter().position(|entry| entry.secret == Some(secret))
    }

    /// Tells of every move from now on.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.news.subscribe()
    }

    /// Lets `look` see the game so far. Nobody sees everything until it is over.
    pub fn show<T>(&self, viewer: Viewer, look: impl FnOnce(Playback) -> Result<T>) -> Answer<T> {
        let progress = lock(&self.progress);
        if let Some(fault) = &progress.fault {
            return Err(fault.clone());
        }
        if matches!(viewer, Viewer::AllSeeing(_)) {
            progress.check_is_over()?;
        }
        Ok(look(Playback::new(&self.game, &progress.played, viewer)?)?)
    }

    /// The whole game, hidden parts included, once it is over.
    pub fn finished(&self) -> Answer<GameRecord> {
        let progress = lock(&self.progress);
        progress.check_is_over()?;
        Ok(progress.played.clone())
    }

    /// A hint for the decision that `seat` has to make now. The adviser gets the seat's views, and
    /// nothing that depends on the table's seed.
    pub fn hint(&self, seat: Seat) -> Answer<Hint> {
        let played = {
            let progress = lock(&self.progress);
            progress.position_of(seat)?;
            progress.played.clone()
        };
        let mut advisers = lock(&self.advisers);
        let adviser = match advisers.entry(seat) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Adviser::new(&self.game.agent(ADVISER)?, seat, SEED)),
        };
        Ok(adviser.hint(&self.game, &played)?)
    }

    /// Plays a person's move, if it was chosen in the latest frame.
    pub fn play(&self, seat: Seat, frame: usize, name: &str) -> Answer<()> {
        let mut progress = lock(&self.progress);
        let playback = Playback::new(&self.game, &progress.played, Viewer::Seated(seat))?;
        if playback.latest_frame_number()? != frame {
            return Err(Refusal::untimely("the game has moved on, so that move was not played"));
        }
        let legal = progress.position_of(seat)?.legal().to_vec();
        let action = legal.into_iter().find(|&action| self.game.action_name(action) == name);
        let action = action.ok_or_else(|| Error::usage("that is not a legal move here"))?;
        progress.record(action, None)?;
        self.news.send_replace(());
        Ok(())
    }

    /// Returns whether one was to move.
    pub fn let_an_agent_move(&self) -> Result<bool> {
        let mut agents = lock(&self.agents);
        let (position, finishes, steps) = {
            let progress = lock(&self.progress);
            (progress.live.position(), progress.live.finishes(), progress.played.steps.len())
        };
        let Some(position) = position else {
            let payoffs: Vec<_> = finishes.iter().flatten().map(|finish| finish.payoff).collect();
            agents.drain(..).flatten().for_each(|mut agent| agent.end(&payoffs));
            lock(&self.advisers).clear();
            return Ok(false);
        };
        let entry = &self.header.seats[position.seat()];
        if agents.is_empty() && entry.occupant != Occupant::Person {
            *agents = seat_agents(&self.game, &self.header, steps)?;
        }
        let Some(Some(agent)) = agents.get_mut(position.seat()) else { return Ok(false) };
        let action = agent.act(&position).map_err(gave_up)?;
        drop(position);
        lock(&self.progress).record(action, agent.explain())?;
        self.news.send_replace(());
        Ok(true)
    }

    /// Stops the game until someone sits down again.
    pub fn halt(&self, fault: Refusal) {
        lock(&self.progress).fault = Some(fault);
        self.news.send_replace(());
    }

    /// Forgets a fault, such as a full disk, and returns whether there was one.
    pub fn unhalt(&self) -> bool {
        lock(&self.progress).fault.take().is_some()
    }
}

impl Progress {
    /// Plays `action` and the chance turns after it. If they cannot be saved, nothing changes.
    fn record(&mut self, action: Action, belief: Option<String>) -> Result<()> {
        if self.played.steps.len() >= limits::STEPS {
            let most = limits::STEPS;
            return Err(Error::usage(format!(
                "a table stops after {most} moves: start a new game"
            )));
        }
        let (mut next, mut steps) = (self.live.clone(), vec![Step::Action { action, belief }]);
        next.play(action)?;
        while next.turn() == Turn::Chance {
            let action = next.draw()?;
            next.play(action)?;
            steps.push(Step::Action { action, belief: None });
        }
        self.table_file.add(&steps)?;
        self.live = next;
        self.played.steps.append(&mut steps);
        Ok(())
    }

    fn position_of(&self, seat: Seat) -> Answer<Position> {
        let own = self.live.position().filter(|position| position.seat() == seat);
        own.ok_or_else(|| Refusal::untimely("it is not your turn"))
    }

    fn check_is_over(&self) -> Answer<()> {
        if self.live.turn() != Turn::Over {
            return Err(Refusal::untimely("this shows hidden things, so finish the game first"));
        }
        Ok(())
    }
}
