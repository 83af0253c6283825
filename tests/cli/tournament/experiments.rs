//! Which agent is best: braces, gauntlets, anchors and openings.

use std::collections::HashSet;

use super::{BOT, order, rows};
use crate::support::Sandbox;

#[test]
fn braces_make_an_agent_of_each_value() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", BOT);
    let labels = |agents: &str| {
        let summary = sandbox.json(&format!("tournament alchemize:size=4 {agents} --games 2"));
        let mut labels: Vec<String> = order(&summary).into_iter().map(str::to_owned).collect();
        labels.sort();
        labels
    };
    assert_eq!(labels("minimax:depth={1,2}"), ["minimax:depth=1", "minimax:depth=2"]);
    assert_eq!(labels("m=minimax:depth={1..2}"), ["m-1", "m-2"]);
    assert_eq!(labels("{a,b}=minimax:depth={1,2} {c,d}=random"), ["a", "b", "{c,d}"]);
    let bot = "'b=exec:python3 bot.py 0 -1 {x,y}' random";
    assert_eq!(labels(bot), ["b", "random"]);
    assert_eq!(labels(&format!("{bot} --expand")), ["b-x", "b-y", "random"]);
}

#[test]
fn a_gauntlet_ranks_by_results_against_the_first_agent() {
    let agents = "first=honest solver random random random random";
    let summary =
        Sandbox::new().json(&format!("tournament leduc {agents} --format gauntlet --games 3000"));
    assert_eq!(order(&summary)[..2], ["solver", "first"]);
    // By its mean over weak opponents, `first` would have led.
    let payoff = |rank: usize| summary["standings"][rank]["mean_payoff"].as_f64().unwrap();
    assert!(payoff(1) > payoff(0) && payoff(0) > 0.0);
}

#[test]
fn a_gauntlet_s_tables_share_their_deals_which_then_count_once() {
    let sandbox = Sandbox::new();
    let width = |opponents: &str, flags: &str| {
        let line = format!("tournament kuhn first=honest {opponents} --format gauntlet {flags}");
        let summary = sandbox.json(&line);
        let rank = order(&summary).iter().position(|&agent| agent == "first").unwrap();
        let first = &summary["standings"][rank];
        first["mean_payoff_high"].as_f64().unwrap() - first["mean_payoff_low"].as_f64().unwrap()
    };
    let (one, four) = (width("random", ""), "random random random random");
    let ratios = [width(four, "--out same"), width(four, "--separate-deals")].map(|x| x / one);
    assert!((0.8..1.3).contains(&ratios[0]) && (0.45..0.55).contains(&ratios[1]), "{ratios:?}");
    let games = rows(&sandbox, "same/games.csv");
    assert!((0..1000).all(|game| games[game]["moves"] == games[game + 3000]["moves"]));
}

#[test]
fn an_anchor_fixes_one_rating_and_keeps_the_gaps() {
    let sandbox = Sandbox::new();
    let ratings = |flags: &str| {
        sandbox.ok(&format!("tournament kuhn raiser a=random --games 200 --out run {flags}"));
        let standings = rows(&sandbox, "run/standings.csv");
        let keys = ["elo", "elo_low", "elo_high"];
        [0, 1].map(|rank| keys.map(|key| standings[rank][key].parse::<f64>().unwrap()))
    };
    let ([free, _], [own, anchor]) = (ratings(""), ratings("--resume --anchor a=1500"));
    assert_eq!(anchor, [1500.0; 3]);
    // With two agents and a mean of 0, the gap is twice a rating.
    assert!((0..3).all(|end| (own[end] - 1500.0 - 2.0 * free[end]).abs() < 0.01), "{own:?}");
}

#[test]
fn repeated_games_are_counted_and_openings_vary_them() {
    let sandbox = Sandbox::new();
    let line = "tournament rps bluffer bluffer:blend=0 --games 100";
    assert!(sandbox.ok(line).contains("played only 2 in 100"));
    assert!(!sandbox.ok("tournament kuhn honest raiser").contains("Few distinct"));

    let summary = sandbox.json(&format!("{line} --opening-moves 8 --out run"));
    let games = rows(&sandbox, "run/games.csv");
    let distinct = games.iter().map(|game| &game["moves"]).collect::<HashSet<_>>().len();
    assert!(distinct > 90 && summary["distinct_games"] == distinct);
    assert!(games.chunks(2).all(|block| block[0]["moves"][..8] == block[1]["moves"][..8]));
    assert!(!summary["remarks"].to_string().contains("Few distinct"));
}
