use serde_json::json;

use super::*;
use crate::base::rng::Rng;
use crate::game::{Game, Outcome, Presentable, Protocol, Seat, Turn};
use crate::testing::{self, Conformance};

pub(super) const CLASSIC: &str = "announcer=none,target=0";

/// Plays a script of initials, in the order of the moves. Spaces are for the reader.
pub(super) fn after(options: &str, script: &str) -> (Rps, State) {
    let game = Rps::with(options);
    let mut state = game.start();
    for action in script.chars().filter_map(|initial| "rps".find(initial)) {
        game.play(&mut state, action as u16).unwrap();
    }
    (game, state)
}

fn change_waiting_move(_: &Rps, state: &State, _: Seat, rng: &mut Rng) -> State {
    State { waiting: state.waiting.map(|_| rng.choose(&Throw::ALL)), ..state.clone() }
}

#[test]
fn conforms() {
    for options in ["", "announcer=both,target=3", "announcer=none,target=0,rounds=20"] {
        let game = Rps::with(options);
        let agents = ["bluffer", "markov:order=2", "meta"];
        Conformance::new(&game).hiding(change_waiting_move).agents(&agents).run();
        testing::check_protocol(&game);
    }
}

#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(testing::playthrough(
        &Rps::with("target=5"),
        &["bluffer", "markov"],
        1
    ));
}

#[test]
fn the_game_ends_at_the_target_or_after_the_last_round() {
    let (game, state) = after("announcer=none,target=2", "pr rr rp sp");
    assert_eq!((game.turn(&state), game.payoff(&state, 0)), (Turn::Over, 1.0));
    let (game, state) = after("target=0,rounds=2", "r rs p ps");
    assert_eq!((game.turn(&state), game.outcome(&state, 1)), (Turn::Over, Outcome::Draw));
}

#[test]
fn nothing_is_told_of_a_move_until_the_other_is_made() {
    let names = ["Ann", "Bo"].map(String::from);
    for script in ["", "rp"] {
        let (game, state) = after("announcer=both", script);
        assert_eq!(game.narrate(&state, 0, Some(1), &names), None);
    }
    let (game, state) = after("announcer=both", "r");
    assert_eq!(game.view(&state, 1).announced(), [None; 2]);
}

#[test]
fn the_table_shows_the_score_and_the_latest_throws() {
    let (game, state) = after("", "r pr s ss p rp s");
    let table = game.render(&game.view(&state, 1), &["bluffer", "you"].map(String::from));
    insta::assert_snapshot!(console::strip_ansi_codes(&table));
}

#[test]
fn a_throw_is_typed_by_its_first_letters() {
    let (game, state) = after("", "");
    let typed = ["r", "pap", "scissors", "", "rocket", "1"];
    let read = typed.map(|text| game.parse_move(&game.view(&state, 0), text).ok());
    assert_eq!(read, [Some(0), Some(1), Some(2), None, None, None]);
}

#[test]
fn the_protocol_view_is_as_documented_and_impossible_ones_are_refused() {
    let text = r#"{"seat":1,"round":2,"phase":"throw","score":[1,0],"announced":["rock",null],"last":["paper","rock"]}"#;
    let (game, state) = after("", "s pr r p");
    let view = game.view_to_json(&game.view(&state, 1));
    assert_eq!(view.to_string(), text);
    let joined_late = game.view_from_json(&view, None).unwrap();
    assert_eq!(game.view_to_json(&joined_late), view);
    for (key, value) in [
        ("seat", json!(2)),
        ("round", json!(0)),
        ("round", json!(1001)),
        ("phase", json!("announce")),
        ("score", json!([1, 1])),
        ("announced", json!(["rock", "rock"])),
        ("announced", json!([null, null])),
        ("last", json!(null)),
        ("last", json!(["lizard", "rock"])),
    ] {
        let mut broken = view.clone();
        broken[key] = value;
        assert!(game.view_from_json(&broken, None).is_err(), "{broken}");
    }
}

#[test]
fn information_states_tell_histories_apart() {
    let key = |script| {
        let (game, state) = after("", script);
        game.information_state(&game.view(&state, 0))
    };
    assert_eq!([key("s pr r rr p"), key("r pr r rr")], ["0:spr rrr p", "0:rpr rrr "]);
}
