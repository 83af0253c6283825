use parlor::{Game, Protocol, Rng, Seat};
use serde_json::json;
use testing::Conformance;

use super::*;

fn swap_other_card(_: &Kuhn, state: &State, seat: Seat, _: &mut Rng) -> State {
    let mut state = state.clone();
    state.cards[1 - seat] = 3 - state.cards[0] - state.cards[1];
    state
}

#[test]
fn conforms() {
    Conformance::new(&Kuhn)
        .hiding(swap_other_card)
        .agents(&["raiser", "honest", "solver", "champion"])
        .run();
    testing::check_protocol(&Kuhn);
}

#[test]
fn golden_playthrough() {
    let hands = (0..4).map(|seed| testing::playthrough(&Kuhn, &["random", "honest"], seed));
    insta::assert_snapshot!(hands.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn every_line_pays_as_the_rules_say() {
    for (moves, to_the_jack) in [
        (&[PASS, PASS][..], -1.0),
        (&[PASS, BET, PASS], -1.0),
        (&[PASS, BET, BET], -2.0),
        (&[BET, PASS], 1.0),
        (&[BET, BET], -2.0),
    ] {
        let mut state = Kuhn.start();
        [0, 2].iter().chain(moves).for_each(|&action| Kuhn.play(&mut state, action).unwrap());
        assert_eq!([0, 1].map(|seat| Kuhn.payoff(&state, seat)), [to_the_jack, -to_the_jack]);
    }
}

#[test]
fn impossible_views_are_refused() {
    for (seat, card, moves) in [
        (1, "K", json!([])),
        (0, "A", json!([])),
        (1, "K", json!(["raise"])),
        (0, "K", json!(["pass", "bet", "bet", "bet"])),
    ] {
        let view = json!({"seat": seat, "card": card, "moves": moves});
        assert!(Kuhn.view_from_json(&view, None).is_err(), "{view}");
    }
}

#[test]
fn the_encoding_tells_all_views_apart() {
    assert_eq!(testing::distinct_encodings(&Kuhn, "cards"), 12);
}
