//! The public suite, as the built-in games' tests call it.

use parlor::{Action, BuiltIn, Determinize, Game, Presentable, Protocol, Rng, Seat};

use super::{agent, play_out};

/// [`parlor::Conformance`], with agents by their names.
pub struct Conformance<G: Game> {
    game: G,
    suite: parlor::Conformance<G>,
}

impl<G: BuiltIn> Conformance<G> {
    pub fn new(game: &G) -> Self {
        Self { game: game.clone(), suite: parlor::Conformance::new(game.clone()) }
    }

    /// Every game with hidden information must give this.
    pub fn hiding(self, scramble: fn(&G, &G::State, Seat, &mut Rng) -> G::State) -> Self {
        Self { suite: self.suite.hiding(scramble), ..self }
    }

    /// Give searches small budgets.
    pub fn agents(mut self, names: &[&str]) -> Self {
        for &name in names {
            let (game, text) = (self.game.clone(), name.to_owned());
            self.suite = self.suite.agent(name, move || agent(&game, &text));
        }
        self
    }

    pub fn run(&self) {
        self.suite.run().unwrap();
    }
}

pub fn check_sampled_states<G: Determinize>(game: &G) {
    parlor::Conformance::new(game.clone()).searchable().run().unwrap();
}

pub fn check_protocol<G: Protocol + Presentable>(game: &G) {
    parlor::Conformance::new(game.clone()).protocol().screen().run().unwrap();
}

pub(super) fn random_game<G: BuiltIn>(game: &G, seed: u64) -> (Vec<(G::State, Action)>, G::State) {
    let mut agents: Vec<_> = (0..game.seats()).map(|_| agent(game, "random")).collect();
    let mut steps = Vec::new();
    let end =
        play_out(game, &mut agents, seed, |state, action| steps.push((state.clone(), action)));
    (steps, end)
}

pub(super) fn legal<G: Game>(game: &G, view: &G::View) -> Vec<Action> {
    let mut legal = Vec::new();
    game.legal_actions(view, &mut legal);
    legal
}
