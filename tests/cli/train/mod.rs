//! `parlor train`, `sweep`, `config` and `exploit`.

mod bad_input;
mod bots;
mod classic;
mod damaged;
mod exploit;
mod learning;
mod options;
#[cfg(unix)]
mod remake;
mod resume;
mod spreadsheets;
mod stored;
mod sweep;
mod verdict;

use std::collections::HashMap;

use crate::support::Sandbox;

/// Settings that make any learner's iteration take a few milliseconds.
const TINY: &str = "\
samples = 200
[network]
hidden = [16]
[optimizer]
batch = 256
[advantage]
buffer = 500
steps = 2
[deep_cfr]
buffer = 500
steps = 2
traversal_nodes = 30
[policy_gradient]
critic_hidden = [8]
[evaluation]
opponents = ['random']
every = 4
games = 12
closing_games = 24
";

/// A sandbox that holds `tiny.toml`: `head`, the tiny settings, and then `tail`.
fn with_tiny(head: &str, tail: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.toml", format!("{head}\n{TINY}{tail}"));
    sandbox
}

fn model(sandbox: &Sandbox, run: &str) -> Vec<u8> {
    std::fs::read(sandbox.path(&format!("{run}/model.safetensors"))).unwrap()
}

/// Runs a command that must succeed, and returns its notes and warnings.
fn stderr(sandbox: &Sandbox, line: &str) -> String {
    let output = sandbox.run(line);
    let messages = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{line}: {messages}");
    messages
}

fn rows(sandbox: &Sandbox, file: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(sandbox.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// `training.csv` without its timings.
fn log(sandbox: &Sandbox, run: &str) -> Vec<Vec<String>> {
    let without_seconds = |line: &str| {
        let mut cells: Vec<_> = line.split(',').map(str::to_owned).collect();
        cells.remove(1);
        cells
    };
    sandbox.read(&format!("{run}/training.csv")).lines().map(without_seconds).collect()
}

#[test]
fn a_run_leaves_a_model_tables_and_plots_and_is_silent_off_a_terminal() {
    let sandbox = with_tiny("", "");
    let output = sandbox.run("train coyote --config tiny.toml --iterations 5");
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let run = "runs/train-coyote-1";
    let log = log(&sandbox, run);
    assert_eq!(log.len(), 6);
    assert_eq!(
        log[0].join(","),
        "iteration,games,samples,advantage_loss,strategy_loss,bid_gap_squared,overbid_ratio,bid_spread,entropy,kl,mean_bid,mean_true_total,win_rate_random"
    );
    assert!(sandbox.read(&format!("{run}/standings.csv")).starts_with("agent,games,wins,draws,"));
    assert!(sandbox.read(&format!("{run}/report.html")).contains("<svg"));
    assert_eq!(sandbox.path(&format!("{run}/plots")).read_dir().unwrap().count(), 9);
    assert!(
        sandbox.read(&format!("{run}/plots/means.svg")).contains("Mean bid and mean true total")
    );
    for players in [2, 10] {
        sandbox.ok(&format!(
            "tournament coyote:players={players} model:{run}/model.safetensors random --games 10"
        ));
    }
}

#[test]
fn the_saved_config_repeats_the_run() {
    let sandbox = with_tiny("", "");
    sandbox.ok("train coyote:players=3 --config tiny.toml --iterations 3 --seed 5 --out a");
    sandbox.ok("train coyote --config a/config.toml --out b");
    sandbox.ok("train coyote --config a/config.toml --seed 6 --out c");
    assert!(model(&sandbox, "a") == model(&sandbox, "b"));
    assert!(model(&sandbox, "a") != model(&sandbox, "c"));
}

#[test]
fn every_preset_prints_a_config_that_trains() {
    let sandbox = Sandbox::new();
    let small = "coyote:players=2,lives=1,max_bid=4,deck=1+2+3";
    for (index, (game, preset)) in [
        ("coyote:lives=1", "default"),
        ("coyote:lives=1", "quick"),
        ("coyote:lives=1", "classic"),
        ("coyote:lives=1", "champion"),
        ("dominoes", "dominoes"),
        ("werewolf", "werewolf"),
        (small, "small-advantage"),
        ("kuhn", "small-deep-cfr"),
        ("leduc", "small-policy-gradient"),
    ]
    .into_iter()
    .enumerate()
    {
        let mut config: toml::Table =
            sandbox.ok(&format!("config {game} --preset {preset}")).parse().unwrap();
        config["samples"] = 50.into();
        config["evaluation"]["games"] = 2.into();
        config["evaluation"]["closing_games"] = 2.into();
        sandbox.write("mine.toml", config.to_string());
        let summary =
            sandbox.json(&format!("train {game} --config mine.toml --iterations 1 --out {index}"));
        assert_eq!(summary["iterations"], 1, "{preset}");
    }
}

#[test]
fn a_config_saved_on_windows_works() {
    let sandbox = with_tiny("", "");
    sandbox.write("windows.toml", format!("\u{feff}{}", TINY.replace('\n', "\r\n")));
    sandbox.ok("train kuhn --config tiny.toml --iterations 2 --out a");
    sandbox.ok("train kuhn --config windows.toml --iterations 2 --out b");
    assert_eq!(sandbox.read("a/config.toml"), sandbox.read("b/config.toml"));
}

#[test]
fn a_diverging_loss_stops_the_run_and_keeps_a_sound_model() {
    let sandbox = with_tiny("checkpoint_seconds = 0", "");
    sandbox.write(
        "wild.toml",
        sandbox.read("tiny.toml").replace("batch = 256", "learning_rate = 1e8"),
    );
    let output = sandbox.run("train coyote --config wild.toml --iterations 50 --out a");
    assert_eq!(output.status.code(), Some(1));
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("diverged"), "{message}");
    let advice = message.split('`').nth(1).unwrap();
    sandbox.ok(advice.strip_prefix("parlor ").unwrap());
    assert!(sandbox.path("a/checkpoint.safetensors").exists());
    sandbox.ok("tournament coyote model:a/model.safetensors random --games 6");
}

#[test]
fn the_ndarray_backend_trains_if_it_is_built_in() {
    let sandbox = with_tiny("", "");
    let line = "train coyote --config tiny.toml --iterations 2 --backend ndarray";
    if cfg!(feature = "ndarray") {
        assert_eq!(sandbox.json(line)["iterations"], 2);
    } else {
        sandbox.refused(line, "--features ndarray");
    }
}
