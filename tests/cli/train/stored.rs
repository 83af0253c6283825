//! Files from every released format version still open.

use std::path::Path;

use super::{number, rows, stderr};
use crate::support::{Sandbox, repository};

pub(super) fn with_run(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&repository(&format!("tests/fixtures/training/{version}")), &sandbox.path("run"));
    sandbox
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            std::fs::copy(from, to).unwrap();
        }
    }
}

#[test]
fn version_1_checkpoints_resume() {
    for learner in ["advantage", "deep-cfr", "policy-gradient"] {
        let sandbox = with_run(&format!("v1-{learner}"));
        let before = sandbox.read("run/training.csv");
        let notes = stderr(&sandbox, "train coyote --resume --out run --iterations 3");
        assert!(notes.contains("earlier release") && !notes.contains("warning"), "{notes}");
        let after = sandbox.read("run/training.csv");
        assert!(after.starts_with(&before) && after.lines().count() == 4, "{after}");
    }
}

#[test]
fn a_version_1_sweep_and_its_version_2_checkpoints_resume() {
    let sandbox = with_run("v1-sweep");
    let stored = sandbox.read("run/variant-1-seed-0/summary.json");
    assert_eq!(sandbox.json("sweep kuhn --resume --out run --seeds 2")["summary"][0]["seeds"], 2);
    assert_eq!(sandbox.read("run/variant-1-seed-0/summary.json"), stored);
    let longer = sandbox.json("train kuhn --resume --out run/variant-1-seed-0 --iterations 3");
    assert_eq!(longer["iterations"], 3);
}

#[test]
fn version_1_models_play() {
    for learner in ["advantage", "deep-cfr", "policy-gradient"] {
        let sandbox = with_run(&format!("v1-{learner}"));
        let summary =
            sandbox.json("tournament coyote model:run/model.safetensors margin --games 6");
        assert!(summary["standings"].as_array().unwrap().iter().all(|row| row["forfeits"] == 0));
    }
}

#[test]
fn a_version_1_sweep_over_games_is_compared_by_its_leads() {
    let sandbox = with_run("v1-sweep-games");
    sandbox.ok("sweep coyote --resume --out run");
    let summary = rows(&sandbox, "run/summary.csv");
    assert_eq!(summary.len(), 2);
    for (row, par) in summary.iter().zip([1.0 / 2.0, 1.0 / 3.0]) {
        assert!((number(row, "win_rate") - number(row, "lead") - par).abs() < 1e-8, "{row:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_version_2_checkpoint_with_a_bot_keeps_its_seed_and_gets_plain_labels() {
    let sandbox = with_run("v2-bot");
    super::bots::write_bot(&sandbox, ":");
    let before = sandbox.read("run/training.csv");
    let line = "train kuhn --resume --out run --iterations 3";
    sandbox.refused(line, "add --trust");
    assert_eq!(sandbox.json(&format!("{line} --trust"))["seed"], 0);
    let after = sandbox.read("run/training.csv");
    assert!(after.contains("win_rate_bot.sh,win_rate_a,win_rate_a#2") && !after.contains("secret"));
    assert!(after.contains(before.split_once('\n').unwrap().1) && !after.contains(",,"), "{after}");
}

#[test]
fn a_version_2_sweep_and_its_version_3_checkpoint_resume() {
    let sandbox = with_run("v2-sweep");
    assert_eq!(sandbox.json("sweep kuhn --resume --out run --seeds 2")["summary"][0]["seeds"], 2);
    let longer = sandbox.json("train kuhn --resume --out run/variant-1-seed-0 --iterations 3");
    assert_eq!(longer["iterations"], 3);
}
