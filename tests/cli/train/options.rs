//! `--set`, `--init`, and the points of a short run's curve.

use super::{log, model, with_tiny};

#[test]
fn set_does_what_a_config_does_and_overrides_it() {
    let sandbox = with_tiny("learner = 'advantage'", "");
    let edited = (sandbox.read("tiny.toml").replace("[16]", "[8]"))
        .replace("'advantage'", "'deep-cfr'\ndecisiveness = 0.5")
        .replace("['random']", "['random', 'raiser']");
    sandbox.write("edited.toml", edited);
    sandbox.ok("train leduc --config edited.toml --iterations 2 --out a");
    sandbox.ok("train leduc --config tiny.toml --set iterations=2 --set network.hidden=8 --out b \
         --set learner=deep-cfr --set decisiveness=.5 --set evaluation.opponents=[random,raiser]");
    assert_eq!(sandbox.read("a/config.toml"), sandbox.read("b/config.toml"));
    assert!(model(&sandbox, "a") == model(&sandbox, "b"));
    for (set, cause) in [
        ("reward.shapng=0", "did you mean 'shaping'?"),
        ("reward.shaping=2", "out of range"),
        ("reward.shaping=nan", "no value for a setting"),
        ("reward.shaping", "is not KEY=VALUE"),
        ("network.hidden=2049", "from 1 to 2048"),
        ("samples=many", "whole number"),
    ] {
        sandbox.refused(&format!("train kuhn --config tiny.toml --set {set}"), cause);
    }
}

#[test]
fn init_starts_from_an_agents_network_and_takes_its_shape() {
    let sandbox = with_tiny("", "");
    sandbox.ok(
        "train leduc --config tiny.toml --iterations 20 --set optimizer.learning_rate=0.02 --out a",
    );
    let still = "--iterations 1 --set optimizer.learning_rate=0 --set samples=50 \
                 --set evaluation.opponents=[]";
    let exploitability = |line: &str| sandbox.json(line)["exploitability"].as_f64().unwrap();
    let trained = exploitability("exploit leduc model:a/model.safetensors");
    let copied =
        exploitability(&format!("train leduc --init model:a/model.safetensors {still} --out b"));
    let fresh = exploitability(&format!("train leduc {still}"));
    assert!(
        (copied - trained).abs() < 1e-4 && fresh > trained + 0.01,
        "{copied} {trained} {fresh}"
    );

    // The saved config repeats the run, and a resume no longer needs the first model.
    sandbox.ok("train leduc --config b/config.toml --out c");
    assert!(model(&sandbox, "b") == model(&sandbox, "c"));
    std::fs::remove_dir_all(sandbox.path("a")).unwrap();
    sandbox.ok("train leduc --resume --out b --iterations 2");
    sandbox.ok(&format!("train leduc --resume --out c --preset small-policy-gradient {still}"));

    sandbox.ok(&format!("train coyote --init learned {still} --out d"));
    assert!(sandbox.read("d/config.toml").contains("encoding = \"reader\""));
    for (line, cause) in [
        ("coyote --init margin", "'margin' is not a network"),
        ("coyote --init model:b/model.safetensors", "plays leduc, not coyote"),
        ("leduc --init model:b/model.safetensors --set network.hidden=9", "network.hidden = [16]"),
    ] {
        sandbox.refused(&format!("train {line}"), cause);
    }
}

#[test]
fn a_short_run_is_measured_ten_times_and_a_long_one_as_its_config_says() {
    let sandbox = with_tiny("", "");
    let measured = |every: u64| -> Vec<u64> {
        let line = format!("--iterations 30 --set evaluation.every={every} --out {every}");
        sandbox.ok(&format!("train kuhn --config tiny.toml {line}"));
        let log = log(&sandbox, &every.to_string());
        let column = log[0].iter().position(|name| name == "win_rate_random").unwrap();
        let rows = log[1..].iter().filter(|row| !row[column].is_empty());
        rows.map(|row| row[0].parse().unwrap()).collect()
    };
    assert_eq!(measured(25), [1, 3, 6, 9, 12, 15, 18, 21, 24, 25, 27, 30]);
    assert_eq!(measured(2)[..4], [1, 2, 4, 6]);
}
