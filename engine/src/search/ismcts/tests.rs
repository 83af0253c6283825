use super::*;
use crate::base::options::Options;
use crate::game::{Game, Seat};

const DECLINE: Action = 0;
const BET: Action = 1;

/// Seat 0 takes `safe`, or bets. Then two picks are made, and it wins 1 if they match, else -1.
#[derive(Clone)]
struct Matching {
    safe: f64,
    pickers: [Turn; 2],
    first_pick_shows: bool,
    /// What the search is told that a bet is worth.
    bet_value: Option<f64>,
}

impl Game for Matching {
    const NAME: &'static str = "matching";
    type State = Vec<Action>;
    type View = Vec<Option<Action>>;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> Vec<Action> {
        Vec::new()
    }

    fn turn(&self, state: &Vec<Action>) -> Turn {
        match state[..] {
            [] => Turn::Seat(0),
            [BET] | [BET, _] => self.pickers[state.len() - 1],
            _ => Turn::Over,
        }
    }

    fn view(&self, state: &Vec<Action>, _: Seat) -> Self::View {
        let shown = |(step, &action)| (step != 1 || self.first_pick_shows).then_some(action);
        state.iter().enumerate().map(shown).collect()
    }

    fn legal_actions(&self, _: &Self::View, actions: &mut Vec<Action>) {
        actions.extend([0, 1]);
    }

    fn chance_outcomes(&self, _: &Vec<Action>, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend([(0, 1), (1, 1)]);
    }

    fn apply(&self, state: &mut Vec<Action>, action: Action) {
        state.push(action);
    }

    fn payoff(&self, state: &Vec<Action>, seat: Seat) -> f64 {
        let first = match state[..] {
            [BET, one, two] => 2.0 * f64::from(one == two) - 1.0,
            _ => self.safe,
        };
        [first, -first][seat]
    }
}

impl Determinize for Matching {
    fn sample_state(&self, view: &Self::View, rng: &mut Rng) -> Vec<Action> {
        view.iter().map(|seen| seen.unwrap_or_else(|| rng.choose(&[0, 1]))).collect()
    }

    fn early_value(&self, state: &Vec<Action>, _: Seat) -> Option<f64> {
        self.bet_value.filter(|_| state[0] == BET)
    }
}

fn opening(game: &Matching) -> Action {
    // The constant of UCB1's proof: with less, three unlucky playouts can bury the better move.
    let mut agent = Options::build("exploration=2.83", |options| {
        ismcts(game, IsmctsConfig { simulations: 1000, expand_after: 1 }, options)
    })
    .unwrap()
    .0();
    agent.act(game, &Vec::new(), &[DECLINE, BET], &mut Rng::new(1)).unwrap()
}

#[test]
fn a_plan_uses_what_will_be_seen_and_nothing_else() {
    let pickers = [Turn::Chance, Turn::Seat(0)];
    for (first_pick_shows, best) in [(true, BET), (false, DECLINE)] {
        assert_eq!(
            opening(&Matching { safe: 0.5, pickers, first_pick_shows, bet_value: None }),
            best
        );
    }
}

#[test]
fn neither_side_answers_a_hidden_simultaneous_move() {
    // The bet is worth 0. A leak would make it worth 1 or -1 to whoever picks second.
    for pickers in [[0, 1], [1, 0]].map(|seats| seats.map(Turn::Seat)) {
        for (safe, best) in [(-0.4, BET), (0.4, DECLINE)] {
            let game = Matching { safe, pickers, first_pick_shows: false, bet_value: None };
            assert_eq!(opening(&game), best);
        }
    }
}

#[test]
fn a_game_can_end_simulations_early() {
    let pickers = [Turn::Chance; 2];
    let game = |bet_value| Matching { safe: -0.4, pickers, first_pick_shows: true, bet_value };
    assert_eq!([opening(&game(None)), opening(&game(Some(-1.0)))], [BET, DECLINE]);
}
