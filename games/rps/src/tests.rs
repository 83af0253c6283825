use parlor::{Game, Outcome, Presentable, Protocol, Rng, Seat, Turn};
use serde_json::json;
use testing::Conformance;

use super::*;

pub(super) const CLASSIC: &str = "announcer=none,target=0";

/// Plays a script of initials, in the order of the moves. Spaces are for the reader.
pub(super) fn after(options: &str, script: &str) -> (Rps, State) {
    let game = testing::open::<Rps>(options);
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
        let game = testing::open::<Rps>(options);
        let agents = ["bluffer", "markov:order=2", "meta"];
        Conformance::new(&game).hiding(change_waiting_move).agents(&agents).run();
        testing::check_protocol(&game);
    }
}

#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(testing::playthrough(
        &testing::open::<Rps>("target=5"),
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
    let text = r#"{"seat":1,"round":2,"phase":"throw","score":[1,0],"announced":["rock",null],"last":["paper","rock"],"history":"spr"}"#;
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
        ("history", json!("")),
        ("history", json!("pr")),
        ("history", json!("srr")),
        ("history", json!("spr spr")),
        ("history", json!("épr")),
    ] {
        let mut broken = view.clone();
        broken[key] = value;
        assert!(game.view_from_json(&broken, None).is_err(), "{broken}");
    }
}

/// The views of seat 1 in a game of 400 rounds, which is more than a message spells out.
fn long_game() -> (Rps, Vec<View>) {
    let (game, mut views) = (testing::open::<Rps>("target=0,rounds=400"), Vec::new());
    let mut agents = ["markov", "random"].map(|name| testing::agent(&game, name));
    testing::play_out(&game, &mut agents, 1, |state, _| {
        views.extend((game.turn(state) == Turn::Seat(1)).then(|| game.view(state, 1)));
    });
    (game, views)
}

#[test]
fn a_single_message_is_bounded_and_gives_a_network_all_that_it_reads() {
    let (game, views) = long_game();
    let (mut encoder, mut read_rounds) = (testing::encoder(&game, "clues"), 0);
    // The reference reads every round itself, and no summary.
    let mut reference = encoding::Clues::default();
    for view in &views {
        let text = game.view_to_json(view).to_string();
        assert!(text.len() < 2500, "{text}");
        let read = game.view_from_json(&serde_json::from_str(&text).unwrap(), None).unwrap();
        assert_eq!(read.record.counts, view.record.counts);
        view.record.history.rounds[read_rounds..].iter().for_each(|round| reference.read(round));
        read_rounds = view.record.history.rounds.len();
        let mut inputs = [[0.0; 92]; 2];
        encoder.reset();
        encoder.encode(&game, &read, &[], &mut inputs[0], &mut [None; 3]);
        parlor::Encoder::encode(&mut reference, &game, view, &[], &mut inputs[1], &mut [None; 3]);
        assert_eq!(inputs[0], inputs[1]);
    }
}

#[test]
fn an_agent_that_is_sent_single_messages_keeps_up_with_the_game() {
    let (game, views) = long_game();
    for name in ["markov:order=2", "meta", "bluffer"] {
        let mut copies = [(); 2].map(|()| (testing::agent(&game, name), Rng::new(1)));
        for view in &views {
            let read = game.view_from_json(&game.view_to_json(view), None).unwrap();
            let [(told, told_rng), (seated, seated_rng)] = &mut copies;
            let expected = seated.act(&game, view, &[0, 1, 2], seated_rng);
            assert_eq!(told.act(&game, &read, &[0, 1, 2], told_rng), expected, "{name}");
        }
    }
}

#[test]
fn messages_without_history_are_read_in_order_but_not_alone() {
    let ((game, views), mut previous) = (long_game(), None);
    for view in &views {
        let mut json = game.view_to_json(view);
        assert_eq!(&game.view_from_json(&json, previous.as_ref()).unwrap(), view);
        json.as_object_mut().unwrap().retain(|key, _| key != "history" && key != "earlier");
        let alone = game.view_from_json(&json, None).map_err(|error| error.to_string());
        let encoder = testing::encoder(&game, "clues");
        let is_encoded = alone.as_ref().is_ok_and(|alone| encoder.check(&game, alone).is_ok());
        assert_eq!(is_encoded, view.record.round == 1);
        assert!(encoder.check(&game, view).is_ok());
        assert_eq!(alone.is_err_and(|it| it.contains("add history")), view.record.round > 2);
        previous = game.view_from_json(&json, previous.as_ref()).ok();
        assert_eq!(previous.as_ref(), Some(view));
    }
}

#[test]
fn an_impossible_summary_is_refused() {
    let (game, views) = long_game();
    for (place, value) in [
        ("/earlier/rounds", json!(u64::MAX)),
        ("/earlier/habits/0/all/0", json!(1e30)),
        ("/earlier/habits/1/after_two/0/0/0", json!(-1)),
        ("/earlier/records/0/0/0/0", json!(1e300)),
        ("/round", json!(250)),
    ] {
        let mut json = game.view_to_json(&views[300]);
        *json.pointer_mut(place).unwrap() = value;
        assert!(game.view_from_json(&json, None).is_err(), "{place}");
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
