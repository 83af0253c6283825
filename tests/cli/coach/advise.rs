use serde_json::{Value, json};

use crate::bots::{games, run_with_input};
use crate::support::Sandbox;

fn value_of(advice: &Value, action: &str) -> f64 {
    let moves = advice["moves"].as_array().unwrap();
    moves.iter().find(|valued| valued["action"] == action).unwrap()["value"].as_f64().unwrap()
}

#[test]
fn a_typed_position_is_the_same_as_its_view() {
    let sandbox = Sandbox::new();
    let view = json!({
        "seat": 0, "round": 4, "lives": [1, 3, 2, 3], "cards": [null, "5", "x2", "-10"], "discards": ["20"],
        "bids": [{"seat": 2, "bid": 4}, {"seat": 3, "bid": 9}],
    });
    sandbox.write("view.json", format!("\u{feff}{view:#}").replace('\n', "\r\n"));
    let typed = sandbox
        .json("advise coyote --cards '5, X2, −10' --bids '4 9' --lives '1 3 2 3' --discards 20");
    assert_eq!(typed, sandbox.json("advise coyote:players=4 --view view.json"));
    let message = json!({"type": "act", "id": 1, "view": view}).to_string();
    let piped = run_with_input(&sandbox, "advise coyote:players=4 --view - --json", message);
    assert_eq!(typed, serde_json::from_slice::<Value>(&piped.stdout).unwrap());

    let belief = typed["belief"].as_object().unwrap();
    let whole: f64 = belief.values().filter_map(Value::as_f64).sum();
    assert!((whole - 1.0).abs() < 1e-4, "{whole}");
    for seen in ["x2", "-10", "20"] {
        assert!(belief.get(seen).is_none_or(|chance| chance == 0.0), "{typed}");
    }
}

/// No card can bring the total to 100, so the call is sure to win the round: 1 / (3 - 1).
#[test]
fn a_sure_call_is_best_and_has_its_exact_value() {
    let advice = Sandbox::new().json("advise coyote --cards '1 2' --bids '3 100'");
    assert_eq!(advice["moves"][0]["action"], "coyote");
    assert!((value_of(&advice, "coyote") - 0.5).abs() < 1e-4, "{advice}");
}

#[test]
fn an_impossible_position_names_what_is_at_fault() {
    let sandbox = Sandbox::new();
    for (position, cause) in [
        ("--cards 'x2 x2'", "too many 'x2' cards"),
        ("--cards '5 7'", "unknown card '7'"),
        ("--cards 20 --discards 20", "too many '20' cards"),
        ("--cards '5 10' --bids '9 4'", "the bid 4 is not from 10 to 140"),
        ("--cards '5 10' --bids '4 nine'", "'nine' is not a bid"),
        ("--cards '5 10' --lives '3 3'", "--lives needs 3 numbers"),
        ("--cards '1 1 1 1 2 2 2 2 3 3'", "10 cards are too many"),
        ("--bids 4", "name the other players' cards"),
        ("--cards 5 --agent margin", "margin cannot say what a move is worth"),
        ("", "give one position"),
    ] {
        sandbox.refused(&format!("advise coyote {position}"), cause);
    }
    sandbox.refused("advise kuhn --cards 5", "kuhn cannot be typed");
    sandbox.write("view.json", "{}");
    for game in games(&sandbox) {
        sandbox.refused(&format!("advise {game} --view view.json"), "impossible position");
    }
}

#[test]
fn a_huge_view_is_refused_from_a_file_as_from_stdin() {
    let (sandbox, view) = (Sandbox::new(), format!("[{}0]", "0,".repeat(2 << 20)));
    sandbox.write("view.json", &view);
    sandbox.refused("advise kuhn --view view.json", "limit of 4 MiB");
    let piped = run_with_input(&sandbox, "advise kuhn --view -", view);
    assert!(String::from_utf8(piped.stderr).unwrap().contains("limit of 4 MiB"));
}
