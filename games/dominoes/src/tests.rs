use parlor::search::alpha_beta;
use parlor::{Action, Determinize, Features, Game, Presentable, Protocol, Rng, Seat, Turn};
use serde_json::json;
use testing::{Conformance, negamax};

use super::agents::{minimax::OpenHands, rarity};
use super::belief::Belief;
use super::table::{DRAW, Layout, laid_by};
use super::tiles::{Tile, Tiles};
use super::*;

fn tile(name: &str) -> Tile {
    Tile::parse(name).unwrap()
}

fn tiles(names: &str) -> Tiles {
    names.split_whitespace().map(tile).fold(Tiles::NONE, Tiles::with)
}

fn action(name: &str) -> Action {
    (0..=DRAW).find(|&action| Dominoes.action_name(action) == name).unwrap()
}

/// Plays a script of tiles (dealt or drawn) and moves.
fn after(script: &str) -> State {
    let mut state = Dominoes.start();
    for word in script.split_whitespace() {
        let action = Tile::parse(word).map_or_else(|| action(word), |tile| tile.0.into());
        Dominoes.play(&mut state, action).unwrap();
    }
    state
}

/// The mover's view of a table, whatever the hand sizes say.
fn view(hand: &str, opening: &str, moves: &str) -> View {
    let mut table = Layout::opened(0, tile(opening));
    moves.split_whitespace().for_each(|name| table.play(action(name)));
    View { seat: table.mover(), hand: tiles(hand), table }
}

/// Every state with a seat to move in some games between these agents.
fn positions(agents: [&str; 2], games: u64) -> Vec<State> {
    let (mut agents, mut states) = (agents.map(|name| testing::agent(&Dominoes, name)), Vec::new());
    for seed in 0..games {
        testing::play_out(&Dominoes, &mut agents, seed, |state, _| {
            states.extend((Dominoes.turn(state) != Turn::Chance).then_some(*state));
        });
    }
    states
}

fn swap_with_stock(_: &Dominoes, state: &State, seat: Seat, rng: &mut Rng) -> State {
    let mut state = *state;
    if !state.stock.is_empty() {
        let (held, spare) = (state.hands[1 - seat].sample(rng), state.stock.sample(rng));
        state.hands[1 - seat] = state.hands[1 - seat].without(held).with(spare);
        state.stock = state.stock.without(spare).with(held);
    }
    state
}

const DEAL: &str = "4-4 0-4 0-1 0-2 0-3 1-2 5-6  1-4 2-4 3-4 4-5 4-6 3-3 1-3";

#[test]
fn conforms() {
    let agents =
        ["rarity", "minimax:depth=3,samples=3", "ismcts:simulations=20", "champion:effort=0.05"];
    Conformance::new(&Dominoes).hiding(swap_with_stock).agents(&agents).run();
    testing::check_sampled_states(&Dominoes);
    testing::check_protocol(&Dominoes);
}

#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(testing::playthrough(&Dominoes, &["rarity", "random"], 1));
}

#[test]
fn the_highest_double_opens_or_the_tiles_are_dealt_again() {
    let state = after(DEAL);
    assert_eq!((Dominoes.turn(&state), state.table.ends), (Turn::Seat(1), [4, 4]));
    assert_eq!(state.hands.map(Tiles::len), [6, 7]);
    let state = after("0-1 0-2 0-3 0-4 0-5 0-6 1-2  1-3 1-4 1-5 1-6 2-3 2-4 2-5");
    assert_eq!((Dominoes.turn(&state), state.stock), (Turn::Chance, Tiles::ALL));
}

#[test]
fn equal_ends_are_two_moves_and_drawing_is_always_allowed() {
    let mut legal = Vec::new();
    Dominoes.legal_actions(&view("1-4 2-3", "4-4", ""), &mut legal);
    assert_eq!(legal, ["1-4:left", "1-4:right", "draw"].map(action));
}

/// Checks the endings against the rules as they are worded, by counting along the snake.
#[test]
fn games_end_exactly_when_the_rules_say() {
    let mut endings = [0; 3];
    for mut state in positions(["random", "random"], 400) {
        let mut legal = Vec::new();
        Dominoes.legal_actions(&Dominoes.view(&state, state.table.mover()), &mut legal);
        let passed = state.table.passes == 1;
        Dominoes.apply(&mut state, legal[0]);
        let numbers: Vec<u8> = state.table.snake().into_iter().flatten().collect();
        let is_spent = |end: u8| numbers.iter().filter(|&&number| number == end).count() == 8;
        let causes = [
            state.hands.iter().any(|hand| hand.is_empty()),
            is_spent(numbers[0]) && is_spent(numbers[numbers.len() - 1]),
            passed && legal[0] == DRAW,
        ];
        let cause = causes.iter().position(|&holds| holds);
        assert_eq!(Dominoes.turn(&state) == Turn::Over, cause.is_some());
        if let Some(cause) = cause {
            endings[cause] += 1;
            let payoff = Dominoes.payoff(&state, 1 - state.table.mover());
            assert_eq!(payoff, f64::from(cause == 0));
        }
    }
    assert!(endings.iter().all(|&count| count > 0), "{endings:?}");
}

#[test]
fn rarity_scores_the_worked_example() {
    let view = view("2-5 3-5 0-5", "4-4", "2-4:right 1-2:right 0-1:right 0-0:right 0-2:right");
    assert_eq!(["2-5", "3-5", "0-5"].map(|name| rarity::score(&view, tile(name))), [7, 4, 8]);
}

#[test]
fn rarity_breaks_ties_to_the_larger_tile_and_the_right() {
    for (view, expected) in [
        (view("1-4 4-6 0-2", "4-4", ""), "4-6:right"),
        (view("0-6 2-3 0-3 2-6", "6-6", "3-6:right"), "2-6:left"),
        (view("0-1", "4-4", ""), "draw"),
    ] {
        let (legal, mut chances) = ((0..=DRAW).collect::<Vec<_>>(), [0.0; DRAW as usize + 1]);
        let mut agent = testing::agent(&Dominoes, "rarity");
        assert_eq!(agent.act(&Dominoes, &view, &legal, &mut Rng::new(0)), Ok(action(expected)));
        agent.policy().unwrap().probabilities(&Dominoes, &view, &legal, &mut chances);
        assert_eq!((chances[usize::from(action(expected))], chances.iter().sum()), (1.0, 1.0));
    }
}

/// The figures come from a separate implementation. The margins are four standard errors.
#[test]
fn baselines_match_the_cross_check() {
    let (_, draws) = testing::wins_and_draws(&Dominoes, "rarity", "rarity", 10_000);
    assert!((draws - 0.111).abs() < 0.013, "{draws}");
    let (wins, draws) = testing::wins_and_draws(&Dominoes, "random", "rarity", 10_000);
    assert!((wins - 0.053).abs() < 0.009 && (draws - 0.232).abs() < 0.017, "{wins} {draws}");
}

#[test]
fn searches_beat_rarity_on_small_budgets() {
    for name in ["minimax:depth=4,samples=10", "ismcts:simulations=60"] {
        let (wins, draws) = testing::wins_and_draws(&Dominoes, name, "rarity", 1000);
        assert!(wins + draws / 2.0 > 0.54, "{name}: {wins} {draws}");
    }
}

#[test]
fn alpha_beta_equals_negamax() {
    let mut rng = Rng::new(1);
    for state in positions(["rarity", "random"], 6) {
        let tree = OpenHands::shuffled(&state, &mut rng);
        assert_eq!(alpha_beta(&tree, &state, 4), negamax(&tree, &state, 4));
    }
}

#[test]
fn beliefs_never_rule_out_the_true_hand() {
    for (agents, draws_are_forced) in [(["rarity"; 2], true), (["random"; 2], false)] {
        for state in positions(agents, 50) {
            let belief = (0..2)
                .map(|seat| Belief::read(&state.table, seat, state.hands[seat], draws_are_forced));
            assert_eq!(belief.flatten().count(), 2, "{state:?}");
        }
    }
}

#[test]
fn guesses_respect_the_opening_and_read_a_draw() {
    let mut rng = Rng::new(2);
    let view = Dominoes.view(&after(DEAL), 1);
    for _ in 0..200 {
        assert!((Dominoes.sample_state(&view, &mut rng).hands[0] & tiles("5-5 6-6")).is_empty());
    }
    // Seat 0 drew at a 4 and a 6, so only its new tile can fit: 7 of the 14 that it may be.
    let view = Dominoes.view(&after(&format!("{DEAL} 4-6:left draw 1-1")), 1);
    let (belief, fitting) = (Belief::likely(&view), Tiles::fitting([4, 6]));
    let lacking = (0..4000).filter(|_| (belief.sample(&mut rng) & fitting).is_empty()).count();
    assert!((belief.lacks(fitting) - 7.0 / 14.0).abs() < 1e-6, "{}", belief.lacks(fitting));
    assert!((lacking as f32 / 4000.0 - 0.5).abs() < 0.03, "{lacking}");
}

#[test]
fn moves_are_typed_as_people_type_them() {
    let view = view("0-1 1-4 2-3", "4-4", "2-4:right 2-2:right");
    for (typed, name) in [
        ("3", "2-3:right"),
        ("+3", "2-3:right"),
        ("-2", "1-4:left"),
        ("- 2", "1-4:left"),
        ("4-1", "1-4:left"),
        ("[1|4] l", "1-4:left"),
        ("0", "draw"),
    ] {
        assert_eq!(Dominoes.parse_move(&view, typed), Ok(action(name)), "{typed}");
    }
    for (typed, reason) in [
        ("2", "only on the left: type -2"),
        ("1", "neither end"),
        ("4", "1 to 3"),
        ("99999999999999999999999", "1 to 3"),
        ("6-6", "do not hold"),
        ("pass", "stock is empty"),
        ("0 3", "type 2"),
        ("--1", "type 2"),
        ("é€", "type 2"),
        ("", "type 2"),
    ] {
        let message = Dominoes.parse_move(&view, typed).unwrap_err();
        assert!(message.contains(reason), "{typed}: {message}");
    }
}

#[test]
fn the_table_shows_only_the_viewers_tiles() {
    let names = ["Ann".to_owned(), "Bob".to_owned()];
    let state = after(&format!("{DEAL} 4-6:left 5-6:left draw"));
    let told = |viewer| Dominoes.narrate(&state, 0, Some(viewer), &names).unwrap();
    assert_eq!([told(0), told(1)], ["Bob draws a tile.", "Bob draws [0|0]."]);
    let dealing = after(DEAL.rsplit_once(' ').unwrap().0);
    let view = Dominoes.view(&after(&format!("{DEAL} 4-6:left")), 0);
    let screen = [
        Dominoes.narrate(&dealing, tile("1-3").0.into(), Some(0), &names).unwrap(),
        Dominoes.render(&view, &names),
        Dominoes.prompt(&view),
    ];
    insta::assert_snapshot!(console::strip_ansi_codes(&screen.join("\n")));
}

#[test]
fn impossible_views_are_refused() {
    let good = Dominoes.view_to_json(&Dominoes.view(&after(&format!("{DEAL} 4-6:left")), 0));
    for (pointer, value, cause) in [
        ("/seat", json!(7), "not the turn"),
        ("/hand/0", json!("7-7"), "no tile"),
        ("/hand/0", json!("4-6"), "6 different tiles"),
        ("/hand/0", json!("6-6"), "highest double"),
        ("/opening/tile", json!("1-2"), "must be a double"),
        ("/moves/0/action", json!("1-2:left"), "cannot have played"),
        ("/moves/0/seat", json!(0), "cannot have played"),
    ] {
        let mut json = good.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        let message = Dominoes.view_from_json(&json, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn the_encoding_offers_distinct_legal_moves_and_small_inputs() {
    let mut encoder = (Dominoes::encodings()[0].build)(&Dominoes).unwrap();
    for state in positions(["random", "rarity"], 40) {
        let (view, mut legal) = (Dominoes.view(&state, state.table.mover()), Vec::new());
        Dominoes.legal_actions(&view, &mut legal);
        let (mut features, mut moves) =
            (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
        encoder.encode(&Dominoes, &view, &legal, &mut features, &mut moves);
        let mut hidden = vec![0.0; Dominoes.hidden_inputs()];
        Dominoes.encode_hidden(&state, view.seat, &mut hidden);
        assert!(features.iter().chain(&hidden).all(|input| input.abs() <= 6.0), "{features:?}");
        let offered: Vec<_> = moves.iter().flatten().collect();
        assert_eq!(legal.iter().filter(|action| offered.contains(action)).count(), offered.len());
        assert_eq!(moves[0].is_some(), laid_by(legal[0]).is_some());
    }
}
