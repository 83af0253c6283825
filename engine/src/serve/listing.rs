//! The stored tables, for the list of them and for a link that has yet to be accepted.

use serde::Serialize;

use super::keys::SeatKey;
use super::progress::Progress;
use super::table_file::{Header, TableFile};
use crate::base::{job::Job, spec::Spec};
use crate::game::Seat;
use crate::registry::Registry;

/// Nothing here is a secret of the game.
#[derive(Default, Serialize)]
pub(super) struct ListedTable {
    id: String,
    game: String,
    names: Vec<String>,
    seat: Seat,
    key: Option<SeatKey>,
    /// Whether `seat` is the one that the host took.
    is_hosts: bool,
    is_over: bool,
    /// Why it cannot be opened.
    fault: Option<String>,
}

impl ListedTable {
    pub fn new(id: u64, header: &Header, seat: Seat, is_over: bool) -> Self {
        Self {
            id: format!("{id:016x}"),
            game: Spec::plain(&header.game).name.to_owned(),
            names: header.seats.iter().map(|entry| entry.name.clone()).collect(),
            seat,
            key: header.key(id, seat),
            is_hosts: header.host_seat == Some(seat),
            is_over,
            fault: None,
        }
    }

    /// Every table in the folder, from the host's seat. The latest comes first.
    pub fn all(games: &Registry) -> Vec<Self> {
        TableFile::all().into_iter().map(|id| Self::read(games, id)).collect()
    }

    fn read(games: &Registry, id: u64) -> Self {
        let (header, lines) = match TableFile::read(id) {
            Ok(stored) => stored,
            Err(fault) => {
                let (id, fault) = (format!("{id:016x}"), Some(fault.to_string()));
                return Self { id, fault, ..Self::default() };
            }
        };
        let first_person = header.seats.iter().position(|entry| entry.secret.is_some());
        let seat = header.host_seat.or(first_person).unwrap_or(0);
        let progress =
            Job::new().enter(|| Progress::new(&games.open(&header.game)?, &header, lines));
        let listed = Self::new(id, &header, seat, progress.as_ref().is_ok_and(Progress::is_over));
        Self { fault: progress.err().map(|fault| fault.to_string()), ..listed }
    }
}
