//! A small game that can be given any one flaw.

use parlor::serde_json::{Value, json};
use parlor::{Action, Determinize, Error, Features, Game, Presentable, Protocol, Rng, Seat, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    None,
    NoLegalMove,
    NeverEnds,
    ZeroWeights,
    NoSuchSeat,
    OneZeroWeight,
    LoadedCoin,
    SharedName,
    PayoffOutOfRange,
    LeaksTheCoin,
    ShortFeatures,
    NanFeature,
    TooFewActions,
    LossyJson,
    ParsesAnything,
    GuessesAnotherView,
}

/// Seat 0 is shown a coin. The seats then say 0 or 1 in turn, three times in all, and the last
/// word must be 0. Seat 1 wins if it named the coin.
#[derive(Clone)]
pub struct Guess(pub Flaw);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Talk {
    coin: Option<Action>,
    words: u32,
    guess: Action,
}

/// Turns the coin over, if the seat may not see it.
pub fn scramble(_: &Guess, state: &Talk, seat: Seat, _: &mut Rng) -> Talk {
    Talk { coin: state.coin.map(|coin| coin ^ seat as Action), ..state.clone() }
}

impl Game for Guess {
    const NAME: &'static str = "guess";
    type State = Talk;
    type View = Talk;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Talk {
        Talk::default()
    }

    fn turn(&self, state: &Talk) -> Turn {
        match (state.coin, state.words) {
            (None, _) => Turn::Chance,
            (_, 2) if self.0 == Flaw::NoSuchSeat => Turn::Seat(2),
            (_, 3) if self.0 != Flaw::NeverEnds => Turn::Over,
            (_, words) => Turn::Seat(words as usize % 2),
        }
    }

    fn view(&self, state: &Talk, seat: Seat) -> Talk {
        Talk {
            coin: state.coin.filter(|_| seat == 0 || self.0 == Flaw::LeaksTheCoin),
            ..state.clone()
        }
    }

    fn legal_actions(&self, view: &Talk, actions: &mut Vec<Action>) {
        match view.words {
            2 if self.0 == Flaw::NoLegalMove => {}
            2.. => actions.push(0),
            _ => actions.extend([0, 1]),
        }
    }

    fn chance_outcomes(&self, _: &Talk, outcomes: &mut Vec<(Action, u32)>) {
        let weight = u32::from(self.0 != Flaw::ZeroWeights);
        outcomes.extend([(0, weight), (1, weight)]);
        outcomes.extend((self.0 == Flaw::OneZeroWeight).then_some((2, 0)));
    }

    fn apply(&self, state: &mut Talk, action: Action) {
        if state.coin.is_none() {
            return state.coin = Some(action);
        }
        state.guess = if state.words == 1 { action } else { state.guess };
        state.words += 1;
    }

    fn payoff(&self, state: &Talk, seat: Seat) -> f64 {
        let stake = if self.0 == Flaw::PayoffOutOfRange { 2.0 } else { 1.0 };
        if (state.coin == Some(state.guess)) == (seat == 1) { stake } else { -stake }
    }

    fn action_name(&self, action: Action) -> String {
        if self.0 == Flaw::SharedName { "same".into() } else { action.to_string() }
    }
}

/// [`Guess`], with a coin that is drawn by hand.
#[derive(Clone)]
pub struct OwnCoin(pub Guess);

impl Game for OwnCoin {
    const NAME: &'static str = "own-coin";
    type State = Talk;
    type View = Talk;

    fn seats(&self) -> usize {
        2
    }
    fn start(&self) -> Talk {
        self.0.start()
    }
    fn turn(&self, state: &Talk) -> Turn {
        self.0.turn(state)
    }
    fn view(&self, state: &Talk, seat: Seat) -> Talk {
        self.0.view(state, seat)
    }
    fn legal_actions(&self, view: &Talk, actions: &mut Vec<Action>) {
        self.0.legal_actions(view, actions);
    }
    fn chance_outcomes(&self, state: &Talk, outcomes: &mut Vec<(Action, u32)>) {
        self.0.chance_outcomes(state, outcomes);
    }
    fn apply(&self, state: &mut Talk, action: Action) {
        self.0.apply(state, action);
    }
    fn payoff(&self, state: &Talk, seat: Seat) -> f64 {
        self.0.payoff(state, seat)
    }
    fn sample_chance(&self, _: &Talk, rng: &mut Rng) -> Action {
        rng.chance(if self.0.0 == Flaw::LoadedCoin { 0.8 } else { 0.5 }).into()
    }
}

impl Features for Guess {
    fn feature_count(&self) -> usize {
        2
    }

    fn action_count(&self) -> usize {
        if self.0 == Flaw::TooFewActions { 1 } else { 2 }
    }

    fn features(&self, view: &Talk, features: &mut Vec<f32>) {
        features.push(view.words as f32);
        match (self.0, view.words) {
            (Flaw::ShortFeatures, 1) => {}
            (Flaw::NanFeature, 1) => features.push(f32::NAN),
            _ => features.push(view.coin.map_or(-1.0, f32::from)),
        }
    }
}

impl Protocol for Guess {
    fn view_to_json(&self, view: &Talk) -> Value {
        json!([view.coin, view.words, if self.0 == Flaw::LossyJson { 0 } else { view.guess }])
    }

    fn view_from_json(&self, json: &Value, _: Option<&Talk>) -> parlor::Result<Talk> {
        let (coin, words, guess) =
            parlor::serde_json::from_value(json.clone()).map_err(Error::usage)?;
        Ok(Talk { coin, words, guess })
    }
}

impl Presentable for Guess {
    fn rules(&self) -> String {
        "Name the coin.".into()
    }

    fn render(&self, view: &Talk, _: &[String]) -> String {
        format!("{} words so far", view.words)
    }

    fn prompt(&self, _: &Talk) -> String {
        "0 or 1".into()
    }

    fn parse_move(&self, view: &Talk, typed: &str) -> Result<Action, String> {
        match typed {
            "0" => Ok(0),
            "1" if view.words < 2 || self.0 == Flaw::ParsesAnything => Ok(1),
            _ => Err("not that".into()),
        }
    }

    fn narrate(&self, _: &Talk, _: Action, _: Option<Seat>, _: &[String]) -> Option<String> {
        None
    }
}

impl Determinize for Guess {
    fn sample_state(&self, view: &Talk, rng: &mut Rng) -> Talk {
        let known = view.coin.filter(|_| self.0 != Flaw::GuessesAnotherView);
        Talk { coin: known.or(Some(rng.below(2) as Action)), ..view.clone() }
    }
}
