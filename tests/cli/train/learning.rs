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
