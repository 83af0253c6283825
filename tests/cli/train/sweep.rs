//! `parlor sweep`.

use std::collections::HashMap;
use std::fs;

use super::{model, stderr, with_tiny};
use crate::support::Sandbox;

const GRID: &str = "sweep leduc --config tiny.toml --iterations 3 \
                    --vary network.hidden=[4],[8,8] --vary learner=advantage,policy-gradient";
const FILES: [&str; 4] = ["runs.csv", "summary.csv", "differences.csv", "report.html"];

fn rows(sandbox: &Sandbox, file: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(sandbox.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn a_sweep_is_its_single_runs_and_its_intervals_are_over_their_closing_gauntlets() {
    let sandbox = with_tiny("", "");
    sandbox.ok(&format!("{GRID} --seeds 3 --seed 7 --set evaluation.closing_games=400 --out s"));
    let header = "network.hidden,learner,opponent,seeds,win_rate,win_rate_low,win_rate_high,";
    assert!(sandbox.read("s/summary.csv").starts_with(header));
    let (summary, runs) = (rows(&sandbox, "s/summary.csv"), rows(&sandbox, "s/runs.csv"));
    assert_eq!((summary.len(), runs.len()), (4, 12));
    assert_eq!([&summary[2]["network.hidden"], &summary[2]["learner"]], ["[8,8]", "advantage"]);

    let rates = [7, 8, 9].map(|seed| {
        let single = sandbox.json(&format!(
            "train leduc --config tiny.toml --iterations 3 --seed {seed} --out {seed} --set \
             learner=advantage --set network.hidden=[8,8] --set evaluation.closing_games=400"
        ));
        let (rate, run) = (single["gauntlet"][0]["win_rate"].as_f64().unwrap(), &runs[seed - 1]);
        assert!(
            model(&sandbox, &seed.to_string()) == model(&sandbox, &format!("s/{}", run["folder"]))
        );
        assert_eq!(number(run, "win_rate_random"), rate);
        rate
    });
    let mean = rates.iter().sum::<f64>() / 3.0;
    let error = (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / 6.0).sqrt();
    assert!(error > 0.0 && (number(&summary[2], "win_rate") - mean).abs() < 1e-9);
    assert!((number(&summary[2], "win_rate_high") - mean - 4.3027 * error).abs() < 1e-6);
    let plot = sandbox.read("s/plots/exploitability.svg");
    assert_eq!(plot.matches("network.hidden=").count(), 4);
}

#[test]
fn a_stopped_sweep_given_more_seeds_trains_only_what_it_lacks() {
    let sandbox = with_tiny("", "");
    sandbox.ok(&format!("{GRID} --seeds 2 --out whole --threads 1"));
    sandbox.ok(&format!("{GRID} --seeds 1 --out s"));
    fs::remove_file(sandbox.path("s/variant-2-seed-0/summary.json")).unwrap();
    fs::remove_dir_all(sandbox.path("s/variant-4-seed-0")).unwrap();
    sandbox.refused(&format!("{GRID} --out s"), "not empty");
    assert_eq!(
        stderr(&sandbox, "sweep leduc --resume --seeds 2 --out s").matches("Run ").count(),
        6
    );
    assert_eq!(stderr(&sandbox, &format!("{GRID} --resume --out s")), "");
    for file in FILES {
        assert!(
            sandbox.read(&format!("s/{file}")) == sandbox.read(&format!("whole/{file}")),
            "{file}"
        );
    }
    for (flags, cause) in [
        ("--seeds 1", "has 2 seeds"),
        ("--vary samples=10,20", "leave out --vary"),
        ("--set samples=10", "200 as its 'samples', not 10"),
        ("--iterations 4", "length of 3 iterations"),
    ] {
        sandbox.refused(&format!("sweep leduc --resume --out s {flags}"), cause);
    }
    sandbox.ok("train leduc --resume --out s/variant-1-seed-0 --iterations 4");
    sandbox.refused("sweep leduc --resume --out s", "variant-1-seed-0");
}

#[test]
fn a_useful_rate_beats_none_and_an_idle_setting_changes_nothing() {
    let sandbox = with_tiny("", "");
    let line = "sweep kuhn --config tiny.toml --iterations 30 --seeds 4";
    let text = sandbox.ok(&format!("{line} --vary optimizer.learning_rate=0,0.02"));
    let finding = "Real: optimizer.learning_rate=0.02 beats optimizer.learning_rate=0 by";
    assert!(text.contains(finding), "{text}");
    let text = sandbox.ok(&format!("{line} --vary checkpoint_seconds=100,200"));
    assert!(text.contains("No difference") && !text.contains("Real"), "{text}");
}

#[test]
fn presets_configs_and_games_can_be_varied() {
    let sandbox = with_tiny("", "");
    sandbox.ok(
        "sweep leduc --vary config=tiny.toml --vary game=kuhn --iterations 1 --seeds 1 --out s \
         --vary preset=small-deep-cfr,small-advantage",
    );
    for (variant, learner) in [(1, "deep-cfr"), (2, "advantage")] {
        let config = sandbox.read(&format!("s/variant-{variant}-seed-0/config.toml"));
        let config: toml::Table = config.parse().unwrap();
        assert_eq!(
            [&config["game"], &config["learner"]].map(|x| x.as_str()),
            ["kuhn", learner].map(Some)
        );
        assert_eq!(config["samples"].as_integer(), Some(200));
    }
}

#[test]
fn a_run_that_diverges_is_reported_and_the_others_go_on() {
    let sandbox = with_tiny("", "");
    let output = sandbox.run(
        "sweep coyote --config tiny.toml --iterations 20 --seeds 1 --out s \
         --vary optimizer.learning_rate=1e8,0.001",
    );
    assert_eq!(output.status.code(), Some(1));
    assert!(sandbox.read("s/report.html").contains("diverged"));
    let summary = rows(&sandbox, "s/summary.csv");
    assert_eq!(
        [&summary[0]["seeds"], &summary[0]["win_rate"], &summary[1]["seeds"]],
        ["0", "", "1"]
    );
}

#[test]
fn a_wrong_grid_is_refused_before_any_training() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--vary sample=1,2", "did you mean 'samples'?"),
        ("--vary samples=100,0", "out of range"),
        ("--vary evaluation.opponents=random,solvr", "did you mean 'solver'?"),
        ("--vary samples=5,5", "twice"),
        ("--vary samples=5 --vary samples=6", "twice"),
        ("--vary samples=,", "list of values"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary iterations=1,2 --minutes 1", "keep one"),
        ("--seeds 0", "out of range"),
        ("--resume", "no sweep"),
    ] {
        sandbox.refused(&format!("sweep kuhn {flags}"), cause);
    }
    assert!(!sandbox.path("runs").exists());
}
