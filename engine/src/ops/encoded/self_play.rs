//! Games between agents, as arrays to train on.

use rayon::prelude::*;
use serde::Deserialize;

use super::{
    Encoding, Observation,
    table::{Table, has_outside_code},
};
use crate::base::error::{Error, Result};
use crate::base::job::{Job, Meter};
use crate::base::rng::{choose_seed, derive_seed};
use crate::base::settings::check_range;
use crate::game::Action;
use crate::registry::{AnyAgent, Registry};

const DEFAULT_GAMES: u64 = 1000;
const MAX_GAMES: u64 = 1_000_000_000;
const MAX_BYTES: f64 = 4e9;
/// The first games tell how large the arrays will be, once they are this many or this large.
const TELLING_GAMES: u64 = 64;
const TELLING_BYTES: f64 = 5e7;
/// Each round plays this many times the games so far, and one more.
const GROWTH: u64 = 3;
const PIECES_PER_THREAD: u64 = 4;

/// Who plays, and how their games are written.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The game, as `NAME[:key=value,...]`.
    pub game: String,
    /// The agents take the seats in order, and repeat until the table is full.
    pub agents: Vec<String>,
    /// By default the game's first.
    pub encoding: Option<String>,
    /// By default 1,000.
    pub games: Option<u64>,
    /// The seed of all random choices. By default 0, or a drawn one if outside code plays.
    pub seed: Option<u64>,
    /// An external bot's seconds for each move. By default 5.
    pub move_time: Option<f64>,
    /// The extra seconds for a bot's process to start and make its first move. By default 10.
    pub start_time: Option<f64>,
    /// Gives a move that has no output a row with [`Samples::NO_OUTPUT`], instead of refusing it.
    pub keep_unencoded: bool,
}

/// A row for each move, in the order of play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Samples {
    /// What the mover saw: the encoding's inputs, row after row.
    pub observation: Vec<f32>,
    /// Which of the encoding's outputs were open, row after row.
    pub action_mask: Vec<bool>,
    /// The output that stands for the move made.
    pub action: Vec<u16>,
    /// Who moved.
    pub seat: Vec<u8>,
    /// The game's number, from 0.
    pub game: Vec<u64>,
    /// What the mover got at the end of that game.
    pub payoff: Vec<f32>,
    /// The seed that repeats these games.
    pub seed: u64,
}

impl Settings {
    /// The default settings for copies of `agent` that play `game`.
    pub fn new(game: &str, agent: &str) -> Self {
        Self { game: game.to_owned(), agents: vec![agent.to_owned()], ..Self::default() }
    }
}

/// Plays the games, and writes no file.
pub fn run(games: &Registry, settings: &Settings, job: &Job) -> Result<Samples> {
    let total = settings.games.unwrap_or(DEFAULT_GAMES);
    check_range("games", total, 1..=MAX_GAMES)?;
    job.run(|| {
        let game = games.open(&settings.game)?;
        let agent = |name: &String| game.timed_agent(name, settings.move_time, settings.start_time);
        let agents: Vec<_> = settings.agents.iter().map(agent).collect::<Result<_>>()?;
        let source = Source {
            encoding: Encoding::new(&game, settings.encoding.as_deref())?,
            seed: choose_seed(settings.seed, has_outside_code(&agents))?,
            agents,
            keeps_unencoded: settings.keep_unencoded,
            meter: Meter::new("playing", total),
        };
        let (mut samples, mut done) = (Samples { seed: source.seed, ..Samples::default() }, 0);
        while done < total {
            let end = total.min(done + GROWTH * done + 1);
            source.play_all(done..end)?.into_iter().try_for_each(|piece| samples.append(piece))?;
            done = end;
            check_forecast(samples.bytes(), done, total)?;
        }
        Ok(samples)
    })
}

fn check_forecast(bytes: f64, done: u64, total: u64) -> Result<()> {
    let per_game = bytes / done as f64;
    let is_telling = done >= TELLING_GAMES || bytes >= TELLING_BYTES;
    if done == total || !is_telling || per_game * total as f64 <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::usage(format!(
        "{total} games would pass the limit of {} GB: ask for at most {:.0} at a time, each with another seed",
        MAX_BYTES / 1e9,
        0.9 * MAX_BYTES / per_game
    )))
}

struct Source {
    encoding: Encoding,
    agents: Vec<AnyAgent>,
    seed: u64,
    keeps_unencoded: bool,
    meter: Meter,
}

impl Source {
    fn play_all(&self, games: std::ops::Range<u64>) -> Result<Vec<Samples>> {
        let pieces = PIECES_PER_THREAD * rayon::current_num_threads() as u64;
        let length = (games.end - games.start).div_ceil(pieces);
        let starts: Vec<u64> = games.clone().step_by(length as usize).collect();
        let play_piece = |start: u64| {
            let seats = self.encoding.game.seats();
            let mut table = Table::new(&self.encoding, &self.agents, seats)?;
            let mut samples = Samples::default();
            for number in start..games.end.min(start + length) {
                self.play(number, &mut table, &mut samples)?;
                self.meter.advance(1);
            }
            Ok(samples)
        };
        starts.into_par_iter().map(play_piece).collect()
    }

    fn play(&self, number: u64, table: &mut Table, samples: &mut Samples) -> Result<()> {
        let mut seen = Observation::blank(self.encoding.shape);
        table.begin(derive_seed(self.seed, &[number]), 0)?;
        while let Some(seat) = table.current.advance()? {
            table.observe(&mut seen);
            let action = table.choice_of(seat)?.expect("an agent sits in every seat");
            table.current.play(action)?;
            let output = match seen.moves.iter().position(|&open| open == Some(action)) {
                Some(output) => output as u16,
                None if self.keeps_unencoded => Samples::NO_OUTPUT,
                None => return Err(self.no_output(seat, action)),
            };
            samples.reserve(1, seen.features.len(), seen.moves.len())?;
            samples.observation.extend(&seen.features);
            samples.action_mask.extend(seen.mask());
            samples.action.push(output);
            samples.seat.push(seat as u8);
            samples.game.push(number);
            if samples.bytes() > MAX_BYTES {
                return Err(Error::usage(format!(
                    "these games pass the limit of {} GB: ask for fewer, or shorter ones",
                    MAX_BYTES / 1e9
                )));
            }
        }
        let mut payoffs = Vec::new();
        table.settle(&mut payoffs);
        let movers = &samples.seat[samples.payoff.len()..];
        samples.payoff.extend(movers.iter().map(|&seat| payoffs[usize::from(seat)] as f32));
        Ok(())
    }

    fn no_output(&self, seat: usize, action: Action) -> Error {
        let Encoding { game, name, .. } = &self.encoding;
        let others = Encoding::names(game).unwrap_or_default().into_iter();
        let widest = (others.filter_map(|other| Encoding::new(game, Some(other)).ok()))
            .filter(|other| other.outputs() > self.encoding.outputs())
            .max_by_key(Encoding::outputs);
        let choice = widest.map(|other| format!("choose the encoding '{}', or ", other.name));
        Error::usage(format!(
            "{} played {}, for which the encoding '{name}' has no output: {}set keep_unencoded, \
             and such a move gets a row without an action",
            self.agents[seat % self.agents.len()].label(),
            game.action_name(action),
            choice.unwrap_or_default()
        ))
    }
}

impl Samples {
    /// The `action` of a move for which the encoding has no output.
    pub const NO_OUTPUT: u16 = u16::MAX;

    fn bytes(&self) -> f64 {
        (size_of_val(&self.observation[..]) + self.action_mask.len()) as f64
    }

    /// Makes room for more, or fails where a growing list would abort the process.
    fn reserve(&mut self, rows: usize, inputs: usize, outputs: usize) -> Result<()> {
        (self.observation.try_reserve(inputs))
            .and_then(|()| self.action_mask.try_reserve(outputs))
            .and_then(|()| self.action.try_reserve(rows))
            .and_then(|()| self.seat.try_reserve(rows))
            .and_then(|()| self.game.try_reserve(rows))
            .and_then(|()| self.payoff.try_reserve(self.action.len() + rows - self.payoff.len()))
            .map_err(|_| {
                Error::failure("there is not enough memory for these games: ask for fewer")
            })
    }

    fn append(&mut self, later: Self) -> Result<()> {
        self.reserve(later.action.len(), later.observation.len(), later.action_mask.len())?;
        self.observation.extend(later.observation);
        self.action_mask.extend(later.action_mask);
        self.action.extend(later.action);
        self.seat.extend(later.seat);
        self.game.extend(later.game);
        self.payoff.extend(later.payoff);
        Ok(())
    }
}
