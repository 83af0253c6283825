//! Each learner learns.

use crate::support::Sandbox;

fn exploitability_on_kuhn(preset: &str, iterations: u32) -> f64 {
    let sandbox = Sandbox::new();
    sandbox.write("kuhn.toml", "samples = 1024\nnetwork.hidden = [32]\npolicy_gradient.critic_hidden = [32]\noptimizer.batch = 512");
    let line = format!(
        "train kuhn --preset {preset} --config kuhn.toml --iterations {iterations} --out run"
    );
    sandbox.ok(&line);
    sandbox.json("exploit kuhn model:run/model.safetensors")["exploitability"].as_f64().unwrap()
}

#[test]
fn deep_cfr_nears_the_equilibrium_of_kuhn() {
    let exploitability = exploitability_on_kuhn("small-deep-cfr", 400);
    assert!(exploitability <= 0.02, "{exploitability}");
}

#[test]
fn mirror_descent_nears_the_equilibrium_of_kuhn() {
    let exploitability = exploitability_on_kuhn("small-policy-gradient", 1000);
    assert!(exploitability <= 0.02, "{exploitability}");
}

#[test]
fn the_advantage_learner_beats_par_in_coyote() {
    let summary = Sandbox::new().json("train coyote --preset quick --iterations 12");
    assert_eq!(summary["gauntlet"][0]["opponent"], "sampler");
    assert!(summary["gauntlet"][0]["win_rate_low"].as_f64().unwrap() > 0.25, "{summary}");
}
