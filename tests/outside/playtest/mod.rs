//! Playtests of games with known answers.

mod games;

use parlor::ops::playtest::{self, Settings};
use parlor::serde_json::{self, Value, json};
use parlor::{Job, Kit, Registry};

use crate::examples::{agents::Optimal, rules::Pig};
use games::{Nim, Race, Standoff, TicTacToe, Well};

fn registry() -> Registry {
    let race = Kit::with_options(|options| {
        Ok(Race {
            players: options.number("players", 2, 2..=4, "")?,
            bonus: options.number("bonus", 0, 0..=9, "")?,
            head_start: options.number("head_start", 0, 0..=19, "")?,
        })
    });
    let nim = Kit::with_options(|options| {
        let stones = options.number("stones", 21, 1..=21, "")?;
        Ok(Nim { stones, may_resign: options.number("resign", 0, 0..=1, "")? == 1 })
    });
    let pig = Kit::with_options(|options| {
        Ok(Pig { goal: 100, head_start: options.number("head_start", 0, 0..=99, "")? })
    });
    let pig = pig.agent("optimal", "", |pig, _| Ok(Optimal::new(pig)));
    Registry::built_in().game(nim).game(TicTacToe).game(Well).game(Standoff).game(race).game(pig)
}

fn playtest(settings: Value) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let mut settings: Settings = serde_json::from_value(settings).unwrap();
    settings.out = Some(folder.path().into());
    playtest::run(&registry(), &settings, &Job::new()).unwrap().to_json()
}

fn variant(settings: Value) -> Value {
    playtest(settings)["variants"][0].take()
}

/// Each as its kind, and its move if it has one.
fn findings(variant: &Value) -> Vec<String> {
    let name = |finding: &Value| {
        let words = [&finding["kind"], &finding["move"]].into_iter().filter_map(Value::as_str);
        words.collect::<Vec<_>>().join(" ")
    };
    variant["findings"].as_array().unwrap().iter().map(name).collect()
}

fn assert_covers(row: &Value, figure: &str, known: f64) {
    let [low, high] = ["low", "high"].map(|end| row[format!("{figure}_{end}")].as_f64().unwrap());
    assert!((low..=high).contains(&known), "{known} is not in {row}");
}

#[test]
fn nim_is_won_by_the_first_player_from_the_start() {
    let nim = variant(json!({"game": "nim", "games": 200}));
    assert_eq!(findings(&nim), ["seat-advantage", "decided-early"]);
    assert_eq!((&nim["seats"][0]["score"], &nim["lead_changes"]), (&json!(1.0), &json!(0.0)));
    // One stone, and then five times four.
    assert_eq!(nim["moves_per_game"], 11.0);
}

#[test]
fn a_move_that_is_played_only_when_all_is_lost_is_useless() {
    let nim = variant(json!({"game": "nim:stones=10,resign=1", "games": 200, "simulations": 4}));
    assert_eq!(findings(&nim), ["seat-advantage", "useless-move 0"]);
}

#[test]
fn tic_tac_toe_is_drawn() {
    let game = variant(json!({"game": "tic-tac-toe", "games": 200}));
    assert_eq!((findings(&game), &game["draw_rate"]), (vec!["drawish".into()], &json!(1.0)));
}

#[test]
fn a_race_with_two_equal_dice_is_luck() {
    assert_eq!(findings(&variant(json!({"game": "race", "games": 400}))), ["luck"]);
}

#[test]
fn a_better_die_is_dominant() {
    let race = variant(json!({"game": "race:bonus=3", "games": 400}));
    assert_eq!(findings(&race).last().unwrap(), "dominant-move blue");
}

#[test]
fn rock_is_useless_beside_a_well() {
    let well = variant(json!({"game": "well", "games": 2000}));
    assert_eq!(findings(&well), ["useless-move rock"]);
    assert_covers(&well, "draw_rate", 1.0 / 3.0);
}

#[test]
fn pig_favours_the_first_player_by_three_points() {
    let pig = variant(json!({"game": "pig", "games": 8000, "player": "optimal", "simulations": 1}));
    assert_eq!(findings(&pig), ["seat-advantage"]);
    assert_covers(&pig["seats"][0], "score", 0.5306);
}

#[test]
fn kuhn_poker_costs_the_first_player_an_eighteenth() {
    let kuhn = variant(json!({"game": "kuhn", "games": 200}));
    assert_eq!(findings(&kuhn), ["seat-advantage"]);
    assert!((kuhn["seats"][0]["mean_payoff"].as_f64().unwrap() + 1.0 / 18.0).abs() < 1e-3);
}

#[test]
fn a_fair_game_is_seldom_called_unfair() {
    let is_accused = |seed: &u64| {
        let settings =
            json!({"game": "race:players=3", "games": 300, "simulations": 4, "seed": seed});
        findings(&variant(settings)).contains(&"seat-advantage".into())
    };
    assert!((0..20).filter(is_accused).count() <= 2);
}

#[test]
fn a_few_games_find_nothing_and_say_so() {
    let race = variant(json!({"game": "race:head_start=15", "games": 4}));
    assert!(findings(&race).is_empty());
    assert_eq!(race["undecided"][0], json!({"kind": "seat-advantage"}));
}

#[test]
fn the_fairest_handicap_is_named() {
    let vary = json!({"head_start": [8, 0, 4]});
    let summary = playtest(json!({"game": "race", "vary": vary, "games": 400, "simulations": 4}));
    assert_eq!(summary["fairest"], "head_start=0");
    assert!(findings(&summary["variants"][0]).contains(&"seat-advantage".into()));
}

#[test]
fn the_head_start_that_value_iteration_finds_fairest_in_pig_is_named() {
    let optimal = Optimal::new(&Pig { goal: 100, head_start: 0 });
    let edge = |head_start: &usize| (optimal.chance(0, *head_start, 0) - 0.5).abs();
    assert_eq!((0..20).min_by(|a, b| edge(a).total_cmp(&edge(b))), Some(4));

    let vary = json!({"head_start": [0, 4, 9]});
    let settings =
        json!({"game": "pig", "vary": vary, "games": 6000, "player": "optimal", "simulations": 1});
    assert_eq!(playtest(settings)["fairest"], "head_start=4");
}

#[test]
fn a_game_that_good_players_never_end_drags() {
    let standoff = variant(json!({"game": "standoff", "games": 16, "simulations": 16}));
    assert!(findings(&standoff).contains(&"drags".into()), "{standoff}");
}
