//! Werewolf's view in the bot protocol.

use parlor::{Action, Error, Game, Protocol, Result, Rng, Seat, Turn, from_json};
use serde::{Deserialize, Serialize};

use super::knowledge::Knowledge;
use super::moves::{Kind, Move};
use super::seats::Seats;
use super::view::{Cast, Day, Phase, Role, View, Village};
use super::{State, Werewolf};

/// Lists are by seat, but for `checks` and `days`, which are in order of time.
#[derive(Serialize, Deserialize, PartialEq)]
struct Message {
    seat: Seat,
    phase: String,
    alive: Vec<bool>,
    roles: Vec<Option<String>>,
    checks: Vec<Check>,
    days: Vec<DayMessage>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Check {
    seat: Seat,
    wolf: bool,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct DayMessage {
    killed: Option<Seat>,
    speeches: Vec<Option<String>>,
    votes: Vec<Option<String>>,
    voted_out: Option<Seat>,
}

impl Protocol for Werewolf {
    fn view_to_json(&self, view: &View) -> serde_json::Value {
        serde_json::json!(self.message(view))
    }

    /// Deals roles that fit the message and replays its events, so that the rules judge it.
    fn view_from_json(&self, json: &serde_json::Value, _: Option<&View>) -> Result<View> {
        let message = from_json::<Message>(json)
            .map_err(|cause| Error::usage(format!("this is not a werewolf view: {cause}")))?;
        let impossible = |part| {
            Error::usage(format!(
                "the view's {part} cannot arise under the rules: check them and the game's options"
            ))
        };
        let cast = self.fitting_cast(&message).ok_or_else(|| impossible("roles and checks"))?;
        self.replay(&message, cast)
            .map(|state| self.view(&state, message.seat))
            .filter(|view| self.message(view) == message)
            .ok_or_else(|| impossible("events"))
    }
}

impl Werewolf {
    fn message(&self, view: &View) -> Message {
        let names = |moves: &[Option<Move>]| {
            moves[..self.players].iter().map(|made| made.map(|made| made.to_string())).collect()
        };
        let day = |day: &Day| DayMessage {
            killed: day.killed.map(Seat::from),
            speeches: names(&day.speeches),
            votes: names(&day.votes),
            voted_out: day.voted_out.map(Seat::from),
        };
        let phase = match view.record.phase {
            Phase::Deal | Phase::Kill => "kill",
            Phase::Check => "check",
            Phase::Speak => "speak",
            Phase::Vote | Phase::Lot => "vote",
            Phase::Over => "over",
        };
        let checks = view.checks.iter().flatten().map(|&seat| Seat::from(seat));
        let seats = 0..self.players;
        Message {
            seat: view.seat,
            phase: phase.to_owned(),
            alive: seats.clone().map(|seat| view.is_alive(seat)).collect(),
            roles: seats.map(|seat| view.role_of(seat).map(|role| role.name().into())).collect(),
            checks: checks.map(|seat| Check { seat, wolf: view.known_wolves.has(seat) }).collect(),
            days: view.record.days().iter().map(day).collect(),
        }
    }

    fn fitting_cast(&self, message: &Message) -> Option<Cast> {
        let mut table = Village::new(self);
        for day in &message.days {
            for (speaker, speech) in day.speeches.iter().enumerate().take(self.players) {
                if let Some(speech) = speech.as_deref().and_then(Move::named) {
                    speech.target().is_none_or(|seat| seat < self.players).then_some(())?;
                    table.hear(speaker, speech);
                }
            }
        }
        let mut knowledge = Knowledge::public(self, &table);
        for (seat, name) in message.roles.iter().enumerate().take(self.players) {
            if let Some(name) = name {
                knowledge = knowledge.and(Role::ALL.into_iter().find(|r| r.name() == name)?, seat);
            }
        }
        for check in message.checks.iter().filter(|check| !check.wolf) {
            knowledge.not_wolves |= (check.seat < self.players).then(|| Seats::one(check.seat))?;
        }
        Some(knowledge.models(self)?.sample(&mut Rng::new(0)))
    }

    /// Plays the message's events up to the first move of its seat that it does not record.
    fn replay(&self, message: &Message, cast: Cast) -> Option<State> {
        let mut state = self.start();
        loop {
            let (mover, night) = (state.mover, state.record.day);
            let day = message.days.get(night)?;
            let named = |moves: &[Option<String>]| Move::named(moves.get(mover)?.as_deref()?);
            let at_table = |seat: &Seat| *seat < self.players;
            let own = mover == message.seat;
            let recorded = match state.record.phase {
                Phase::Over => return None,
                Phase::Deal => Some(cast.role(mover)? as Action),
                Phase::Lot => Some(day.voted_out.filter(at_table)? as Action),
                Phase::Kill => day.killed.filter(at_table).map(|seat| Kind::Kill.at(seat).action()),
                Phase::Check => {
                    let target = if own {
                        message.checks.get(night).map(|check| check.seat).filter(at_table)
                    } else {
                        // A trusted prophet must have checked whom it speaks of.
                        let anyone = state.record.table.living.without(mover).first();
                        named(&day.speeches).and_then(Move::target).or(anyone)
                    };
                    target.map(|seat| Kind::Check.at(seat).action())
                }
                Phase::Speak => named(&day.speeches).map(Move::action),
                Phase::Vote => {
                    named(&day.votes).or((!own).then_some(Move::ABSTAIN)).map(Move::action)
                }
            };
            match recorded {
                Some(action) => self.play(&mut state, action).ok()?,
                None => return (self.turn(&state) == Turn::Seat(message.seat)).then_some(state),
            }
        }
    }
}
