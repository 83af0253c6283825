//! Files from every released format version still open.

use crate::support::{Sandbox, repository};

pub(super) fn with_run(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("run")).unwrap();
    for file in repository(&format!("tests/fixtures/training/{version}")).read_dir().unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), sandbox.path("run").join(file.file_name())).unwrap();
    }
    sandbox
}

#[test]
fn version_1_checkpoints_resume() {
    for learner in ["advantage", "deep-cfr", "policy-gradient"] {
        let sandbox = with_run(&format!("v1-{learner}"));
        let before = sandbox.read("run/training.csv");
        assert_eq!(sandbox.json("train coyote --resume --out run --iterations 3")["iterations"], 3);
        let after = sandbox.read("run/training.csv");
        assert!(after.starts_with(&before) && after.lines().count() == 4, "{after}");
    }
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
