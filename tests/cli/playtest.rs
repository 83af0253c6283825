//! `parlor playtest`: its folder, and its refusals.

use crate::support::{Sandbox, repository};

const SMALL: &str = "playtest rps:announcer=none --vary target=1,2 --simulations 8 --seed 3";

#[test]
fn a_resumed_run_on_other_threads_equals_a_whole_one() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SMALL} --games 120 --threads 1 --out whole"));
    sandbox.ok(&format!("{SMALL} --games 50 --threads 3 --out parts"));
    sandbox.ok("playtest rps:announcer=none --resume --games 120 --out parts");
    for name in ["variants", "seats", "ladder", "findings"] {
        let read = |run: &str| sandbox.read(&format!("{run}/{name}.csv"));
        assert_eq!(read("whole"), read("parts"), "{name}");
    }
    sandbox.refused("playtest rps:announcer=none --resume --seed 4 --out parts", "seed is 4");
    sandbox.refused(&format!("{SMALL} --games 1 --out parts"), "not empty");
}

#[test]
fn a_finding_has_a_game_to_replay() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("playtest kuhn --games 40 --out run");
    let finding = &summary["variants"][0]["findings"][0];
    let replay = sandbox.json(&format!("replay run {}", finding["game_number"]));
    assert_eq!(replay["seats"][1]["outcome"], "win");
    assert!(sandbox.read("run/report.html").contains(finding["text"].as_str().unwrap()));
}

#[test]
fn a_run_on_the_clock_records_the_budget_that_repeats_it() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("playtest kuhn --minutes 0.05 --out run");
    let budget = format!("simulations = {}", summary["simulations"]);
    assert!(sandbox.read("run/config.toml").contains(&budget));
}

#[test]
fn the_first_stored_format_resumes() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("run")).unwrap();
    for name in ["config.toml", "tallies.json"] {
        let stored = repository(&format!("tests/fixtures/playtest-v1/{name}"));
        std::fs::copy(stored, sandbox.path("run").join(name)).unwrap();
    }
    let summary = sandbox.json("playtest kuhn --resume --games 1 --out run");
    assert_eq!(summary["variants"][0]["games"], 20);
}

#[test]
fn bad_settings_are_refused_before_a_folder_is_made() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--games 5 --minutes 1", "not both"),
        ("--games 0", "out of range"),
        ("--minutes -1", "out of range"),
        ("--vary target", "has no values"),
        ("--vary target=1,1", "different values"),
        ("--vary target=1 --vary target=2", "varied twice"),
        ("--vary targit=1,2", "did you mean 'target'"),
        ("--player exec:bot", "outside code"),
        ("--resume", "there is no run"),
    ] {
        sandbox.refused(&format!("playtest rps {flags}"), cause);
    }
    assert!(!sandbox.path("runs").exists());
}
