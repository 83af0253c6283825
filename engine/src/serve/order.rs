//! What the host asks for, and what may be asked for.
//!
//! A request picks players from an [`Offer`], and never writes an agent's specification. So it
//! cannot name a command or a file, nor give a search more than its default budget.

use std::collections::BTreeSet;
use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::keys::Secret;
use super::table_file::{Arrangement, Header, SeatEntry, VERSION};
use super::{limits, runs};
use crate::base::error::{Error, Result};
use crate::game::Seat;
use crate::lobby::{AgentDescription, OptionDescription};
use crate::ops::record::PERSON;
use crate::play::names;
use crate::registry::{AnyAgent, AnyGame};

/// A game with its options, and who can play it.
#[derive(Serialize)]
pub(super) struct Offer {
    summary: String,
    seats: usize,
    usual_seat: Seat,
    rules: String,
    options: Vec<OptionDescription>,
    agents: Vec<AgentDescription>,
    /// The runs that hold a model of this game.
    models: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    pub game: String,
    seats: Vec<Booking>,
    host_seat: Option<Seat>,
}

/// A change to a table in play.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    HandOver(Seat),
    TakeBack(Seat),
    Clock(Option<NonZero<u16>>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Booking {
    name: String,
    occupant: Occupant,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Occupant {
    Person,
    /// One of the game's agents, by its bare name.
    Agent(String),
    /// The model of a run, by its folder's name.
    Model(String),
    /// The champion, guided by the model of a run.
    Champion(String),
}

impl Offer {
    pub fn of(game: &AnyGame) -> Result<Self> {
        let description = game.describe()?;
        Ok(Self {
            summary: description.summary,
            seats: description.seats,
            usual_seat: game.inner.usual_seat(),
            rules: console::strip_ansi_codes(&game.rules()).into_owned(),
            options: description.options,
            agents: description.agents.into_iter().filter(|it| is_bare(&it.name)).collect(),
            models: runs::with_model_of(game),
        })
    }
}

impl Order {
    /// Checks the order, and gives each person a secret. The seed is yet to be drawn.
    pub fn into_header(self, game: &AnyGame) -> Result<Header> {
        if self.seats.len() != game.seats() {
            let (spec, seats) = (game.spec(), game.seats());
            return Err(Error::usage(format!("{spec} has {seats} seats: fill each of them")));
        }
        if self.seats.iter().all(|seat| seat.occupant != Occupant::Person) {
            return Err(Error::usage("a table needs a person: agents alone play in a tournament"));
        }
        if self.seats.iter().any(|seat| seat.name.chars().count() > limits::NAME_CHARACTERS) {
            let most = limits::NAME_CHARACTERS;
            return Err(Error::usage(format!("a name may have at most {most} characters")));
        }
        let labels: Vec<&str> = self.seats.iter().map(|seat| seat.name.as_str()).collect();
        let entry = |(name, Booking { occupant, .. })| {
            let secret = (occupant == Occupant::Person).then(Secret::new).transpose()?;
            Ok(SeatEntry { name, occupant, secret })
        };
        let seats = names::for_seats(&labels).into_iter().zip(self.seats).map(entry);
        Ok(Header {
            version: VERSION,
            game: game.spec(),
            seed: 0,
            seats: seats.collect::<Result<_>>()?,
            host_seat: self.host_seat,
            arrangement: Arrangement::default(),
        })
    }
}

impl Change {
    pub fn applied(self, mut to: Arrangement, people: &BTreeSet<Seat>) -> Result<Arrangement> {
        match self {
            Self::HandOver(seat) => to.handed_over.extend(people.get(&seat)),
            Self::TakeBack(seat) => to.handed_over.retain(|&other| other != seat),
            Self::Clock(seconds) => to.clock = seconds,
        }
        if to.handed_over == *people {
            return Err(Error::usage("a table needs a person: give another seat back first"));
        }
        Ok(to)
    }
}

impl Occupant {
    pub fn label(&self) -> &str {
        match self {
            Self::Person => PERSON,
            Self::Agent(name) | Self::Model(name) | Self::Champion(name) => name,
        }
    }

    /// Whether it needs a run that has been renamed or deleted.
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Model(run) | Self::Champion(run) if runs::model_file(run).is_none())
    }

    pub fn agent(&self, game: &AnyGame) -> Result<Option<AnyAgent>> {
        match self {
            Self::Person => Ok(None),
            Self::Agent(name) if is_bare(name) => game.agent(name).map(Some),
            Self::Agent(_) => Err(Error::usage(
                "in the browser an agent is chosen by its name alone, with no options, file or command",
            )),
            Self::Champion(run) if run.contains(',') => Err(Error::usage(
                "the champion cannot read a run with a comma in its name: rename it",
            )),
            Self::Model(run) | Self::Champion(run) => {
                let missing = || Error::unknown("model", run, runs::with_model_of(game));
                let path = runs::model_file(run).ok_or_else(missing)?;
                let kind =
                    if matches!(self, Self::Model(_)) { "model:" } else { "champion:model=" };
                // With a label of our own, no `=` in the path can pass for the end of one.
                game.agent(&format!("model={kind}{}", path.display())).map(Some)
            }
        }
    }
}

fn is_bare(name: &str) -> bool {
    name != "exec" && name.chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'))
}
