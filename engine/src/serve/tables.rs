//! The tables that are in memory, and the threads on which their agents think.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;

use super::agents::Agents;
use super::keys::{SeatKey, unpredictable};
use super::order::{Occupant, Order};
use super::table::Table;
use super::table_file::{Header, TableFile, VERSION};
use super::{Answer, Refusal, aside, limits};
use crate::base::rng::derive_seed;
use crate::base::sync::lock;
use crate::game::Seat;
use crate::registry::{AnyGame, Registry};

pub(super) struct Tables {
    games: Registry,
    /// The one that was used longest ago comes first.
    open: Mutex<Vec<Arc<Table>>>,
    seed: Option<u64>,
    dealt: AtomicU64,
    /// For quick agents, and for slow ones. In one queue, every move would wait for the slow ones.
    thinkers: Arc<[Semaphore; 2]>,
}

/// The seat that a request's key opens.
#[derive(Clone)]
pub(super) struct Place {
    pub table: Arc<Table>,
    pub seat: Seat,
}

impl Tables {
    pub fn new(games: &Registry, seed: Option<u64>, threads: usize) -> Self {
        Self {
            games: games.clone(),
            open: Mutex::default(),
            seed,
            dealt: AtomicU64::new(0),
            thinkers: Arc::new([(); 2].map(|()| Semaphore::new(threads))),
        }
    }

    /// Opens a new table, and returns the key of each person's seat.
    pub fn create(&self, order: Order) -> Answer<Vec<Option<SeatKey>>> {
        let game = self.games.open(&order.game)?;
        let (header, mut agents) = (order.into_header(&game)?, Agents::default());
        // Loading the agents takes a while, so it is done before other requests are locked out.
        for seat in header.seats.iter().filter(|seat| seat.occupant != Occupant::Person) {
            agents.load(&game, &seat.occupant)?;
        }
        let table = self.deal(&mut lock(&self.open), unpredictable()?, game, header, agents)?;
        Ok(table.keys())
    }

    /// Begins the game that follows a finished one, unless somebody has. That table has the next
    /// number and the same secrets, so friends need no new links.
    pub fn rematch(&self, table: &Table) -> Answer<()> {
        table.finished()?;
        let arrangement = table.look(|progress| progress.arrangement.clone());
        let header = Header { version: VERSION, arrangement, ..table.header.clone() };
        let (next, mut open) = (table.id.wrapping_add(1), lock(&self.open));
        if !TableFile::exists(next) {
            self.deal(&mut open, next, table.game.clone(), header, Agents::default())?;
        }
        Ok(())
    }

    /// The key of the same seat in the latest game that has followed this one.
    pub fn latest_rematch(&self, Place { table, seat }: &Place) -> Option<SeatKey> {
        // A table that is still being made may yet fail.
        let _made = lock(&self.open);
        let later = (1..).map(|games| table.id.wrapping_add(games));
        table.header.key(later.take_while(|&id| TableFile::exists(id)).last()?, *seat)
    }

    fn deal(
        &self,
        open: &mut Vec<Arc<Table>>,
        id: u64,
        game: AnyGame,
        mut header: Header,
        agents: Agents,
    ) -> Answer<Arc<Table>> {
        header.seed = match self.seed {
            Some(seed) => derive_seed(seed, &[self.dealt.fetch_add(1, Ordering::Relaxed)]),
            None => unpredictable()?,
        };
        make_room(open)?;
        let table = Arc::new(Table::create(id, game, header, agents)?);
        open.push(table.clone());
        self.let_agents_move(table.clone());
        Ok(table)
    }

    pub fn delete(&self, id: u64) -> Answer<()> {
        let mut open = lock(&self.open);
        let index = open.iter().position(|table| table.id == id);
        let _held = index.is_none().then(|| TableFile::hold(id)).transpose()?;
        TableFile::delete(id)?;
        if let Some(index) = index {
            open.remove(index).halt(Refusal::not_found("the host has deleted this table"));
        }
        Ok(())
    }

    pub fn find(&self, key: &str) -> Answer<Place> {
        let unknown = || Refusal::not_found("this link leads to no seat: ask your host for yours");
        let key = SeatKey::parse(key).ok_or_else(unknown)?;
        let mut open = lock(&self.open);
        let table = match open.iter().position(|table| table.id == key.table) {
            Some(index) => open.remove(index),
            None if TableFile::exists(key.table) => {
                make_room(&mut open)?;
                let table = Arc::new(Table::reopen(&self.games, key.table)?);
                self.let_agents_move(table.clone());
                table
            }
            None => return Err(unknown()),
        };
        open.push(table.clone());
        let seat = table.seat_of(key.secret).ok_or_else(unknown)?;
        Ok(Place { table, seat })
    }

    /// Plays in the background until a person is to move. Tables take turns, a move at a time.
    pub fn let_agents_move(&self, table: Arc<Table>) {
        let thinkers = self.thinkers.clone();
        tokio::spawn(async move {
            loop {
                let lane = usize::from(table.is_slow.load(Ordering::Relaxed));
                let _thinker = thinkers[lane].acquire().await;
                let shared = table.clone();
                match aside(move || Ok(shared.advance()?)).await {
                    Ok(true) => {}
                    Ok(false) => return,
                    Err(fault) => return table.halt(fault),
                }
            }
        });
    }
}

/// Puts away the table that has been idle longest, if the limit is reached. Its file stays.
fn make_room(open: &mut Vec<Arc<Table>>) -> Answer<()> {
    if open.len() >= limits::OPEN_TABLES {
        // A waiting page or a thinking agent holds a second reference.
        let idle =
            open.iter().position(|table| Arc::strong_count(table) == 1).ok_or_else(|| {
                let most = limits::OPEN_TABLES;
                Refusal::busy(format!(
                    "{most} tables are in play, which is the limit: try again soon"
                ))
            })?;
        open.remove(idle);
    }
    Ok(())
}
