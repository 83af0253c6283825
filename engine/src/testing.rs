//! The shipped games, for unit tests of the engine's private parts.
//!
//! They implement the traits of the engine's ordinary build, which a test build does not share.

use parlor::BuiltIn;

use crate::base::error::{Error, Result};
use crate::game::{Action, Aim, Game, Protocol, Seat, Turn};

#[derive(Clone)]
pub(crate) struct Shipped<G>(pub G);

pub(crate) fn open<G: BuiltIn>(options: &str) -> Shipped<G> {
    Shipped(G::open(options).unwrap().game())
}

impl<G: parlor::Game> Game for Shipped<G> {
    const NAME: &'static str = G::NAME;
    type State = G::State;
    type View = G::View;

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn start(&self) -> G::State {
        self.0.start()
    }

    fn turn(&self, state: &G::State) -> Turn {
        match self.0.turn(state) {
            parlor::Turn::Seat(seat) => Turn::Seat(seat),
            parlor::Turn::Chance => Turn::Chance,
            parlor::Turn::Over => Turn::Over,
        }
    }

    fn view(&self, state: &G::State, seat: Seat) -> G::View {
        self.0.view(state, seat)
    }

    fn legal_actions(&self, view: &G::View, actions: &mut Vec<Action>) {
        self.0.legal_actions(view, actions);
    }

    fn chance_outcomes(&self, state: &G::State, outcomes: &mut Vec<(Action, u32)>) {
        self.0.chance_outcomes(state, outcomes);
    }

    fn apply(&self, state: &mut G::State, action: Action) {
        self.0.apply(state, action);
    }

    fn payoff(&self, state: &G::State, seat: Seat) -> f64 {
        self.0.payoff(state, seat)
    }

    fn aim(&self) -> Aim {
        if self.0.aim() == parlor::Aim::Wins { Aim::Wins } else { Aim::Payoff }
    }

    fn payoff_range(&self) -> (f64, f64) {
        self.0.payoff_range()
    }
}

impl<G: parlor::Protocol> Protocol for Shipped<G> {
    fn view_to_json(&self, view: &G::View) -> serde_json::Value {
        self.0.view_to_json(view)
    }

    fn view_from_json(&self, json: &serde_json::Value, last: Option<&G::View>) -> Result<G::View> {
        self.0.view_from_json(json, last).map_err(Error::usage)
    }

    fn information_state(&self, view: &G::View) -> String {
        self.0.information_state(view)
    }
}
