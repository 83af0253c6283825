//! The classic recipe: its helper, and the terms of its reward.

use super::{model, with_tiny};
use crate::support::{Sandbox, repository};

const CLASSIC: &str = "train coyote --preset classic --config tiny.toml --iterations 2";

/// The raises that the agent `a` made in the two-seat games of `run`.
fn raises(sandbox: &Sandbox, run: &str) -> Vec<u32> {
    let mut raises = Vec::new();
    for number in 1..=4 {
        let mut last = 0;
        for line in sandbox.ok(&format!("replay {run} {number}")).lines() {
            let Some((who, bid)) = line.strip_suffix('.').and_then(|it| it.split_once(" bids "))
            else {
                last = 0;
                continue;
            };
            let bid: u32 = bid.parse().unwrap();
            raises.extend((who == "a").then_some(bid - last));
            last = bid;
        }
    }
    raises
}

#[test]
fn a_model_keeps_its_helper_and_is_shown_beside_it() {
    let sandbox = with_tiny("", "");
    let judged = "--set evaluation.opponents=sampler --set evaluation.closing_games=600";
    let summary = sandbox.json(&format!("{CLASSIC} {judged} --out run"));
    let figure = |key: &str| summary["gauntlet"][0][key].as_f64().unwrap();
    // A network that has hardly trained plays much as the helper does: 38.7% by the cross-check.
    assert!((figure("helper") - 0.387).abs() < 0.07 && (figure("win_rate") - 0.387).abs() < 0.07);
    assert!((figure("gain") - (figure("score") - figure("helper"))).abs() < 1e-6);
    assert!(figure("gain_low") < 0.0 && 0.0 < figure("gain_high"));
    assert!(sandbox.read("run/report.html").contains("What learning adds"));

    let text = sandbox.ok(&format!("{CLASSIC} --set helper.window=2 --out narrow"));
    assert!(text.contains("helper alone") && text.contains("learning adds"), "{text}");
    sandbox.ok("train coyote --config tiny.toml --init model:narrow/model.safetensors --iterations 1 --out heir");
    for run in ["narrow", "heir"] {
        let agent = format!("a=model:{run}/model.safetensors");
        sandbox.ok(&format!(
            "tournament coyote:players=2,deck=20+20+20 {agent} b=margin --games 4 --out {run}-games"
        ));
        assert_eq!(raises(&sandbox, &format!("{run}-games")).into_iter().max(), Some(2));
    }
    sandbox.refused("train coyote --resume --out narrow --set helper.window=3", "helper.window");
    sandbox.refused(
        "tournament coyote champion:scouted=narrow/model.safetensors margin",
        "plays with a helper",
    );
}

#[test]
fn every_learner_trains_among_the_helpers_moves_alone() {
    let sandbox = with_tiny("", "");
    for learner in ["advantage", "deep-cfr", "policy-gradient"] {
        // A window of 1 leaves no choice, so the policy has no entropy.
        let settings = format!("--set learner={learner} --set helper.window=1 --iterations 1");
        sandbox.ok(&format!("train coyote --config tiny.toml {settings} --out {learner}"));
        let mut log =
            csv::Reader::from_path(sandbox.path(&format!("{learner}/training.csv"))).unwrap();
        let column = log.headers().unwrap().iter().position(|name| name == "entropy").unwrap();
        assert_eq!(log.records().next().unwrap().unwrap()[column].parse(), Ok(0.0), "{learner}");
    }
}

#[test]
fn a_stored_model_plays_with_its_helper() {
    let sandbox = Sandbox::new();
    let stored = repository("tests/fixtures/model/coyote-v3.safetensors");
    std::fs::copy(stored, sandbox.path("stored")).unwrap();
    sandbox.ok(
        "tournament coyote:players=2,deck=20+20+20 a=model:stored b=margin --games 4 --out run",
    );
    assert_eq!(raises(&sandbox, "run").into_iter().max(), Some(3));
}

#[test]
fn a_classic_run_from_before_the_helper_resumes_without_it() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("run")).unwrap();
    for file in std::fs::read_dir(repository("tests/fixtures/training/v2-classic")).unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), sandbox.path("run").join(file.file_name())).unwrap();
    }
    let small = "--set network.hidden=1 --set advantage.buffer=2 --set samples=16";
    let resume = format!("train coyote --preset classic {small} --resume --out run --iterations 2");
    sandbox.refused(&format!("{resume} --set reward.terms.lost=-5"), "reward.terms.lost");
    let summary = sandbox.json(&resume);
    assert_eq!(summary["iterations"], 2);
    assert!(summary["gauntlet"][0].get("helper").is_none());
}

#[test]
fn each_term_of_the_reward_changes_what_is_learned() {
    let sandbox = with_tiny("", "");
    let train = |run: &str, terms: &str| {
        sandbox.ok(&format!("{CLASSIC} {terms} --set evaluation.opponents=[] --out {run}"));
        model(&sandbox, run)
    };
    let usual = train("usual", "");
    assert!(train("same", "--set reward.terms.lost=-10 --set reward.terms.far=1.2") == usual);
    for term in ["lost", "survived", "safe_bid", "overbid", "far_overbid", "far"] {
        assert!(train(term, &format!("--set reward.terms.{term}=5")) != usual, "{term}");
    }
    let config: toml::Table = sandbox.ok("config coyote").parse().unwrap();
    let terms = &config["reward"]["terms"];
    assert_eq!(
        [&terms["far"], &terms["lost"]].map(toml::Value::as_float),
        [Some(1.2), Some(-10.0)]
    );
    let varied = "--vary reward.terms.lost=-10,-1 --vary helper.patience=4,9 --seeds 1 --out sweep";
    sandbox.ok(&format!("{} {varied}", CLASSIC.replace("train", "sweep")));
    sandbox.ok("sweep coyote --resume --out sweep");
}

#[test]
fn what_a_game_does_not_have_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("coyote --set reward.terms.lots=1", "lost, survived, safe_bid, overbid, far_overbid, far"),
        ("coyote --set reward.terms.lost=nan", "reward.terms.lost"),
        ("coyote --set reward.terms.lost=1e9", "out of range"),
        ("coyote --set helper.patiense=4", "did you mean 'patience'?"),
        ("coyote --set helper.window=0", "from 1 to 255"),
        ("coyote --set helper=3", "true, false"),
        ("kuhn --set reward.terms.lost=1", "kuhn has no shaped reward"),
        ("kuhn --set helper=true", "kuhn has none"),
    ] {
        sandbox.refused(&format!("train {line}"), cause);
    }
}
