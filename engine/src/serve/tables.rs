//! The tables that are in memory, and the threads on which their agents think.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tokio::sync::Semaphore;

use super::keys::{SeatKey, unpredictable};
use super::order::Order;
use super::plan::NewTable;
use super::table::Table;
use super::table_file::{SeatEntry, TableFile};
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
    thinkers: Arc<Semaphore>,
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
            thinkers: Arc::new(Semaphore::new(threads)),
        }
    }

    /// Opens a new table, and returns the key of each person's seat.
    pub fn create(&self, order: Order) -> Answer<Vec<Option<SeatKey>>> {
        let game = self.games.open(&order.game)?;
        let entries = order.into_entries(&game)?;
        Ok(self.deal(unpredictable()?, game, entries)?.keys())
    }

    /// The key of the same seat in the game that follows a finished one. That table has the next
    /// number and the same secrets, so friends need no new links. Only the host can begin it.
    pub fn rematch(&self, Place { table, seat }: &Place, is_host: bool) -> Answer<Option<SeatKey>> {
        table.finished()?;
        let next = table.id.wrapping_add(1);
        if !TableFile::exists(next) {
            if !is_host {
                return Err(Refusal::forbidden("your host has not begun the next game yet"));
            }
            self.deal(next, table.game.clone(), table.entries().to_vec())?;
        }
        Ok(table.keys()[*seat].map(|key| SeatKey { table: next, ..key }))
    }

    fn deal(&self, id: u64, game: AnyGame, entries: Vec<SeatEntry>) -> Answer<Arc<Table>> {
        let seed = match self.seed {
            Some(seed) => derive_seed(seed, &[self.dealt.fetch_add(1, Ordering::Relaxed)]),
            None => unpredictable()?,
        };
        // Loading the agents takes a while, so it is done before other requests are locked out.
        let plan = NewTable::new(game, entries, seed)?;
        let mut open = lock(&self.open);
        make_room(&mut open)?;
        let table = Arc::new(Table::create(id, plan)?);
        open.push(table.clone());
        self.let_agents_move(table.clone());
        Ok(table)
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
                let _thinker = thinkers.acquire().await;
                let shared = table.clone();
                match aside(move || Ok(shared.let_an_agent_move()?)).await {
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
