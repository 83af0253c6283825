//! The suite that checks a game against the contracts of its traits.

mod abilities;
mod agents;
mod rules;
mod search;

use std::sync::Arc;

use crate::agent::{Agent, Factory, RandomAgent, copies};
use crate::base::{error::Result, rng::Rng};
use crate::game::{Action, Game, Match, Presentable, Protocol, Seat, Turn};
use crate::nn::Features;
use crate::search::Determinize;

const GAMES: u64 = 12;

/// Changes, straight in the state's fields, something that the seat cannot see.
type Scramble<G> = fn(&G, &<G as Game>::State, Seat, &mut Rng) -> <G as Game>::State;
type Check<G> = fn(&G, &[Playthrough<G>]) -> Result<()>;

/// Checks a game by playing it at random. Every built-in game passes it.
///
/// ```
/// # use parlor::games::kuhn::Kuhn as MyGame;
/// parlor::Conformance::new(MyGame::default()).run().unwrap();
/// ```
///
/// It checks that games end, that there is always a move, that moves have different names, that
/// chance is drawn by its weights, that a seed repeats, and that payoffs and places agree. Each
/// method adds the checks for one more trait.
#[must_use = "call `run` to check the game"]
pub struct Conformance<G: Game> {
    game: G,
    scramble: Option<Scramble<G>>,
    agents: Vec<(String, Factory<G>)>,
    checks: Vec<Check<G>>,
}

/// One game of random moves.
pub(crate) struct Playthrough<G: Game> {
    /// Each state before a move or a chance outcome, with what was played there.
    pub steps: Vec<(G::State, Action)>,
    pub end: G::State,
}

/// A state in which a seat is to move.
pub(crate) struct Decision<'a, G: Game> {
    pub state: &'a G::State,
    pub seat: Seat,
    pub view: G::View,
    pub legal: Vec<Action>,
}

impl<G: Game> Conformance<G> {
    /// The checks that every [`Game`] must pass.
    pub fn new(game: G) -> Self {
        let agents = vec![("random".to_owned(), copies(RandomAgent))];
        Self { game, scramble: None, agents, checks: vec![rules::check] }
    }

    /// Also checks that views hide what they should. `scramble` returns the state with a change to
    /// something that the seat may not know, such as the others' cards.
    pub fn hiding(self, scramble: Scramble<G>) -> Self {
        Self { scramble: Some(scramble), ..self }
    }

    /// Also checks that this agent plays legal moves, and the same ones again for the same seed.
    pub fn agent<A: Agent<G> + 'static>(
        mut self,
        label: &str,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        self.agents.push((label.to_owned(), Arc::new(move || Box::new(make()))));
        self
    }

    /// Also checks that the default encoding gives finite inputs of the stated length, and legal moves.
    pub fn trainable(self) -> Self
    where
        G: Features,
    {
        self.with(abilities::check_features)
    }

    /// Also checks that views survive the bot protocol, and that no two share a key.
    pub fn protocol(self) -> Self
    where
        G: Protocol,
    {
        self.with(abilities::check_protocol)
    }

    /// Also checks that a person can type every legal move by its name, and no other.
    pub fn screen(self) -> Self
    where
        G: Presentable,
    {
        self.with(abilities::check_screen)
    }

    /// Also checks that every guessed state shows the mover the view that it was guessed from.
    pub fn searchable(self) -> Self
    where
        G: Determinize,
    {
        self.with(abilities::check_sampled_states)
    }

    /// Runs the checks. The error names the first fault, and how to mend it.
    pub fn run(&self) -> Result<()> {
        let games = (0..GAMES).map(|seed| Playthrough::random(&self.game, seed));
        let games = games.collect::<Result<Vec<_>>>()?;
        self.checks.iter().try_for_each(|check| check(&self.game, &games))?;
        if let Some(scramble) = self.scramble {
            rules::check_hiding(&self.game, &games, scramble)?;
        }
        self.agents.iter().try_for_each(|(label, agent)| agents::check(&self.game, label, agent))
    }

    fn with(mut self, check: Check<G>) -> Self {
        self.checks.push(check);
        self
    }
}

impl<G: Game> Playthrough<G> {
    fn random(game: &G, seed: u64) -> Result<Self> {
        // The states are kept only once the game is known to end, as they may grow with each move.
        let (mut current, mut rng, mut actions) =
            (Match::new(game.clone(), seed)?, Rng::new(seed), Vec::new());
        while current.turn() != Turn::Over {
            if current.turn() == Turn::Chance {
                rules::check_weights(game, current.state())?;
                actions.push(current.deal()?);
            } else {
                actions.push(rng.choose(current.legal()));
                current.play(actions[actions.len() - 1])?;
            }
        }
        let (mut end, mut steps) = (game.start(), Vec::new());
        for action in actions {
            steps.push((end.clone(), action));
            game.apply(&mut end, action);
        }
        rules::check_same_end(game, &end, current.state())?;
        Ok(Self { steps, end })
    }

    fn decisions<'a>(&'a self, game: &'a G) -> impl Iterator<Item = Decision<'a, G>> {
        self.steps.iter().filter_map(|(state, _)| {
            let Turn::Seat(seat) = game.turn(state) else { return None };
            let (view, mut legal) = (game.view(state, seat), Vec::new());
            game.legal_actions(&view, &mut legal);
            Some(Decision { state, seat, view, legal })
        })
    }
}

/// Returns the error for broken rules unless the condition holds.
macro_rules! require {
    ($game:expr, $condition:expr, $fault:literal, $fix:literal) => {
        if !$condition {
            return Err(crate::game::faults::broken($game, format!($fault), $fix));
        }
    };
}
use require;
