use serde_json::{Value, json};

use crate::bots::{games, run_with_input};
use crate::support::Sandbox;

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

/// No card can bring the total to 100, so the call is sure to put the bidder out. Of the two who are
/// left, the one with 2 lives to 1 loses only by losing two rounds running.
#[test]
fn a_sure_call_is_recommended_with_the_chance_of_winning_the_game() {
    let advice =
        Sandbox::new().json("advise coyote --cards '1 2' --bids '３　１００' --lives '2 1 1'");
    assert!(advice["recommended"] == "coyote" && advice["moves"][0]["action"] == "coyote");
    assert_eq!(advice["reason"], "The cards you see make 3, so 100 is too high almost always.");
    // It allows a little for the others' being weaker than itself.
    assert!((0.75..0.79).contains(&advice["moves"][0]["win_chance"].as_f64().unwrap()), "{advice}");
}

/// In Kuhn's equilibrium, the second player bluffs with the jack one time in three.
#[test]
fn a_mix_is_put_in_the_words_of_the_table() {
    let sandbox = Sandbox::new();
    sandbox.write("view.json", json!({"seat": 1, "card": "J", "moves": ["pass"]}).to_string());
    let advice = sandbox.json("advise kuhn --view view.json");
    assert!(advice["recommended"] == "pass" && advice["moves"][0]["words"] == "check", "{advice}");
    assert!(advice["unit"] == "chips" && advice["moves"][0].get("win_chance").is_none());
    assert!(advice["reason"].as_str().unwrap().contains("bet about 1 time in 3"), "{advice}");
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
