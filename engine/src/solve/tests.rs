use std::collections::HashMap;

use parlor::games::{coyote::Coyote, kuhn, leduc::Leduc};

use super::size::{ROUGHNESS, estimate_nodes};
use super::*;
use crate::agent::{Policy, RandomAgent};
use crate::game::{Action, Game, Seat, Turn};
use crate::testing::{Shipped, open};

const SMALL_COYOTE: &str = "players=2,lives=1,max_bid=6,deck=1+2+2+3+?";

fn kuhn() -> Shipped<kuhn::Kuhn> {
    open("")
}

fn solved<G: Game>(game: &G, algorithm: Algorithm, iterations: u64) -> Evaluation {
    let tree = Tree::build(game).unwrap();
    let mut cfr = Cfr::new(&tree.form, algorithm);
    (0..iterations).for_each(|_| cfr.iterate());
    cfr.evaluate()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() < tolerance, "{found} is not {expected}");
}

/// `nash_convs` are OpenSpiel 2.0.2's: of uniform play, and after 100 iterations of CFR, 100 of CFR+
/// and 50 of DCFR. DCFR on Leduc magnifies rounding, from 1e-11 after 50 to 2e-5 after 100.
fn check_against_open_spiel<G: Game>(game: &G, states: usize, nash_convs: [f64; 4]) {
    let tree = Tree::build(game).unwrap();
    assert_eq!(tree.information_states(), states);
    assert_near(tree.evaluate(&mut RandomAgent).unwrap().nash_conv(), nash_convs[0], 1e-8);
    for ((_, algorithm), &expected) in Algorithm::NAMED.into_iter().zip(&nash_convs[1..]) {
        let iterations = if algorithm == Algorithm::Dcfr { 50 } else { 100 };
        assert_near(solved(game, algorithm, iterations).nash_conv(), expected, 1e-6);
    }
}

#[test]
fn the_best_response_to_a_player_who_always_bets_is_the_one_worked_by_hand() {
    // Fold a jack (-1), show down a queen (0) and a king (+2).
    let mut raiser = crate::RuleAgent(|_: &kuhn::View, _: &[Action]| kuhn::BET);
    let evaluation = Tree::build(&kuhn()).unwrap().evaluate(&mut raiser).unwrap();
    assert!(evaluation.best_responses.iter().all(|value| (value - 1.0 / 3.0).abs() < 1e-12));
}

#[test]
fn a_cancelled_evaluation_gives_no_figure() {
    let (tree, job) = (Tree::build(&kuhn()).unwrap(), crate::Job::new());
    job.cancel();
    let outcome = job.enter(|| tree.evaluate(&mut RandomAgent));
    assert!(matches!(outcome, Err(crate::Error::Interrupted(_))), "{outcome:?}");
}

#[test]
fn kuhn_matches_open_spiel() {
    check_against_open_spiel(&kuhn(), 12, [0.916666667, 0.0164519546, 0.0023888082, 0.0063960085]);
    assert_near(solved(&kuhn(), Algorithm::CfrPlus, 5000).values[0], -1.0 / 18.0, 1e-6);
}

#[test]
fn leduc_matches_open_spiel() {
    check_against_open_spiel(
        &open::<Leduc>(""),
        936,
        [4.747222222, 0.191432706, 0.0268319899, 0.0458436646],
    );
    assert_near(solved(&open::<Leduc>(""), Algorithm::Dcfr, 2000).values[0], -0.085606424, 1e-5);
}

#[test]
fn small_coyote_is_solved_and_fair() {
    let evaluation = solved(&open::<Coyote>(SMALL_COYOTE), Algorithm::CfrPlus, 300);
    assert!(evaluation.exploitability() < 1e-3, "{evaluation:?}");
    assert_near(evaluation.values[0], 0.0, 1e-3);
}

#[test]
fn the_estimate_is_within_its_margin_even_for_a_lopsided_tree() {
    assert_near(estimate_nodes(&kuhn(), f64::MAX).unwrap(), 58.0, 1e-9);
    assert_eq!(Tree::build(&open::<Leduc>("")).unwrap().nodes(), 9457);
    // The root, 2 openers and 6 first cards; then in each of 12 deals, every set of bids is a turn,
    // and all but the empty one can be called.
    // These are around the limit. Far past it, the order of magnitude is all that matters.
    for max_bid in 15..=20 {
        let auction = open::<Coyote>(&format!("players=2,lives=1,max_bid={max_bid},deck=1+2+3"));
        let nodes = 9.0 + 12.0 * (2.0 * 2f64.powi(max_bid) - 1.0);
        assert_near(
            (estimate_nodes(&auction, f64::MAX).unwrap() / nodes).ln(),
            0.0,
            ROUGHNESS.ln(),
        );
    }
}

#[test]
fn the_limit_is_exact_and_is_stated() {
    assert!(Tree::build_within(&open::<Leduc>(""), 9457).is_ok());
    let message = Tree::build_within(&open::<Leduc>(""), 9456).err().unwrap().to_string();
    assert!(message.contains("limit of 9456 nodes"), "{message}");
    assert!(Tree::build(&open::<Coyote>("")).is_err());
}

/// Seats take 1 to `most` sticks in turn, and whoever takes the last wins. A view forgets the past.
#[derive(Clone)]
struct Sticks {
    sticks: u32,
    most: u32,
}

impl Game for Sticks {
    const NAME: &'static str = "sticks";
    type State = (u32, Seat);
    type View = (u32, Seat);

    fn seats(&self) -> usize {
        2
    }
    fn max_moves(&self) -> u64 {
        self.sticks.into()
    }
    fn start(&self) -> Self::State {
        (self.sticks, 0)
    }
    fn turn(&self, &(left, seat): &Self::State) -> Turn {
        if left == 0 { Turn::Over } else { Turn::Seat(seat) }
    }
    fn view(&self, state: &Self::State, _: Seat) -> Self::View {
        *state
    }
    fn legal_actions(&self, view: &Self::View, actions: &mut Vec<Action>) {
        actions.extend(1..=self.most.min(view.0) as Action);
    }
    fn apply(&self, state: &mut Self::State, action: Action) {
        *state = (state.0 - u32::from(action), 1 - state.1);
    }
    fn payoff(&self, state: &Self::State, seat: Seat) -> f64 {
        if seat == state.1 { -1.0 } else { 1.0 }
    }
}

#[test]
fn a_game_whose_views_forget_is_solved() {
    for (sticks, value) in [(8, -1.0), (9, 1.0)] {
        let evaluation = solved(&Sticks { sticks, most: 3 }, Algorithm::Dcfr, 200);
        assert_near(evaluation.values[0], value, 1e-3);
        assert!(evaluation.nash_conv() < 1e-3, "{evaluation:?}");
    }
}

#[test]
fn a_very_long_game_does_not_overflow_the_stack() {
    let tree = Tree::build(&Sticks { sticks: 100_001, most: 1 }).unwrap();
    assert_eq!(tree.evaluate(&mut RandomAgent).unwrap().values, [1.0, -1.0]);
}

/// Favours later moves, so that no two have the same probability.
struct Tilted;

impl<G: Game> Policy<G> for Tilted {
    fn probabilities(&mut self, _: &G, _: &G::View, legal: &[Action], probabilities: &mut [f64]) {
        let total = legal.len() * (legal.len() + 1) / 2;
        (0..legal.len()).for_each(|index| probabilities[index] = (index + 1) as f64 / total as f64);
    }
}

/// The textbook recursion: returns the value to `seat` under [`Tilted`], and adds up its regrets.
fn plain_regrets<G: Game>(
    game: &G,
    state: &G::State,
    seat: Seat,
    others_reach: f64,
    regrets: &mut HashMap<(G::View, Action), f64>,
) -> f64 {
    let (mut actions, mut outcomes, mut own_view) = (Vec::new(), Vec::new(), None);
    let mut chances: Vec<f64>;
    match game.turn(state) {
        Turn::Over => return game.payoff(state, seat),
        Turn::Chance => {
            game.chance_outcomes(state, &mut outcomes);
            let total: u32 = outcomes.iter().map(|outcome| outcome.1).sum();
            (actions, chances) =
                outcomes.iter().map(|&(card, n)| (card, f64::from(n) / f64::from(total))).unzip();
        }
        Turn::Seat(mover) => {
            let view = game.view(state, mover);
            game.legal_actions(&view, &mut actions);
            chances = vec![0.0; actions.len()];
            Tilted.probabilities(game, &view, &actions, &mut chances);
            own_view = (mover == seat).then_some(view);
        }
    }
    let mut values = Vec::new();
    for (&action, chance) in actions.iter().zip(&chances) {
        let mut child = state.clone();
        game.apply(&mut child, action);
        let reach = others_reach * if own_view.is_some() { 1.0 } else { *chance };
        values.push(plain_regrets(game, &child, seat, reach, regrets));
    }
    let expected: f64 = values.iter().zip(chances).map(|(value, chance)| value * chance).sum();
    if let Some(view) = own_view {
        for (action, value) in actions.into_iter().zip(values) {
            *regrets.entry((view.clone(), action)).or_default() +=
                others_reach * (value - expected);
        }
    }
    expected
}

#[test]
fn values_and_regrets_match_plain_recursion_with_two_and_three_seats() {
    for options in [SMALL_COYOTE, "players=3,lives=1,max_bid=3,deck=0+0+1+2"] {
        let game = open::<Coyote>(options);
        let tree = Tree::build(&game).unwrap();
        let (evaluation, mut plain) = (tree.evaluate(&mut Tilted).unwrap(), HashMap::new());
        for seat in 0..game.seats() {
            let value = plain_regrets(&game, &game.start(), seat, 1.0, &mut plain);
            assert_near(evaluation.values[seat], value, 1e-12);
            assert!(evaluation.best_responses[seat] > value);
        }
        for set in tree.regrets(&mut Tilted) {
            for (action, regret) in set.legal.into_iter().zip(set.regrets) {
                assert_near(regret, plain.remove(&(set.view.clone(), action)).unwrap(), 1e-12);
            }
        }
        assert!(plain.is_empty());
    }
}

const FIXTURE: &str = include_str!("../../../tests/fixtures/policy/kuhn-v1.json");

fn kuhn_nash_conv(text: &str) -> crate::Result<f64> {
    let mut agent = load_policy(&kuhn(), &crate::game::Wire::own(), "kuhn", text.as_bytes())?();
    Ok(Tree::build(&kuhn())?.evaluate(agent.policy().unwrap())?.nash_conv())
}

#[test]
fn a_stored_policy_loads_as_saved_from_windows_or_bare() {
    let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    let bare = format!("{{{}", &FIXTURE[FIXTURE.find("\"policy\"").unwrap()..]);
    for text in [FIXTURE, &windows, &bare] {
        assert_near(kuhn_nash_conv(text).unwrap(), 0.0023888082, 1e-9);
    }
}

#[test]
fn a_policy_loads_in_each_form_that_open_spiel_gives() {
    use serde_json::{Map, Value, json};
    let stored: Value = serde_json::from_str(FIXTURE).unwrap();
    let forms: [fn(&Value) -> Value; 3] = [
        |row| row.clone(),
        |row| json!([row[0][1], row[1][1]]),
        |row| json!({"1": row[1][1], "0": row[0][1]}),
    ];
    for form in forms {
        let rows = stored["policy"].as_object().unwrap().iter();
        let table: Map<_, _> = rows.map(|(key, row)| (key.clone(), form(row))).collect();
        for file in [json!(table), json!({"game": "kuhn_poker()", "policy": table})] {
            assert_near(kuhn_nash_conv(&file.to_string()).unwrap(), 0.0023888082, 1e-9);
        }
    }
}

/// Holding the queen and facing a bet, the second player meets a king three times as often as a
/// jack in any equilibrium, so a call is worth as much as a fold. With the king, a call wins 2.
#[test]
fn the_solver_values_moves_exactly() {
    use parlor::games::kuhn::{BET, PASS};
    let mut solver =
        crate::Options::build("iterations=20000", |options| solver(&kuhn(), options)).unwrap().0();
    for (card, call) in [(0, -2.0), (1, -1.0), (2, 2.0)] {
        let mut state = kuhn().start();
        [(card + 1) % 3, card, BET].into_iter().for_each(|action| kuhn().apply(&mut state, action));
        let view = kuhn().view(&state, 1);
        let advice =
            solver.advise(&kuhn(), &view, &[PASS, BET], &[], &mut crate::Rng::new(0)).unwrap();
        assert_near(advice.moves[0].value, -1.0, 1e-9);
        assert_near(advice.moves[1].value, call, 0.01);
    }
}

#[test]
fn each_fault_in_a_policy_is_named() {
    let with_first_state = |moves: &str| format!(r#"{{"policy": {{"0": {moves}}}}}"#);
    for (text, cause) in [
        (FIXTURE[..FIXTURE.len() / 2].to_owned(), "cut off"),
        (FIXTURE.replace("\"kuhn\"", "\"leduc\""), "is for leduc, not kuhn"),
        (FIXTURE.replace("\"version\": 1", "\"version\": 2"), "upgrade"),
        (FIXTURE.replace("\"1pb\"", "\"x\""), "no entry for the state '1pb'"),
        ("seed = 1".to_owned(), "neither a network nor a policy"),
        ("{}".to_owned(), "no entry for the state '0'"),
        (with_first_state("[[2, 1.0]]"), "action 2 is not legal"),
        (with_first_state("[[0, 1.5], [1, -0.5]]"), "from 0 to 1"),
        (with_first_state("[[0, 0.5]]"), "sum to 0.5"),
    ] {
        let message = kuhn_nash_conv(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// The counterfactual regrets of one view's moves.
pub(crate) struct Regrets<G: Game> {
    pub view: G::View,
    pub legal: Vec<Action>,
    /// In units of payoff, and weighted by the reach of chance and of the other seats.
    pub regrets: Vec<f64>,
}

impl<G: Game> Tree<G> {
    /// The exact regrets of one iteration in which every seat plays `policy`.
    pub fn regrets(&self, policy: &mut dyn Policy<G>) -> Vec<Regrets<G>> {
        let (form, profile) = (&self.form, self.profile(policy).unwrap());
        let reach = form.reach(&profile);
        let (mut scratch, mut regrets) = (vec![0.0; form.sequences], vec![0.0; form.profile_len]);
        for seat in 0..form.seats() {
            form.add_regrets(seat, &profile, &reach, &mut scratch, &mut regrets);
        }
        self.decisions()
            .map(|decision| Regrets {
                view: decision.view.clone(),
                legal: decision.legal.to_vec(),
                regrets: regrets[decision.row].to_vec(),
            })
            .collect()
    }
}
