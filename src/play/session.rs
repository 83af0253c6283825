//! One game, from the greeting to the saved transcript.

use console::style;

use super::names::{self, one_line};
use super::{Setup, Stop, person};
use super::{adviser::Adviser, terminal::Terminal, transcript::Transcript};
use crate::agent::Forfeit;
use crate::base::error::{Error, Result};
use crate::base::{job, rng::derive_seed};
use crate::game::{Action, Aim, Outcome, Seat, Turn};
use crate::registry::{AnyAgent, AnyGame, AnyMatch, Finish, Player};

/// Plays one game on stdin and stdout.
pub(crate) fn run(game: &AnyGame, setup: Setup) -> Result<()> {
    let (seed, explain) = (setup.seed, setup.explain);
    let mut session = Session::open(game, setup)?;
    let stop = session.play().err();
    session.conclude(stop.as_ref(), explain);
    let Session { terminal, transcript, .. } = session;
    // The seed gives the deal away, so it is shown only now.
    let saved = format!("the transcript is in {} (seed {seed})", transcript.close()?.display());
    match stop {
        Some(Stop::Interrupted) => return Err(Error::Interrupted(saved)),
        Some(Stop::Fault(fault)) => return Err(fault),
        _ => {}
    }
    terminal.say(format!("Saved: {saved}"));
    Ok(())
}

enum Occupant {
    Person(Adviser),
    Agent { player: Player, last_belief: Option<String> },
}

struct Session<'a> {
    game: &'a AnyGame,
    current: AnyMatch,
    /// Who takes the seat of an agent that forfeits.
    stand_in: AnyAgent,
    seed: u64,
    person: Seat,
    players: Vec<Occupant>,
    names: Vec<String>,
    terminal: Terminal,
    transcript: Transcript,
    /// Kept for after the game: even the moment of a forfeit can give a hidden role away.
    forfeits: Vec<String>,
    /// Every event and belief, to show after the game.
    story: Vec<String>,
    has_beliefs: bool,
}

impl<'a> Session<'a> {
    fn open(game: &'a AnyGame, setup: Setup) -> Result<Self> {
        let spec = game.spec();
        let Setup { seed, seat: person, opponents, .. } = setup;
        let mut seats: Vec<_> = opponents.iter().map(|it| (it.label(), it.spec())).collect();
        seats.insert(person, (&setup.name, "a person"));
        let names = names::for_seats(&seats.iter().map(|seat| seat.0).collect::<Vec<_>>());

        let mut transcript = Transcript::create(&setup.transcript)?;
        transcript.record(&format!("game: {}\nseed: {seed}", one_line(&spec)));
        for (seat, (name, (_, player))) in names.iter().zip(seats).enumerate() {
            transcript.record(&format!("seat {seat}: {name} ({})", one_line(player)));
        }
        transcript.record("");

        let terminal = Terminal::open();
        terminal.say(style(&spec).bold());
        terminal.say(format!("You are {}, in seat {person}.", names[person]));
        terminal.say(format!("At the table: {}.", names.join(", ")));
        terminal.say(style(person::COMMANDS).dim());
        terminal.say("");

        let mut players: Vec<_> = (opponents.into_iter())
            .map(|it| Occupant::Agent { player: it.player(), last_belief: None })
            .collect();
        let adviser = Adviser::new(&setup.adviser, person, seat_seed(seed, person));
        players.insert(person, Occupant::Person(adviser));
        Ok(Self {
            game,
            current: game.start(derive_seed(seed, &[0]))?,
            stand_in: game.agent("random")?,
            seed,
            person,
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
                let started = player.start(seat, seat_seed(self.seed, seat));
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
            let told = |viewer| self.current.narrate(action, viewer, &self.names);
            let (seen, whole) = (told(Some(self.person)), told(None));
            seen.into_iter().for_each(|text| self.terminal.say(text));
            whole.into_iter().for_each(|text| self.record(text));
            if let Turn::Seat(seat) = turn {
                self.record_belief(seat, &self.game.action_name(action));
            }
            self.current.play(action).map_err(Stop::Fault)?;
        }
    }

    fn choose(&mut self, seat: Seat) -> Result<Action, Stop> {
        match &mut self.players[seat] {
            Occupant::Person(adviser) => {
                person::choose(self.game, &self.current, seat, &self.names, adviser, &self.terminal)
            }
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
        let goes_on = self.players.len() > 2;
        let sequel = if goes_on { "; random played its seat from then on" } else { "" };
        let notice = format!("{} forfeits: {cause}{sequel}", self.names[seat]);
        self.transcript.record(&notice);
        self.forfeits.push(notice);
        if let Occupant::Agent { player, .. } = &mut self.players[seat] {
            *player = self.stand_in.player();
            player.start(seat, seat_seed(self.seed, seat)).expect("random always starts");
        }
        if goes_on { Ok(()) } else { Err(Stop::Forfeit) }
    }

    fn record(&mut self, text: String) {
        self.transcript.record(&text);
        self.story.push(text);
    }

    /// Writes down what the agent in `seat` believes, if it says. The entry names the `occasion`,
    /// because a hidden move may be narrated only later.
    fn record_belief(&mut self, seat: Seat, occasion: &str) {
        let Occupant::Agent { player, last_belief, .. } = &mut self.players[seat] else { return };
        *last_belief = player.explain();
        if let Some(belief) = last_belief {
            let belief = belief.trim_end().replace('\n', "\n      ");
            self.record(format!("    [{}: {occasion}] {belief}", self.names[seat]));
            self.has_beliefs = true;
        }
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
        let (said, recorded) = match stop {
            None => (self.verdict(finishes[self.person]), self.results(&finishes)),
            Some(Stop::Forfeit) => (
                "You win by forfeit.".into(),
                format!("{} wins by forfeit", self.names[self.person]),
            ),
            Some(Stop::Fault(_)) => ("The game cannot go on.".into(), "stopped by a fault".into()),
            Some(Stop::Left | Stop::Interrupted) => {
                ("You left the game.".into(), "left early".into())
            }
        };
        self.terminal.say(style(said).bold());
        self.transcript.record(&format!("\nresult: {recorded}"));
    }

    /// Also records what an agent has to add now, such as a summary of the game.
    fn tell_agents_the_payoffs(&mut self, finishes: &[Finish]) {
        let payoffs: Vec<_> = finishes.iter().map(|finish| finish.payoff).collect();
        for seat in 0..self.players.len() {
            let Occupant::Agent { player, last_belief, .. } = &mut self.players[seat] else {
                continue;
            };
            player.end(&payoffs);
            if player.explain() != *last_belief {
                self.record_belief(seat, "at the end");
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
                format!("{word}, with a payoff of {}.", payoff(finish.payoff))
            }
            Aim::Wins if is_ranked && outcome == Outcome::Loss => {
                format!("{word}, in place {} of {}.", finish.place, game.seats())
            }
            Aim::Wins => format!("{word}."),
        }
    }

    /// Everyone's result.
    fn results(&self, finishes: &[Finish]) -> String {
        let mut text = "finished".to_owned();
        for (seat, name) in self.names.iter().enumerate() {
            let (place, payoff) = (finishes[seat].place, payoff(finishes[seat].payoff));
            text += &format!("\n{name}: place {place}, payoff {payoff}");
            let role = self.current.role(seat);
            if !role.is_empty() {
                text += &format!(", role {role}");
            }
        }
        text
    }
}

fn seat_seed(seed: u64, seat: Seat) -> u64 {
    derive_seed(seed, &[1, seat as u64])
}

/// To three decimals at most, and never `-0`.
fn payoff(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}
