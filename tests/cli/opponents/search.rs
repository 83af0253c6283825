//! `parlor exploit --method search`.

use crate::support::Sandbox;

#[test]
fn the_search_never_claims_more_than_the_best_response() {
    for target in ["kuhn honest", "kuhn solver", "leduc honest", "leduc random"] {
        let sandbox = Sandbox::new();
        let exact = sandbox.json(&format!("exploit {target}"));
        let by_seat = |key: &str| [0, 1].map(|seat| exact[key][seat].as_f64().unwrap());
        let best = by_seat("best_responses").iter().sum::<f64>() / 2.0;
        let found = sandbox.json(&format!("exploit {target} --method search --games 4000"));
        let bound = |key: &str| found["exploiter"][key].as_f64().unwrap();
        assert!(bound("mean_payoff_low") <= best, "{target}: {found}");
        assert!(bound("mean_payoff_high") >= 0.6 * best, "{target}: {found}");
    }
}

#[test]
fn a_large_game_is_searched_unless_a_training_budget_is_named() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("exploit coyote:players=4,lives=2 learned --games 120 --out run");
    assert_eq!(summary["method"], "search");
    assert!(summary["exploiter"]["win_rate_low"].as_f64().unwrap() > 0.25, "{summary}");
    assert!(sandbox.ok("replay run 1").contains("exploiter"));
    sandbox.refused("exploit coyote learned --method search --minutes 1", "--games");
    sandbox.refused("exploit coyote learned --method serch", "did you mean 'search'?");
    sandbox.refused("exploit rps random --method search", "no search");
}

#[test]
fn a_bot_is_scouted_first() {
    let bot = format!("'exec:{} bot kuhn raiser'", env!("CARGO_BIN_EXE_parlor"));
    let summary = Sandbox::new().json(&format!("exploit kuhn {bot} --games 2000"));
    assert_eq!(summary["scouted"]["held_out"]["accuracy"], 1.0);
    assert!(summary["exploiter"]["mean_payoff"].as_f64().unwrap() > 0.25, "{summary}");
}
