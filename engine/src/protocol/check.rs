//! Checking a bot against the protocol, by playing it against `random`.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::BotSettings;
use super::connection::{CommandLine, Connection, EXIT_TIME};
use super::fault::{Fault, excerpt};
use super::messages::Request;
use crate::base::error::{Error, Result};
use crate::base::rng::{Rng, derive_seed};
use crate::base::{job::Meter, options::Declared};
use crate::game::{Action, Game, Match, Wire};

/// The result of one check.
#[derive(Debug, Serialize)]
pub(crate) struct Finding {
    pub check: &'static str,
    pub verdict: Status,
    /// What was seen.
    pub detail: Option<String>,
    /// What to change.
    pub advice: Option<&'static str>,
    /// The message that the bot failed on.
    pub last_message: Option<String>,
    /// The last lines of its stderr.
    pub stderr: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed,
    /// The protocol allows it, but its author would want to know.
    Warning,
    Failed,
}

const READY: &str = "answers hello with ready";
const PLAYS: &str = "plays legal moves in time, game after game";
const EXITS: &str = "exits when its stdin closes";
const IGNORES: &str = "ignores unknown fields and message types";
const REPEATS: &str = "repeats its moves with the same seed";

/// Runs the checks in turn, up to the first that would forfeit a game.
pub(crate) fn check<G: Game>(
    game: &G,
    wire: &Wire<G>,
    options: &[Declared],
    command: &str,
    settings: &BotSettings,
    games: u64,
    seed: u64,
) -> Result<Vec<Finding>> {
    let command = CommandLine::parse(command)?;
    let open = || {
        Connection::open(&command, settings, None).map_err(|fault| match fault.stops_run() {
            Some(error) if matches!(fault, Fault::NoResources(_)) => error,
            _ => Error::usage(format!("{fault}; {}", fault.advice())),
        })
    };
    let hello = Request::hello(game.name(), options);
    let mut checker = Checker { game, wire, seed, moves: 0, slowest: Duration::ZERO };
    let mut findings = Vec::new();
    let stop = |mut findings: Vec<_>, finding| {
        findings.push(finding);
        Ok(findings)
    };

    let mut bot = open()?;
    if let Err(fault) = bot.greet(&hello) {
        return stop(findings, Finding::fault(READY, &fault, bot));
    }
    findings.push(Finding::passed(READY));

    let mut last_game = Vec::new();
    let meter = Meter::new("playing", games);
    for number in 0..games {
        meter.set_done(number);
        match checker.play(&mut bot, number)? {
            Ok(moves) => last_game = moves,
            Err(fault) => return stop(findings, Finding::fault(PLAYS, &fault, bot)),
        }
    }
    findings.push(checker.summary(games));
    findings.push(check_exit(bot));

    // A new process plays the last game again, so whatever the first one carried over shows.
    let mut bot = open()?;
    bot.adds_unknown_field = true;
    let again = match bot.greet(&hello) {
        Ok(()) => checker.play(&mut bot, games - 1)?,
        Err(fault) => Err(fault),
    };
    match again {
        Ok(again) => findings.extend([Finding::passed(IGNORES), check_repeat(&last_game, &again)]),
        Err(fault) => {
            let advice = Some("skip a message whose type you don't know, and allow extra fields");
            return stop(findings, Finding { advice, ..Finding::fault(IGNORES, &fault, bot) });
        }
    }
    bot.hang_up();
    Ok(findings)
}

fn check_exit(mut bot: Connection) -> Finding {
    let advice = "stop reading at the end of stdin, and exit with status 0";
    let finding = match bot.hang_up() {
        Some(status) if status.success() => return Finding::passed(EXITS),
        Some(status) => {
            Finding::new(EXITS, Status::Warning, format!("it ended with {status}"), advice)
        }
        None => {
            let detail = format!("it still ran after {} s, and was killed", EXIT_TIME.as_secs());
            Finding::new(EXITS, Status::Failed, detail, advice)
        }
    };
    Finding { stderr: bot.kill(), ..finding }
}

fn check_repeat(first: &[Action], again: &[Action]) -> Finding {
    if first == again {
        return Finding::passed(REPEATS);
    }
    let detail = "it played the same game in two ways, so its tournaments will not repeat";
    let advice = "at each start, seed your random numbers with its seed and forget the last game";
    Finding::new(REPEATS, Status::Warning, detail.to_owned(), advice)
}

impl Finding {
    fn passed(check: &'static str) -> Self {
        let (verdict, stderr) = (Status::Passed, Vec::new());
        Self { check, verdict, detail: None, advice: None, last_message: None, stderr }
    }

    fn new(check: &'static str, verdict: Status, detail: String, advice: &'static str) -> Self {
        Self { verdict, detail: Some(detail), advice: Some(advice), ..Self::passed(check) }
    }

    fn fault(check: &'static str, fault: &Fault, bot: Connection) -> Self {
        Self {
            last_message: Some(excerpt(&bot.last_sent(), usize::MAX)),
            stderr: bot.kill(),
            ..Self::new(check, Status::Failed, fault.to_string(), fault.advice())
        }
    }
}

/// Games in which the bot takes each seat in turn.
struct Checker<'a, G: Game> {
    wire: &'a Wire<G>,
    game: &'a G,
    seed: u64,
    moves: u64,
    slowest: Duration,
}

impl<G: Game> Checker<'_, G> {
    /// Plays the game with this number, and returns the bot's moves or its fault. An error means
    /// that the rules are broken.
    fn play(&mut self, bot: &mut Connection, number: u64) -> Result<Result<Vec<Action>, Fault>> {
        let seat = number as usize % self.game.seats();
        let [deal, others, own] = [0, 1, 2].map(|stream| derive_seed(self.seed, &[number, stream]));
        let (mut current, mut others) = (Match::new(self.game.clone(), deal)?, Rng::new(others));
        if let Err(fault) = bot.tell(&Request::start(seat, own)) {
            return Ok(Err(fault));
        }
        let mut moves = Vec::new();
        while let Some(mover) = current.advance()? {
            let action = match current.view().filter(|_| mover == seat) {
                Some(view) => match self.ask(bot, view, current.legal()) {
                    Ok(action) => action,
                    Err(fault) => return Ok(Err(fault)),
                },
                None => others.choose(current.legal()),
            };
            moves.extend((mover == seat).then_some(action));
            current.play(action)?;
        }
        let payoffs: Vec<f64> = (0..self.game.seats()).map(|seat| current.payoff(seat)).collect();
        Ok(bot.tell(&Request::end(&payoffs)).map(|()| moves))
    }

    fn ask(
        &mut self,
        bot: &mut Connection,
        view: &G::View,
        legal: &[Action],
    ) -> Result<Action, Fault> {
        let mut view = (self.wire.to_json)(self.game, view);
        if bot.adds_unknown_field {
            bot.tell(&Request::Unknown)?;
            if let Some(fields) = view.as_object_mut() {
                fields.insert("x-unknown".to_owned(), 0.into());
            }
        }
        let names: Vec<String> =
            legal.iter().map(|&action| self.game.action_name(action)).collect();
        let began = Instant::now();
        let index = bot.ask(&view, &names.iter().map(String::as_str).collect::<Vec<_>>())?;
        self.slowest = self.slowest.max(began.elapsed());
        self.moves += 1;
        Ok(legal[index])
    }

    fn summary(&self, games: u64) -> Finding {
        if self.moves == 0 {
            let detail = "it never had a turn".to_owned();
            return Finding::new(PLAYS, Status::Warning, detail, "raise --games");
        }
        let slowest = self.slowest.as_secs_f64() * 1e3;
        let detail =
            format!("games: {games}, moves: {}, slowest move: {slowest:.1} ms", self.moves);
        Finding { detail: Some(detail), ..Finding::passed(PLAYS) }
    }
}
