//! What everyone at the table knows, and what one seat knows besides.

use parlor::{MAX_SEATS, Seat};

use super::moves::{Kind, Move};
use super::seats::Seats;
use super::{MAX_DAYS, Werewolf};

/// A player's secret role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A villager with no power.
    Citizen,
    /// Kills by night, and knows the other wolves.
    Wolf,
    /// A villager who checks a player each night.
    Prophet,
}

impl Role {
    pub(super) const ALL: [Self; 3] = [Self::Citizen, Self::Wolf, Self::Prophet];

    pub(super) fn name(self) -> &'static str {
        ["citizen", "wolf", "prophet"][self as usize]
    }
}

/// The seats that hold each role, of some or all players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cast([Seats; 3]);

impl Cast {
    pub fn with(self, role: Role) -> Seats {
        self.0[role as usize]
    }

    pub fn role(self, seat: Seat) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.with(role).has(seat))
    }

    pub fn add(&mut self, role: Role, seats: Seats) {
        self.0[role as usize] |= seats;
    }
}

/// A chance outcome is a role's index in `Deal`, and a seat in `Lot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Deal,
    Kill,
    Check,
    Speak,
    Vote,
    Lot,
    Over,
}

/// The public events of a night and the day after it. Votes appear once all are cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Day {
    pub killed: Option<u8>,
    pub speeches: [Option<Move>; MAX_SEATS],
    pub votes: [Option<Move>; MAX_SEATS],
    pub voted_out: Option<u8>,
}

impl Day {
    /// The players with most votes: none if all abstained.
    pub fn most_voted(&self) -> Seats {
        let mut counts = [0u8; MAX_SEATS];
        let mut named = Seats::NONE;
        for target in self.votes.iter().filter_map(|&vote| vote?.target()) {
            counts[target] += 1;
            named |= Seats::one(target);
        }
        named.best(|seat| counts[seat].into())
    }
}

/// The moves in `moves`, each with the seat that made it.
pub(super) fn by_seat(moves: &[Option<Move>]) -> impl Iterator<Item = (Seat, Move)> {
    moves.iter().enumerate().filter_map(|(seat, &made)| Some((seat, made?)))
}

/// Where the public events have led: who lives, what the others were, and what each has claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Village {
    pub living: Seats,
    pub revealed: Cast,
    /// Those who have claimed to be a prophet.
    pub claimants: Seats,
    pub accused_by: [Seats; MAX_SEATS],
    pub cleared_by: [Seats; MAX_SEATS],
}

impl Village {
    pub fn new(game: &Werewolf) -> Self {
        Self { living: Seats::below(game.players), ..Self::default() }
    }

    pub fn remove(&mut self, seat: Seat, role: Role) {
        self.living = self.living.without(seat);
        self.revealed.add(role, Seats::one(seat));
    }

    pub fn hear(&mut self, speaker: Seat, speech: Move) {
        let Some(target) = speech.target() else { return };
        self.claimants |= Seats::one(speaker);
        let said =
            if speech.kind == Kind::Accuse { &mut self.accused_by } else { &mut self.cleared_by };
        said[speaker] |= Seats::one(target);
    }

    /// How many living players have `role`.
    pub fn left(&self, game: &Werewolf, role: Role) -> usize {
        game.dealt(role) - self.revealed.with(role).len()
    }

    /// By how many players the village outnumbers the wolves. They win at 0.
    pub fn margin(&self, game: &Werewolf) -> usize {
        self.living.len().saturating_sub(2 * self.left(game, Role::Wolf))
    }
}

/// Everything that is public. It never says whose turn it is, which by night would show a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Record {
    pub phase: Phase,
    /// The index of the current night and day.
    pub day: usize,
    pub days: [Day; MAX_DAYS],
    pub table: Village,
}

impl Record {
    pub fn days(&self) -> &[Day] {
        &self.days[..=self.day]
    }

    pub fn today(&self) -> &Day {
        &self.days[self.day]
    }

    /// How far `seat` sits after the latest victim: an order of the seats that all can agree on.
    pub fn distance(&self, seat: Seat) -> usize {
        let victim = self.days().iter().rev().find_map(|day| day.killed).unwrap_or(0);
        (seat + MAX_SEATS - usize::from(victim)) % MAX_SEATS
    }
}

/// Whom a prophet checked, night by night.
pub(super) type Checks = [Option<u8>; MAX_DAYS];

/// What one seat knows of a game of werewolf.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) seat: Seat,
    pub(super) role: Role,
    /// The whole pack to a wolf, and the wolves that it has checked to a prophet.
    pub(super) known_wolves: Seats,
    pub(super) checks: Checks,
    pub(super) record: Record,
}

impl View {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The viewer's role.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether `seat` is still in the game.
    pub fn is_alive(&self, seat: Seat) -> bool {
        seat < MAX_SEATS && self.record.table.living.has(seat)
    }

    /// The role of `seat`, if the viewer has been shown it.
    pub fn role_of(&self, seat: Seat) -> Option<Role> {
        match seat {
            MAX_SEATS.. => None,
            _ if seat == self.seat => Some(self.role),
            _ if self.known_wolves.has(seat) => Some(Role::Wolf),
            _ => self.record.table.revealed.role(seat),
        }
    }

    /// The other living players.
    pub(super) fn others(&self) -> Seats {
        self.record.table.living.without(self.seat)
    }

    pub(super) fn checked(&self) -> Seats {
        checked(&self.checks)
    }

    /// A prophet's truthful claim about a player whom it has checked.
    pub(super) fn report(&self, target: Seat) -> Move {
        Kind::report(self.known_wolves.has(target)).at(target)
    }
}

pub(super) fn checked(checks: &Checks) -> Seats {
    checks.iter().map_while(|check| check.map(Seat::from)).collect()
}
