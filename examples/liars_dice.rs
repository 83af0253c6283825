//! Liar's dice, with the rules, action ids and information states of OpenSpiel's `liars_dice`:
//! `cargo run --release --example liars_dice -- solve liars_dice`.
//!
//! Two players each roll one die in secret, and sixes are wild. In turn they bid that at least one
//! or two dice show a face, each bid higher than the last, until one calls the other a liar.

use parlor::serde_json::{Value, from_value, json};
use parlor::{Action, App, Error, Features, Game, Kit, Protocol, Seat, Turn};

/// The call. A bid's number is 6 * (quantity - 1) + face - 1.
const LIAR: Action = 12;

/// The game, which has no options.
#[derive(Clone)]
pub struct LiarsDice;

/// The dice, which are 0 until they are rolled, and a bit for each move that was made.
#[derive(Clone, Debug, Default)]
pub struct State {
    dice: [u16; 2],
    moves: u16,
}

/// One's own die, and the moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    die: u16,
    moves: u16,
}

fn bids(moves: u16) -> impl Iterator<Item = Action> {
    (0..LIAR).filter(move |bid| moves >> bid & 1 == 1)
}

impl Game for LiarsDice {
    const NAME: &'static str = "liars_dice";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match (state.dice, state.moves >> LIAR) {
            ([_, 0], _) => Turn::Chance,
            (_, 0) => Turn::Seat(bids(state.moves).count() % 2),
            _ => Turn::Over,
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { die: state.dice[seat], moves: state.moves }
    }

    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        actions.extend(bids(view.moves).last().map_or(0..LIAR, |last| last + 1..LIAR + 1));
    }

    fn chance_outcomes(&self, _: &State, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend((1..=6).map(|face| (face, 1)));
    }

    fn apply(&self, state: &mut State, action: Action) {
        match state.dice.iter_mut().find(|die| **die == 0) {
            Some(unrolled) => *unrolled = action,
            None => state.moves |= 1 << action,
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        let (index, bid) = bids(state.moves).enumerate().last().unwrap_or_default();
        let matching = state.dice.iter().filter(|&&die| die == bid % 6 + 1 || die == 6).count();
        let (bid_holds, is_bidder) = (matching > usize::from(bid / 6), index % 2 == seat);
        if bid_holds == is_bidder { 1.0 } else { -1.0 }
    }

    fn action_name(&self, action: Action) -> String {
        if action == LIAR {
            "liar".into()
        } else {
            format!("{}-{}", action / 6 + 1, action % 6 + 1)
        }
    }
}

impl Features for LiarsDice {
    fn feature_count(&self) -> usize {
        6 + 2 * 12 + 1
    }

    fn action_count(&self) -> usize {
        13
    }

    /// The die, the last bid, whose turn it is, and all bids: 1 for one's own, -1 for the other's.
    fn features(&self, view: &View, features: &mut Vec<f32>) {
        let (last, seat) = (bids(view.moves).last(), bids(view.moves).count() % 2);
        features.extend((1..=6).map(|face| f32::from(view.die == face)));
        features.extend((0..LIAR).map(|bid| f32::from(last == Some(bid))));
        features.push(seat as f32);
        let mut bidders = [0.0; LIAR as usize];
        for (index, bid) in bids(view.moves).enumerate() {
            bidders[usize::from(bid)] = if index % 2 == seat { 1.0 } else { -1.0 };
        }
        features.extend(bidders);
    }
}

impl Protocol for LiarsDice {
    fn view_to_json(&self, view: &View) -> Value {
        let names: Vec<String> = bids(view.moves).map(|bid| self.action_name(bid)).collect();
        json!({"seat": names.len() % 2, "die": view.die, "bids": names})
    }

    fn view_from_json(&self, json: &Value, _: Option<&View>) -> parlor::Result<View> {
        let die: u16 = from_value(json["die"].clone()).map_err(Error::usage)?;
        let names: Vec<String> = from_value(json["bids"].clone()).map_err(Error::usage)?;
        let made = (0..LIAR).filter(|&bid| names.contains(&self.action_name(bid)));
        let view = View { die, moves: made.map(|bid| 1 << bid).sum() };
        let is_possible =
            (1..=6).contains(&die) && self.view_to_json(&view)["bids"] == json["bids"];
        is_possible.then_some(view).ok_or(Error::usage("give a die from 1 to 6, and rising bids"))
    }

    /// OpenSpiel's string, such as `3 1-2 1-5`.
    fn information_state(&self, view: &View) -> String {
        let names = bids(view.moves).map(|bid| format!(" {}", self.action_name(bid)));
        view.die.to_string() + &names.collect::<String>()
    }
}

fn main() -> std::process::ExitCode {
    let kit = Kit::new(LiarsDice)
        .trainable()
        .protocol()
        .page(include_str!("liars_dice.js"), include_str!("liars_dice.css"));
    App::new().game(kit).run()
}
