//! Games between agents, as arrays to train on.

use rayon::prelude::*;
use serde::Deserialize;

use super::{Encoding, Observation, company::Company};
use crate::base::error::{Error, Result};
use crate::base::job::{self, Job, Meter};
use crate::base::{rng::derive_seed, settings::check_range};
use crate::registry::{AnyAgent, Registry};

const DEFAULT_GAMES: u64 = 1000;
const MAX_GAMES: u64 = 1_000_000_000;
const MAX_BYTES: f64 = 4e9;
/// The first games tell how large the arrays will be. Each later round is twice the one before.
const FIRST_ROUND: u64 = 64;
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
    /// The seed of all random choices.
    pub seed: u64,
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
    /// The moves that have no row, because the encoding has no output for them.
    pub left_out: u64,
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
        let source = Source {
            encoding: Encoding::new(&game, settings.encoding.as_deref())?,
            agents: settings.agents.iter().map(|name| game.agent(name)).collect::<Result<_>>()?,
            seed: settings.seed,
            meter: Meter::new("playing", total),
        };
        let (mut samples, mut done) = (Samples::default(), 0);
        while done < total {
            let end = total.min(FIRST_ROUND + 2 * done);
            source.play_all(done..end)?.into_iter().for_each(|piece| samples.append(piece));
            done = end;
            check_size(&samples, done, total)?;
        }
        if samples.left_out > 0 {
            job::warn(format!(
                "{} of {} moves are left out, because the encoding '{}' has no output for them",
                samples.left_out,
                samples.left_out + samples.action.len() as u64,
                source.encoding.name
            ));
        }
        Ok(samples)
    })
}

fn check_size(samples: &Samples, done: u64, total: u64) -> Result<()> {
    let bytes = size_of_val(&samples.observation[..]) + samples.action_mask.len();
    let per_game = bytes as f64 / done as f64;
    if done == total || per_game * total as f64 <= MAX_BYTES {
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
    meter: Meter,
}

impl Source {
    fn play_all(&self, games: std::ops::Range<u64>) -> Result<Vec<Samples>> {
        let pieces = PIECES_PER_THREAD * rayon::current_num_threads() as u64;
        let length = (games.end - games.start).div_ceil(pieces);
        let starts: Vec<u64> = games.clone().step_by(length as usize).collect();
        let play_piece = |start: u64| {
            let seats = self.encoding.game.seats();
            let mut company = Company::new(&self.encoding, &self.agents, seats)?;
            let mut samples = Samples::default();
            for number in start..games.end.min(start + length) {
                self.play(number, &mut company, &mut samples)?;
                self.meter.advance(1);
            }
            Ok(samples)
        };
        starts.into_par_iter().map(play_piece).collect()
    }

    fn play(&self, number: u64, company: &mut Company, samples: &mut Samples) -> Result<()> {
        let mut seen = Observation::blank(self.encoding.shape);
        company.begin(derive_seed(self.seed, &[number]), 0)?;
        while let Some(seat) = company.sitting.advance()? {
            company.sitting.observe(&mut seen);
            let action = company.choice_of(seat)?.expect("an agent sits in every seat");
            company.sitting.play(action)?;
            let Some(output) = seen.moves.iter().position(|&open| open == Some(action)) else {
                samples.left_out += 1;
                continue;
            };
            samples.observation.extend(&seen.features);
            samples.action_mask.extend(seen.mask());
            samples.action.push(output as u16);
            samples.seat.push(seat as u8);
            samples.game.push(number);
        }
        let mut payoffs = Vec::new();
        company.settle(&mut payoffs);
        let movers = &samples.seat[samples.payoff.len()..];
        samples.payoff.extend(movers.iter().map(|&seat| payoffs[usize::from(seat)] as f32));
        Ok(())
    }
}

impl Samples {
    fn append(&mut self, later: Self) {
        self.observation.extend(later.observation);
        self.action_mask.extend(later.action_mask);
        self.action.extend(later.action);
        self.seat.extend(later.seat);
        self.game.extend(later.game);
        self.payoff.extend(later.payoff);
        self.left_out += later.left_out;
    }
}
