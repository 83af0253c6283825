//! One game, from the greeting to the saved transcript.

use console::style;

use super::{Setup, Stop, names, person, recap, terminal::Terminal};
use crate::agent::Forfeit;
use crate::base::error::{Error, Result};
use crate::base::{files, job, rng::derive_seed, rng::one_way};
use crate::game::{Action, Aim, Outcome, Seat, Turn};
use crate::ops::hints::Adviser;
use crate::ops::record::{self, GameRecord, PERSON, Seated, Step, rounded};
use crate::registry::{AnyAgent, AnyGame, AnyMatch, Finish, Player};

/// Plays one game on stdin and stdout.
pub(crate) fn run(game: &AnyGame, setup: Setup) -> Result<()> {
    let mut session = Session::open(game, &setup)?;
    let stop = session.play().err();
    session.conclude(stop.as_ref(), setup.explain);
    let Session { terminal, transcript, played, .. } = session;
    played.write(&setup.folder.join(record::FILE))?;
    let path = setup.folder.join("transcript.txt");
    let line =
        |text: &String| format!("{}\n", console::strip_ansi_codes(text).trim_end_matches(' '));
    files::write_atomically(&path, transcript.iter().map(line).collect::<String>().as_bytes())?;
    if stop.is_none() {
        recap::review(game, &played, setup.seat, &setup.adviser)
            .into_iter()
            .for_each(|text| terminal.say(text));
    }
    let seed = setup.seed;
    // The seed gives the deal away, so it is shown only now.
    let saved = format!("the transcript is in {} (seed {seed})", path.display());
    match stop {
        Some(Stop::Interrupted) => return Err(Error::Interrupted(saved)),
        Some(Stop::Fault(fault)) => return Err(fault),
        _ => {}
    }
    terminal.say(format!("Saved: {saved}"));
    Ok(())
}

enum Occupant {
    Person(Box<Adviser>),
    Agent { player: Player, last_belief: Option<String> },
}

struct Session<'a> {
    game: &'a AnyGame,
    current: AnyMatch,
    /// Who takes the seat of an agent that forfeits.
    stand_in: AnyAgent,
    played: GameRecord,
    person: Seat,
    /// By seat.
    seeds: Vec<u64>,
    players: Vec<Occupant>,
    names: Vec<String>,
    terminal: Terminal,
    transcript: Vec<String>,
    /// Kept for after the game: even the moment of a forfeit can give a hidden role away.
    forfeits: Vec<String>,
    /// Every event and belief, to show after the game.
    story: Vec<String>,
    has_beliefs: bool,
}

impl<'a> Session<'a> {
    fn open(game: &'a AnyGame, setup: &Setup) -> Result<Self> {
        let (spec, &Setup { seed, seat: person, .. }) = (game.spec(), setup);
        let mut seats: Vec<_> = setup.opponents.iter().map(|it| (it.label(), it.spec())).collect();
        seats.insert(person, (&setup.name, PERSON));
        let names = names::for_seats(&seats.iter().map(|seat| seat.0).collect::<Vec<_>>());
        let seated = |(name, (_, player)): (&String, (_, &str))| Seated {
            name: name.clone(),
            player: player.to_owned(),
        };
        let played =
            GameRecord::new(game.spec(), seed, names.iter().zip(seats).map(seated).collect());
        let transcript = vec![played.opening()];

        let terminal = Terminal::open();
        terminal.say(style(&spec).bold());
        terminal.say(format!("You are {}, in seat {person}.", names[person]));
        terminal.say(format!("At the table: {}.", names.join(", ")));
        terminal.say(style(person::COMMANDS).dim());
        terminal.say("");

        let mut players: Vec<_> = (setup.opponents.iter())
            .map(|it| Occupant::Agent { player: it.player(), last_belief: None })
            .collect();
        let seeds = (0..game.seats()).map(|seat| derive_seed(seed, &[1, seat as u64]));
        let seeds: Vec<_> = seeds.map(|it| if setup.has_bots { one_way(it) } else { it }).collect();
        let adviser = Adviser::new(&setup.adviser, person, Adviser::SEED);
        players.insert(person, Occupant::Person(Box::new(adviser)));
        Ok(Self {
            game,
            current: game.start(derive_seed(seed, &[0]))?,
            stand_in: game.agent("random")?,
            played,
            person,
            seeds,
            players,
            names,
            terminal,
            transcript,
            forfeits: Vec::new(),
            story: Vec::new(),
            has_beliefs: false,
        })
    }

    fn play(&mut self) -> Result<(), Stop> {
        for seat in 0..self.players.len() {
            if let Occupant::Agent { player, .. } = &mut self.players[seat] {
                let started = player.start(seat, self.seeds[seat]);
                started.or_else(|cause| self.forfeit(seat, &cause))?;
            }
        }
        loop {
            let turn = self.current.turn();
            let action = match turn {
                Turn::Over => return Ok(()),
                Turn::Chance => self.current.draw().map_err(Stop::Fault)?,
                Turn::Seat(seat) => self.choose(seat)?,
            };
            if job::cancelled() {
                return Err(Stop::Interrupted);
            }
            let seen = self.current.narrate(action, Some(self.person), &self.names);
            seen.into_iter().for_each(|text| self.terminal.say(text));
            let belief = if let Turn::Seat(seat) = turn { self.belief_of(seat) } else { None };
            let told = self.record(Step::Action { action, belief });
            self.story.extend(told);
            self.current.play(action).map_err(Stop::Fault)?;
        }
    }

    fn choose(&mut self, seat: Seat) -> Result<Action, Stop> {
        match &mut self.players[seat] {
            Occupant::Person(adviser) => person::choose(
                self.game,
                &self.current,
                seat,
                &self.played,
                adviser,
                &self.terminal,
            ),
            Occupant::Agent { player, .. } => {
                let position = self.current.position().expect("a seat is to move");
                player.act(&position).or_else(|cause| {
                    self.forfeit(seat, &cause)?;
                    self.choose(seat)
                })
            }
        }
    }

    /// As in a tournament: a game for two ends, and in a larger one `random` takes the seat.
    fn forfeit(&mut self, seat: Seat, cause: &Forfeit) -> Result<(), Stop> {
        if job::cancelled() {
            return Err(Stop::Interrupted);
        }
        let notice = self.record(Step::Forfeit { seat, reason: cause.to_string() });
        self.forfeits.extend(notice);
        if let Occupant::Agent { player, .. } = &mut self.players[seat] {
            *player = self.stand_in.player();
            player.start(seat, self.seeds[seat]).expect("random always starts");
        }
        if self.players.len() > 2 { Ok(()) } else { Err(Stop::Forfeit) }
    }

    /// Writes down a step that is about to be taken, and returns its lines in the transcript.
    fn record(&mut self, step: Step) -> Vec<String> {
        let lines = self.played.tell(self.game, &self.current, &step);
        self.transcript.extend_from_slice(&lines);
        self.played.steps.push(step);
        lines
    }

    /// What the agent in `seat` believes, if it says.
    fn belief_of(&mut self, seat: Seat) -> Option<String> {
        let Occupant::Agent { player, last_belief } = &mut self.players[seat] else { return None };
        *last_belief = player.explain();
        self.has_beliefs |= last_belief.is_some();
        last_belief.clone()
    }

    fn conclude(&mut self, stop: Option<&Stop>, explain: bool) {
        let finishes = self.current.finishes().unwrap_or_default();
        if stop.is_none() {
            self.tell_agents_the_payoffs(&finishes);
            self.terminal.say(format!("\n{}", self.current.render(self.person, &self.names)));
        }
        if explain {
            self.terminal.say(format!("\n{}", style("What the agents believed").bold()));
            if self.has_beliefs {
                self.story.iter().for_each(|text| self.terminal.say(text));
            } else {
                self.terminal.say("None of them gave an account of a move.");
            }
        }
        self.terminal.say("");
        self.forfeits.iter().for_each(|notice| self.terminal.say(style(notice).yellow()));
        let verdict = match stop {
            None => self.verdict(finishes[self.person]),
            Some(Stop::Forfeit) => "You win by forfeit.".into(),
            Some(Stop::Fault(_)) => "The game cannot go on.".into(),
            Some(Stop::Left | Stop::Interrupted) => "You left the game.".into(),
        };
        self.terminal.say(style(verdict).bold());
        self.transcript.push(self.played.ending(&self.current));
    }

    /// Also records what an agent has to add now, such as a summary of the game.
    fn tell_agents_the_payoffs(&mut self, finishes: &[Finish]) {
        let payoffs: Vec<_> = finishes.iter().map(|finish| finish.payoff).collect();
        for seat in 0..self.players.len() {
            let Occupant::Agent { player, last_belief, .. } = &mut self.players[seat] else {
                continue;
            };
            player.end(&payoffs);
            if player.explain() != *last_belief
                && let Some(belief) = self.belief_of(seat)
            {
                let entry = self.played.belief(seat, "at the end", &belief);
                self.transcript.push(entry.clone());
                self.story.push(entry);
            }
        }
    }

    /// The person's result.
    fn verdict(&self, finish: Finish) -> String {
        let (game, outcome) = (self.game, finish.outcome);
        let word = match outcome {
            Outcome::Win => "You win",
            Outcome::Draw => "It is a draw",
            Outcome::Loss => "You lose",
        };
        let is_ranked = game.seats() > 2 && self.current.role(self.person).is_empty();
        match game.aim() {
            Aim::Payoff => {
                format!("{word}, with a payoff of {}.", rounded(finish.payoff))
            }
            Aim::Wins if is_ranked && outcome == Outcome::Loss => {
                format!("{word}, in place {} of {}.", finish.place, game.seats())
            }
            Aim::Wins => format!("{word}."),
        }
    }
}
