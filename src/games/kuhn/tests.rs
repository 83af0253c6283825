use std::collections::HashSet;

use serde_json::json;

use super::*;
use crate::agent::RandomAgent;
use crate::base::rng::Rng;
use crate::game::{Game, Protocol, Seat};
use crate::nn::Trainable;
use crate::solve::Tree;
use crate::testing::{self, Conformance};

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
fn the_best_response_to_raiser_is_the_one_worked_by_hand() {
    // Fold a jack (-1), show down a queen (0) and a king (+2).
    let mut raiser = testing::agent(&Kuhn, "raiser");
    let evaluation = Tree::build(&Kuhn).unwrap().evaluate(raiser.policy().unwrap()).unwrap();
    assert!(evaluation.best_responses.iter().all(|value| (value - 1.0 / 3.0).abs() < 1e-12));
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

/// How many different inputs the named encoding makes of a game's views.
pub(in crate::games) fn distinct_encodings<G: Trainable>(game: &G, name: &str) -> usize {
    let encoding = G::encodings().iter().find(|encoding| encoding.name == name).unwrap();
    let mut encoder = (encoding.build)(game).unwrap();
    let mut seen = HashSet::new();
    for set in Tree::build(game).unwrap().regrets(&mut RandomAgent) {
        let (mut features, mut moves) =
            (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
        encoder.encode(game, &set.view, &set.legal, &mut features, &mut moves);
        assert_eq!(moves.into_iter().flatten().collect::<Vec<_>>(), set.legal);
        seen.insert(features.into_iter().map(f32::to_bits).collect::<Vec<_>>());
    }
    seen.len()
}

#[test]
fn the_encoding_tells_all_views_apart() {
    assert_eq!(distinct_encodings(&Kuhn, "cards"), 12);
}
