//! Each learner learns.

use crate::support::Sandbox;

fn exploitability_on_kuhn(preset: &str, settings: &str) -> f64 {
    let sandbox = Sandbox::new();
    sandbox.write("kuhn.toml", format!("network.hidden = [32]\noptimizer.batch = 512\n{settings}"));
    sandbox.ok(&format!("train kuhn --preset {preset} --config kuhn.toml --out run"));
    sandbox.json("exploit kuhn model:run/model.safetensors")["exploitability"].as_f64().unwrap()
}

#[test]
fn deep_cfr_nears_the_equilibrium_of_kuhn() {
    let settings =
        "iterations = 600\nsamples = 2048\ndeep_cfr.steps = 8\noptimizer.averaging = 0.2";
    let exploitability = exploitability_on_kuhn("small-deep-cfr", settings);
    assert!(exploitability <= 0.02, "{exploitability}");
}

#[test]
fn mirror_descent_nears_the_equilibrium_of_kuhn() {
    let settings = "iterations = 1000\nsamples = 1024\npolicy_gradient.critic_hidden = [32]";
    let exploitability = exploitability_on_kuhn("small-policy-gradient", settings);
    assert!(exploitability <= 0.02, "{exploitability}");
}

#[test]
fn mirror_descent_nears_it_from_the_critics_ratings_alone() {
    let settings = "iterations = 1000\nsamples = 1024\n\
                    [policy_gradient]\ncritic_hidden = [32]\nratings = 1\nbelief = 1";
    let exploitability = exploitability_on_kuhn("small-policy-gradient", settings);
    assert!(exploitability <= 0.02, "{exploitability}");
}

#[test]
fn the_advantage_learner_beats_par_in_coyote() {
    let summary = Sandbox::new().json("train coyote --preset quick --iterations 30");
    assert_eq!(summary["gauntlet"][0]["opponent"], "sampler");
    assert!(summary["gauntlet"][0]["win_rate_low"].as_f64().unwrap() > 0.25, "{summary}");
}

#[test]
fn bootstrapping_takes_deep_cfr_past_its_stall_on_leduc() {
    let line = "train leduc --preset small-deep-cfr --iterations 120 --set evaluation.opponents=[]";
    let exploitability = Sandbox::new().json(line)["exploitability"].as_f64().unwrap();
    assert!(exploitability < 0.25, "{exploitability}");
}

#[test]
fn the_search_learner_learns_alchemize_from_nothing() {
    let sandbox = Sandbox::new();
    let settings = "tables = []\nsamples = 1024\nsearch.nodes = 1\noptimizer.batch = 256\n\
                    evaluation = { opponents = ['hard'], games = 2, closing_games = 60 }";
    sandbox.write("short.toml", settings);
    let summary = sandbox.json("train alchemize --config short.toml --iterations 30");
    assert!(summary["gauntlet"][0]["score_low"].as_f64().unwrap() > 0.5, "{summary}");
}

#[test]
fn every_learner_trains_the_repeated_game_and_the_board_game() {
    let sandbox = Sandbox::new();
    let settings = "iterations = 2\nsamples = 64\ntables = []\nevaluation.opponents = []";
    sandbox.write("tiny.toml", settings);
    for game in ["rps", "alchemize:size=4"] {
        for learner in ["advantage", "deep-cfr", "policy-gradient"] {
            let line = format!("train {game} --config tiny.toml --set learner={learner}");
            assert!(sandbox.json(&line)["samples"].as_u64().unwrap() >= 128, "{line}");
        }
    }
}

#[test]
fn what_cannot_be_learned_or_held_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refused("train kuhn --set learner=search", "which kuhn is not");
    sandbox
        .refused("train alchemize --set league.share=1 --set league.opponents=easy", "only itself");
    sandbox.refused("train alchemize --set search.buffer=10000000", "search.buffer");
    let layers = ["2048"; 8].join(",");
    let line = format!("train kuhn --set network.hidden=[{layers}] --set optimizer.batch=16384");
    sandbox.refused(&line, "the networks would take");
}
