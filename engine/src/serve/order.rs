//! What the host asks for, and what may be asked for.
//!
//! A request picks players from an [`Offer`], and never writes an agent's specification. So it
//! cannot name a command or a file, nor give a search more than its default budget.

use serde::{Deserialize, Serialize};

use super::keys::Secret;
use super::table_file::SeatEntry;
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
            models: runs::with_model_of(game.name()),
        })
    }
}

impl Order {
    /// Checks the order, and gives each person a secret.
    pub fn into_entries(self, game: &AnyGame) -> Result<Vec<SeatEntry>> {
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
        names::for_seats(&labels).into_iter().zip(self.seats).map(entry).collect()
    }
}

impl Occupant {
    pub fn label(&self) -> &str {
        match self {
            Self::Person => PERSON,
            Self::Agent(name) | Self::Model(name) => name,
        }
    }

    pub fn agent(&self, game: &AnyGame) -> Result<Option<AnyAgent>> {
        match self {
            Self::Person => Ok(None),
            Self::Agent(name) if is_bare(name) => game.agent(name).map(Some),
            Self::Agent(_) => Err(Error::usage(
                "in the browser an agent is chosen by its name alone, with no options, file or command",
            )),
            Self::Model(run) => {
                let missing = || Error::unknown("model", run, runs::with_model_of(game.name()));
                let path = runs::model_file(run).ok_or_else(missing)?;
                // With a label of our own, no `=` in the path can pass for the end of one.
                game.agent(&format!("model=model:{}", path.display())).map(Some)
            }
        }
    }
}

fn is_bare(name: &str) -> bool {
    name != "exec" && name.chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'))
}
