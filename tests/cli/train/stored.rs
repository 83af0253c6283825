//! Files from every released format version still open.

use std::path::Path;

use super::stderr;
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
