use parlor::{Game, Presentable, Protocol, Rng, Seat};
use serde_json::json;
use testing::Conformance;
use testing::distinct_encodings;

use super::*;

/// Plays cards and moves, by OpenSpiel's numbers.
fn after(actions: &[Action]) -> State {
    let mut state = Leduc.start();
    actions.iter().for_each(|&action| Leduc.play(&mut state, action).unwrap());
    state
}

fn swap_other_card(_: &Leduc, state: &State, seat: Seat, rng: &mut Rng) -> State {
    let undealt: Vec<u8> = (0..6).filter(|card| !state.cards.contains(card)).collect();
    let mut state = state.clone();
    state.cards[1 - seat] = rng.choose(&undealt);
    state
}

#[test]
fn conforms() {
    let agents = ["caller", "raiser", "honest", "solver:iterations=20", "champion"];
    Conformance::new(&Leduc).hiding(swap_other_card).agents(&agents).run();
    testing::check_protocol(&Leduc);
}

#[test]
fn golden_playthrough() {
    let hands = (0..4).map(|seed| testing::playthrough(&Leduc, &["random", "honest"], seed));
    insta::assert_snapshot!(hands.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn a_pair_beats_a_higher_card_and_a_fold_loses_the_stake() {
    for (actions, to_seat_0) in [
        (&[3, 0, CALL, RAISE, RAISE, CALL, 5, RAISE, RAISE, CALL][..], 13.0),
        (&[4, 0, CALL, CALL, 1, CALL, CALL], -1.0),
        (&[2, 3, RAISE, CALL, 0, CALL, CALL], 0.0),
        (&[4, 0, RAISE, RAISE, FOLD], -3.0),
        (&[0, 4, RAISE, CALL, 5, RAISE, FOLD], 3.0),
    ] {
        let end = after(actions);
        assert_eq!([0, 1].map(|seat| Leduc.payoff(&end, seat)), [to_seat_0, -to_seat_0]);
    }
}

#[test]
fn information_states_are_open_spiels() {
    let state = after(&[3, 0, CALL, RAISE, RAISE, CALL, 5, RAISE]);
    assert_eq!(
        Leduc.information_state(&Leduc.view(&state, 1)),
        "[Observer: 1][Private: 0][Round 2][Player: 1][Pot: 14][Money: 91 95][Public: 5]\
         [Round1: 1 2 2 1][Round2: 2]"
    );
}

#[test]
fn a_player_is_not_told_the_other_card() {
    let names = ["A".to_owned(), "B".to_owned()];
    assert_eq!(Leduc.narrate(&after(&[0]), 4, Some(0), &names), None);
    let fold = Leduc.narrate(&after(&[0, 4, CALL, RAISE]), FOLD, Some(0), &names);
    assert_eq!(fold.unwrap(), "A folds\nB wins 1");
}

#[test]
fn moves_are_read_as_people_type_them() {
    let view = Leduc.view(&after(&[0, 4, RAISE, RAISE]), 0);
    assert_eq!(["f", "call 2"].map(|typed| Leduc.parse_move(&view, typed)), [Ok(FOLD), Ok(CALL)]);
    for (typed, cause) in [("r", "cannot raise"), ("check", "cannot check"), ("call 9", "not a")] {
        assert!(Leduc.parse_move(&view, typed).unwrap_err().contains(cause));
    }
}

#[test]
fn impossible_views_are_refused() {
    for (seat, board, rounds) in [
        (1, None, json!([[], []])),
        (1, None, json!([["fold"], []])),
        (0, None, json!([["call", "call"], []])),
        (0, None, json!([[], ["call"]])),
        (0, Some("Qs"), json!([[], []])),
        (0, Some("Ks"), json!([["call", "call"], []])),
        (1, Some("Qs"), json!([["call", "call"], ["raise", "raise", "raise"]])),
    ] {
        let view = json!({"seat": seat, "card": "Ks", "board": board, "rounds": rounds});
        assert!(Leduc.view_from_json(&view, None).is_err(), "{view}");
    }
}

#[test]
fn encodings_lose_nothing_or_only_suits() {
    assert_eq!(distinct_encodings(&Leduc, "cards"), 936);
    assert_eq!(distinct_encodings(&Leduc, "ranks"), 288);
}
