//! Asking a network or an agent about positions.

use parlor::games::kuhn::{BET, Kuhn, PASS};
use parlor::{Action, BuiltIn, Evaluator, Game};

/// A stored model of version 2, whose weights were set by hand. It bets three times as often as
/// it passes with a king, and expects -1 with a jack, 0 with a queen and 1 with a king.
const VALUED: &[u8] = include_bytes!("../fixtures/model/kuhn-v2.safetensors");

fn opening(card: Action) -> <Kuhn as Game>::View {
    let mut state = Kuhn::default().start();
    [card, 1].into_iter().for_each(|card| Kuhn::default().play(&mut state, card).unwrap());
    Kuhn::default().view(&state, 0)
}

#[test]
fn a_model_gives_probabilities_and_values() {
    let views = [opening(0), opening(2)];
    let found = Evaluator::from_model(&Kuhn::default(), VALUED).unwrap().evaluate(&views);
    assert_eq!(found[0].moves, [(PASS, 0.5), (BET, 0.5)]);
    assert!((found[1].probability(BET) - 0.75).abs() < 1e-6);
    assert_eq!([found[0].value, found[1].value], [Some(-1.0), Some(1.0)]);
    let as_agent =
        Kuhn::kit().model("valued", "", VALUED).open("").unwrap().agent("valued").unwrap()();
    let again = Evaluator::from_agent(&Kuhn::default(), as_agent).unwrap().evaluate(&views);
    assert!((again[1].probability(BET) - 0.75).abs() < 1e-6);
}

#[test]
fn an_agent_gives_probabilities_only() {
    let mut honest =
        Evaluator::from_agent(&Kuhn::default(), testing::agent(&Kuhn::default(), "honest"))
            .unwrap();
    let found = honest.evaluate(&[opening(2), opening(0)]);
    assert_eq!([&found[0].moves, &found[1].moves], [&[(BET, 1.0)], &[(PASS, 1.0)]]);
    assert!(found.iter().all(|evaluation| evaluation.value.is_none()));
}
