//! One game, from the greeting to the saved transcript.

use console::style;

use super::names::{self, one_line};
use super::{Setup, Stop, person};
use super::{adviser::Adviser, terminal::Terminal, transcript::Transcript};
use crate::agent::{Agent, Forfeit, RandomAgent};
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::rng::{Rng, derive_seed};
use crate::game::{Action, Aim, Dealer, Outcome, Presentable, Seat, Turn};

/// Plays one game on stdin and stdout.
pub(crate) fn run<G: Presentable>(game: &G, setup: Setup<G>) -> Result<()> {
    let (seed, explain) = (setup.seed, setup.explain);
    let mut session = Session::open(game, setup)?;
    let stop = session.play().err();
    session.conclude(stop, explain);
    let Session { terminal, transcript, .. } = session;
    // The seed gives the deal away, so it is shown only now.
    let saved = format!("the transcript is in {} (seed {seed})", transcript.close()?.display());
    if stop == Some(Stop::Interrupted) {
        return Err(Error::Interrupted(saved));
    }
    terminal.say(format!("Saved: {saved}"));
    Ok(())
}

enum Player<G: Presentable> {
    Person(Adviser<G>),
    Agent { agent: Box<dyn Agent<G>>, rng: Rng, last_belief: Option<String> },
}

struct Session<'a, G: Presentable> {
    game: &'a G,
    state: G::State,
    seed: u64,
    person: Seat,
    players: Vec<Player<G>>,
    names: Vec<String>,
    terminal: Terminal,
    transcript: Transcript,
    /// Kept for after the game: even the moment of a forfeit can give a hidden role away.
    forfeits: Vec<String>,
    /// Every event and belief, to show after the game.
    story: Vec<String>,
    has_beliefs: bool,
}

impl<'a, G: Presentable> Session<'a, G> {
    fn open(game: &'a G, setup: Setup<G>) -> Result<Self> {
        let Setup { spec, seed, seat: person, opponents, .. } = setup;
        let mut seats: Vec<_> = opponents.iter().map(|it| (&*it.label, &*it.resolved)).collect();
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
            .map(|it| Player::Agent { agent: it.agent, rng: Rng::new(0), last_belief: None })
            .collect();
        let adviser = Adviser::new(setup.adviser, person, seat_seed(seed, person));
        players.insert(person, Player::Person(adviser));
        Ok(Self {
            game,
            state: game.start(),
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
            if let Player::Agent { agent, rng, .. } = &mut self.players[seat] {
                let seed = seat_seed(self.seed, seat);
                *rng = Rng::new(seed);
                agent.start(seat, seed).or_else(|cause| self.forfeit(seat, &cause))?;
            }
        }
        let (game, mut dealer) = (self.game, Dealer::new(derive_seed(self.seed, &[0])));
        loop {
            let turn = game.turn(&self.state);
            let action = match turn {
                Turn::Over => return Ok(()),
                _ if interrupt::requested() => return Err(Stop::Interrupted),
                Turn::Chance => dealer.draw(game, &self.state),
                Turn::Seat(seat) => self.choose(seat)?,
            };
            let told = |viewer| game.narrate(&self.state, action, viewer, &self.names);
            let (seen, whole) = (told(Some(self.person)), told(None));
            seen.into_iter().for_each(|text| self.terminal.say(text));
            whole.into_iter().for_each(|text| self.record(text));
            if let Turn::Seat(seat) = turn {
                self.record_belief(seat, &game.action_name(action));
            }
            game.apply(&mut self.state, action);
        }
    }

    fn choose(&mut self, seat: Seat) -> Result<Action, Stop> {
        let (game, view) = (self.game, self.game.view(&self.state, seat));
        match &mut self.players[seat] {
            Player::Person(adviser) => {
                person::choose(game, &view, &self.names, adviser, &self.terminal)
            }
            Player::Agent { agent, rng, .. } => {
                let mut legal = Vec::new();
                game.legal_actions(&view, &mut legal);
                agent.act(game, &view, &legal, rng).or_else(|cause| {
                    self.forfeit(seat, &cause)?;
                    self.choose(seat)
                })
            }
        }
    }

    /// As in a tournament: a game for two ends, and in a larger one `random` takes the seat.
    fn forfeit(&mut self, seat: Seat, cause: &Forfeit) -> Result<(), Stop> {
        let goes_on = self.players.len() > 2;
        let sequel = if goes_on { "; random played its seat from then on" } else { "" };
        let notice = format!("{} forfeits: {cause}{sequel}", self.names[seat]);
        self.transcript.record(&notice);
        self.forfeits.push(notice);
        if let Player::Agent { agent, .. } = &mut self.players[seat] {
            *agent = Box::new(RandomAgent);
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
        let Player::Agent { agent, last_belief, .. } = &mut self.players[seat] else { return };
        *last_belief = agent.explain();
        if let Some(belief) = last_belief {
            let belief = belief.trim_end().replace('\n', "\n      ");
            self.record(format!("    [{}: {occasion}] {belief}", self.names[seat]));
            self.has_beliefs = true;
        }
    }

    fn conclude(&mut self, stop: Option<Stop>, explain: bool) {
        if stop.is_none() {
            self.tell_agents_the_payoffs();
            let view = self.game.view(&self.state, self.person);
            self.terminal.say(format!("\n{}", self.game.render(&view, &self.names)));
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
            None => (self.verdict(), self.results()),
            Some(Stop::Forfeit) => (
                "You win by forfeit.".into(),
                format!("{} wins by forfeit", self.names[self.person]),
            ),
            Some(Stop::Left | Stop::Interrupted) => {
                ("You left the game.".into(), "left early".into())
            }
        };
        self.terminal.say(style(said).bold());
        self.transcript.record(&format!("\nresult: {recorded}"));
    }

    /// Also records what an agent has to add now, such as a summary of the game.
    fn tell_agents_the_payoffs(&mut self) {
        let seats = 0..self.players.len();
        let payoffs: Vec<_> =
            seats.clone().map(|seat| self.game.payoff(&self.state, seat)).collect();
        for seat in seats {
            let Player::Agent { agent, last_belief, .. } = &mut self.players[seat] else {
                continue;
            };
            agent.end(&payoffs);
            if agent.explain() != *last_belief {
                self.record_belief(seat, "at the end");
            }
        }
    }

    /// The person's result.
    fn verdict(&self) -> String {
        let (game, state, seat) = (self.game, &self.state, self.person);
        let outcome = game.outcome(state, seat);
        let word = match outcome {
            Outcome::Win => "You win",
            Outcome::Draw => "It is a draw",
            Outcome::Loss => "You lose",
        };
        let is_ranked = game.seats() > 2 && game.role(state, seat).is_empty();
        match game.aim() {
            Aim::Payoff => {
                format!("{word}, with a payoff of {}.", payoff(game.payoff(state, seat)))
            }
            Aim::Wins if is_ranked && outcome == Outcome::Loss => {
                format!("{word}, in place {} of {}.", game.place(state, seat), game.seats())
            }
            Aim::Wins => format!("{word}."),
        }
    }

    /// Everyone's result.
    fn results(&self) -> String {
        let (game, state) = (self.game, &self.state);
        let mut text = "finished".to_owned();
        for (seat, name) in self.names.iter().enumerate() {
            let (place, payoff) = (game.place(state, seat), payoff(game.payoff(state, seat)));
            text += &format!("\n{name}: place {place}, payoff {payoff}");
            let role = game.role(state, seat);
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
