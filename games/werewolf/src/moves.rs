//! Moves, their numbers and their names.

use std::fmt;

use parlor::{Action, MAX_SEATS, Seat};

/// An action's number is its kind times [`MAX_SEATS`], plus the seat that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Move {
    pub kind: Kind,
    target: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Kill,
    Check,
    Vote,
    /// "I am the prophet, and X is a wolf."
    Accuse,
    /// "I am the prophet, and X is not a wolf."
    Clear,
    /// "I am a citizen."
    Citizen,
    Abstain,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Kill,
        Self::Check,
        Self::Vote,
        Self::Accuse,
        Self::Clear,
        Self::Citizen,
        Self::Abstain,
    ];

    pub fn at(self, target: Seat) -> Move {
        Move { kind: self, target: target as u8 }
    }

    pub fn names_a_seat(self) -> bool {
        !matches!(self, Self::Citizen | Self::Abstain)
    }

    /// The kind of claim that says whether a player is a wolf.
    pub fn report(is_wolf: bool) -> Self {
        if is_wolf { Self::Accuse } else { Self::Clear }
    }

    fn word(self) -> &'static str {
        ["kill", "check", "vote", "accuse", "clear", "citizen", "abstain"][self as usize]
    }
}

impl Move {
    pub const CITIZEN: Self = Self { kind: Kind::Citizen, target: 0 };
    pub const ABSTAIN: Self = Self { kind: Kind::Abstain, target: 0 };

    pub fn of(action: Action) -> Self {
        let action = usize::from(action);
        Kind::ALL[(action / MAX_SEATS).min(Kind::ALL.len() - 1)].at(action % MAX_SEATS)
    }

    /// The move with exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        let (word, seat) = name.split_once(' ').unwrap_or((name, "0"));
        let kind = Kind::ALL.into_iter().find(|kind| kind.word() == word)?;
        let named = kind.at(seat.parse().ok().filter(|&seat| seat < MAX_SEATS)?);
        (named.to_string() == name).then_some(named)
    }

    pub fn action(self) -> Action {
        self.kind as Action * MAX_SEATS as Action + Action::from(self.target)
    }

    pub fn target(self) -> Option<Seat> {
        self.kind.names_a_seat().then_some(self.target.into())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.kind.word())?;
        self.target().map_or(Ok(()), |seat| write!(formatter, " {seat}"))
    }
}
