use parlor::{Game, Protocol};
use serde_json::{Value, json};

use crate::Coyote;
use crate::tests::after;

const EXAMPLE: &str = r#"{"seat":0,"round":2,"lives":[3,2,3],"cards":[null,"x2","5"],"discards":["10","-5","3"],"bids":[{"seat":1,"bid":4},{"seat":2,"bid":7}],"history":[{"cards":["10","-5","3"],"drawn":null,"bids":[{"seat":0,"bid":2},{"seat":1,"bid":9}],"caller":2,"loser":1}]}"#;

fn example() -> Value {
    serde_json::from_str(EXAMPLE).unwrap()
}

#[test]
fn the_documented_view_is_written_and_read_exactly() {
    let (game, state) = after("players=3", "@0 10 -5 3 b2 b9 ! 1 x2 5 b4 b7");
    let view = game.view(&state, 0);
    assert_eq!(game.view_to_json(&view).to_string(), EXAMPLE);
    assert_eq!(game.view_from_json(&example(), None).unwrap(), view);
}

#[test]
fn views_survive_the_protocol() {
    for options in ["", "players=10,lives=1", "players=2,max_bid=4,deck=1+2+?"] {
        testing::check_protocol(&testing::open::<Coyote>(options));
    }
}

#[test]
fn discards_are_in_the_order_shown_since_the_last_shuffle() {
    let (game, state) = after("players=2", "@0 5 night b1 ! 20 ? b1 ! 5 3 1 b1 ! 2 2");
    assert_eq!(
        game.view_to_json(&game.view(&state, 0))["discards"],
        json!(["20", "?", "5", "3", "1"])
    );
}

#[test]
fn a_referee_may_know_less() {
    let (game, mut json) = (testing::open::<Coyote>("players=3"), example());
    json["discards"] = json!(["3"]);
    assert_eq!(game.view_from_json(&json, None).unwrap().unseen(&game).len(), 33);
    json.as_object_mut().unwrap().remove("history");
    let view = game.view_from_json(&json, None).unwrap();
    assert_eq!((view.last_bid(), &game.view_to_json(&view)["discards"]), (7, &json!(["3"])));
}

#[test]
fn impossible_views_are_refused_with_the_cause() {
    let game = testing::open::<Coyote>("players=3");
    for (place, value, cause) in [
        ("/seat", json!(99), "not a living player's"),
        ("/round", json!(0), "round must be"),
        ("/round", json!(1), "history has 1"),
        ("/lives/1", json!("2"), "lives[1]: invalid type: string \"2\", expected a whole number"),
        ("/lives", json!([3, 3]), "players=3"),
        ("/lives", json!([3, 0, 0]), "game is over"),
        ("/lives/1", json!(4), "more than lives=3"),
        ("/cards/0", json!("1"), "null for seat 0"),
        ("/cards/1", json!(null), "a card for seat 1"),
        ("/cards/1", json!("7"), "unknown card"),
        ("/discards/0", json!("x2"), "too many 'x2'"),
        ("/discards", json!(vec!["1"; 300]), "too many '1'"),
        ("/bids/0/seat", json!(77), "cannot bid"),
        ("/bids/1/seat", json!(0), "turn of seat 2"),
        ("/bids/1/bid", json!(4), "not from 5 to 140"),
        ("/bids/1/bid", json!(300), "not from 5 to 140"),
        ("/bids", json!([{"seat": 1, "bid": 4}]), "seat 2 moves"),
        ("/history/0/loser", json!(2), "history[0]: the total is 8"),
        ("/history/0/caller", json!(50), "seat 2 moves"),
        ("/history/0/bids", json!([]), "needs a bid"),
        ("/history/0/drawn", json!("1"), "drawn"),
        ("/history/0/cards/2", json!(null), "held no card"),
    ] {
        let mut json = example();
        *json.pointer_mut(place).unwrap() = value;
        let message = game.view_from_json(&json, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{place}: {message}");
    }
}

#[test]
fn two_cards_must_stay_unseen() {
    let game = testing::open::<Coyote>("players=2,deck=1+2+?");
    let json = json!({"seat": 0, "round": 2, "lives": [3, 2], "cards": [null, "?"],
        "discards": ["1"], "bids": []});
    assert!(game.view_from_json(&json, None).unwrap_err().to_string().contains("two unseen"));
}
