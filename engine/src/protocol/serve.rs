//! Our agents as bots: the other end of the protocol.

use std::io::{BufRead, ErrorKind, Read, Write};

use serde_json::{Value, json};

use super::fault::excerpt;
use super::{VERSION, messages};
use crate::agent::Agent;
use crate::base::error::{Error, Result};
use crate::base::options::{Declared, spelled_out};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Seat, ViewReader, Wire};

const MAX_LINE: usize = 16 << 20;

/// A referee's `hello` message.
pub(crate) struct Hello(Value);

impl Hello {
    /// The game that it asks for, as a user would name it. Options that it omits keep their values.
    pub fn game(&self, name: &str, options: &[Declared]) -> Result<String> {
        let (version, game) = (&self.0["protocol"], &self.0["game"]);
        if !version.is_null() && whole(version) != Some(VERSION) {
            return Err(Error::usage(format!(
                "the referee speaks protocol {}, and this release speaks {VERSION}",
                quoted(version)
            )));
        }
        if !game.is_null() && game != name {
            return Err(Error::usage(format!(
                "the referee plays {}, but this bot was started for {name}: name the same game",
                quoted(game)
            )));
        }
        let mut options = options.to_vec();
        for option in &mut options {
            option.value = match &self.0["options"][&option.key] {
                Value::Null => continue,
                Value::String(text) if !text.contains(',') => text.clone(),
                Value::Number(number) => number.as_f64().unwrap_or(f64::NAN).to_string(),
                other => {
                    return Err(Error::usage(format!(
                        "the referee's option {} is {}: it must be one number or word",
                        option.key,
                        quoted(other)
                    )));
                }
            };
        }
        Ok(spelled_out(name, &options))
    }
}

/// The referee at the other end of our input and output.
pub(crate) struct Referee<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    lines_read: u64,
}

impl<'a> Referee<'a> {
    pub fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write) -> Self {
        Self { input, output, lines_read: 0 }
    }

    /// Waits for `hello`, or for the end of the input.
    pub fn hello(&mut self) -> Result<Option<Hello>> {
        while let Some(message) = self.receive()? {
            match message["type"].as_str() {
                Some("hello") => return Ok(Some(Hello(message))),
                Some(kind @ ("start" | "act")) => {
                    return Err(self.blame(Error::failure(format!("{kind} came before hello"))));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Says `ready`, and plays until the referee leaves or says `hello` again.
    pub fn serve<G: Game>(
        &mut self,
        game: &G,
        wire: &Wire<G>,
        agent: Box<dyn Agent<G>>,
    ) -> Result<Option<Hello>> {
        let mut player = ServedAgent::new(game, wire, agent);
        let mut is_listening = self.send(&json!({"type": "ready"}))?;
        while is_listening && let Some(message) = self.receive()? {
            match message["type"].as_str() {
                Some("hello") => return Ok(Some(Hello(message))),
                Some("start") => player.start(&message).map_err(|error| self.blame(error))?,
                Some("act") => {
                    let action = player.act(&message).map_err(|error| self.blame(error))?;
                    is_listening = self.send(&json!({"id": message["id"], "action": action}))?;
                }
                Some("end") => player.end(&message),
                _ => {}
            }
        }
        Ok(None)
    }

    fn receive(&mut self) -> Result<Option<Value>> {
        let mut line = Vec::new();
        while messages::trimmed(&line).is_empty() {
            line.clear();
            self.lines_read += 1;
            match self.input.take(MAX_LINE as u64).read_until(b'\n', &mut line) {
                Ok(0) => return Ok(None),
                Ok(MAX_LINE) => return Err(self.blame("it is longer than the limit of 16 MiB")),
                Ok(_) => {}
                Err(cause) => return Err(self.blame(cause)),
            }
        }
        match serde_json::from_slice(messages::trimmed(&line)) {
            Ok(message @ Value::Object(_)) => Ok(Some(message)),
            _ => {
                let text = excerpt(&String::from_utf8_lossy(&line), 60);
                Err(self.blame(format!("it is not a JSON object: {text}")))
            }
        }
    }

    /// Returns whether the referee is still there.
    fn send(&mut self, message: &Value) -> Result<bool> {
        let line = format!("{message}\n");
        match self.output.write_all(line.as_bytes()).and_then(|()| self.output.flush()) {
            Ok(()) => Ok(true),
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(false),
            Err(cause) => Err(Error::failure(format!("cannot write to the referee: {cause}"))),
        }
    }

    fn blame(&self, cause: impl ToString) -> Error {
        let cause = excerpt(&cause.to_string(), 400);
        Error::failure(format!("line {} from the referee: {cause}", self.lines_read))
    }
}

/// An agent, and what it needs to remember of the game in progress.
struct ServedAgent<'a, G: Game> {
    game: &'a G,
    agent: Box<dyn Agent<G>>,
    /// `None` between games.
    seat: Option<Seat>,
    seed: u64,
    rng: Rng,
    wire: &'a Wire<G>,
    views: ViewReader<G>,
    warned_of_fewer_moves: bool,
}

impl<'a, G: Game> ServedAgent<'a, G> {
    fn new(game: &'a G, wire: &'a Wire<G>, agent: Box<dyn Agent<G>>) -> Self {
        let rng = Rng::new(0);
        Self {
            game,
            agent,
            seat: None,
            seed: 0,
            rng,
            wire,
            views: wire.reader(),
            warned_of_fewer_moves: false,
        }
    }

    fn start(&mut self, message: &Value) -> Result<()> {
        let seed = &message["seed"];
        self.seed = whole(seed).or(seed.as_f64().map(f64::to_bits)).unwrap_or(0);
        self.sit(&message["seat"])
    }

    fn sit(&mut self, seat: &Value) -> Result<()> {
        let last = self.game.seats() - 1;
        let seat = whole(seat).filter(|&seat| seat <= last as u64).ok_or_else(|| {
            Error::failure(format!("seat is {}, and must be from 0 to {last}", quoted(seat)))
        })? as Seat;
        (self.seat, self.rng, self.views) = (Some(seat), Rng::new(self.seed), self.wire.reader());
        self.agent.start(seat, self.seed).map_err(|cause| Error::failure(cause).within("the agent"))
    }

    fn act(&mut self, message: &Value) -> Result<String> {
        let game = self.game;
        // The view has the last word on the seat, so a missing `start` does no harm.
        let seat = &message["view"]["seat"];
        if !seat.is_null() && whole(seat).is_none_or(|seat| Some(seat as Seat) != self.seat) {
            self.sit(seat)?;
        }
        let view = (self.views.read(game, &message["view"], self.seat))
            .map_err(|error| error.within("impossible view"))?;
        if self.seat.is_none() {
            return Err(Error::failure("act came before start"));
        }
        let mut legal = Vec::new();
        game.legal_actions(&view, &mut legal);
        let offered = self.offered(&message["legal"], &legal)?;
        // Agents rely on getting the whole list, even where the referee offers less.
        let wanted = (self.agent.act(game, &view, &legal, &mut self.rng))
            .map_err(|cause| Error::failure(cause).within("the agent"))?;
        let played = offered.into_iter().min_by_key(|action| action.abs_diff(wanted));
        if played != Some(wanted) && !std::mem::replace(&mut self.warned_of_fewer_moves, true) {
            job::warn(format!(
                "the referee does not offer the legal move '{}', so the nearest is played; \
                 check that both sides have the same options",
                game.action_name(wanted)
            ));
        }
        Ok(game.action_name(played.unwrap_or(wanted)))
    }

    /// The referee's list of moves, all of which must be among the `legal` ones.
    fn offered(&self, list: &Value, legal: &[Action]) -> Result<Vec<Action>> {
        let names: Vec<String> =
            legal.iter().map(|&action| self.game.action_name(action)).collect();
        let list = (list.as_array().filter(|list| !list.is_empty()))
            .ok_or_else(|| Error::failure("legal must be a list of at least one move"))?;
        let find = |(place, name): (usize, &Value)| {
            let in_place = names.get(place).is_some_and(|ours| name == ours).then_some(place);
            let index = in_place.or_else(|| names.iter().position(|ours| name == ours));
            index.map(|index| legal[index]).ok_or_else(|| {
                Error::failure(format!(
                    "legal holds {}, which the rules do not allow in this view",
                    quoted(name)
                ))
            })
        };
        list.iter().enumerate().map(find).collect()
    }

    fn end(&mut self, message: &Value) {
        let payoffs = message["payoffs"].as_array().into_iter().flatten();
        let payoffs: Vec<f64> = payoffs.filter_map(Value::as_f64).collect();
        if self.seat.take().is_some() && payoffs.len() == self.game.seats() {
            self.agent.end(&payoffs);
        }
    }
}

/// A number such as `3` or `3.0`.
fn whole(value: &Value) -> Option<u64> {
    value.as_u64().or(value.as_f64().filter(|&x| x == x as u64 as f64).map(|x| x as u64))
}

fn quoted(value: &Value) -> String {
    excerpt(&value.to_string(), 40)
}
