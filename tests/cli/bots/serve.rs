use serde_json::{Value, json};

use super::run_with_input;
use crate::support::Sandbox;

fn hello() -> Value {
    json!({"type": "hello", "protocol": 1, "game": "coyote",
        "options": {"players": 3, "max_bid": 9.0, "theme": "dark"}})
}

/// From a referee that keeps no history, and knows one discard.
fn act() -> Value {
    json!({"type": "act", "id": 41, "clock": 5, "legal": ["coyote", "8", "9"],
        "view": {"seat": 0, "round": 2, "lives": [3, 2, 3], "cards": [null, "x2", "5"],
            "discards": ["10"], "bids": [{"seat": 1, "bid": 4}, {"seat": 2, "bid": 7}]}})
}

fn start(seed: u64) -> Value {
    json!({"type": "start", "seat": 0, "seed": seed})
}

/// The exit status, the replies, and stderr.
fn serve(messages: &[Value]) -> (Option<i32>, Vec<Value>, String) {
    let input: String = messages.iter().map(|message| format!("{message}\r\n\r\n")).collect();
    let output = run_with_input(&Sandbox::new(), "bot coyote random", input);
    let replies = String::from_utf8(output.stdout).unwrap();
    let replies = replies.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (output.status.code(), replies, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_plays_by_the_options_and_the_seeds_of_the_referee() {
    let mut messages = vec![json!({"type": "motd"}), hello()];
    for seed in (0..20).chain(0..20) {
        let end = json!({"type": "end", "payoffs": [1, -0.5, -0.5]});
        messages.extend([start(seed), json!({"type": "chat"}), act(), end]);
    }
    let (status, replies, stderr) = serve(&messages);
    assert_eq!((status, &replies[0], &*stderr), (Some(0), &json!({"type": "ready"}), ""));
    assert_eq!(replies[1..21], replies[21..]);
    let count =
        |action| replies.iter().filter(|it| **it == json!({"id": 41, "action": action})).count();
    let counts = ["coyote", "8", "9"].map(count);
    assert!(!counts.contains(&0) && counts.iter().sum::<usize>() == 40, "{counts:?}");
}

#[test]
fn it_keeps_to_a_shorter_list_of_moves() {
    let mut act = act();
    act["legal"] = json!(["9"]);
    let (status, replies, stderr) = serve(&[vec![hello()], vec![act; 20]].concat());
    assert_eq!((status, stderr.matches("warning").count()), (Some(0), 1));
    assert_eq!(replies[1..], vec![json!({"id": 41, "action": "9"}); 20]);
}

#[test]
fn a_referee_that_makes_no_sense_gets_one_line_that_says_why() {
    for (place, value, status, cause) in [
        ("/0/game", json!("rps"), 2, "the referee plays \"rps\""),
        ("/0/protocol", json!(2), 2, "protocol 2"),
        ("/0/options/players", json!(11), 2, "from 2 to 10"),
        ("/0/options/players", json!([3]), 2, "one number or word"),
        ("/0", act(), 1, "act came before hello"),
        ("/1/seat", json!(3), 1, "from 0 to 2"),
        ("/2", json!("act"), 1, "line 5 from the referee: it is not a JSON object"),
        ("/2/view", json!(null), 1, "impossible view"),
        ("/2/view/discards/0", json!("x2"), 1, "too many 'x2'"),
        ("/2/legal", json!([]), 1, "at least one move"),
        ("/2/legal/1", json!("7"), 1, "legal holds \"7\""),
    ] {
        let mut messages = json!([hello(), start(1), act()]);
        *messages.pointer_mut(place).unwrap() = value;
        let (code, _, stderr) = serve(messages.as_array().unwrap());
        assert!(stderr.contains(cause) && stderr.lines().count() == 1, "{place}: {stderr}");
        assert_eq!(code, Some(status), "{place}");
    }
    Sandbox::new().refused("bot coyote randon", "did you mean 'random'?");
}
