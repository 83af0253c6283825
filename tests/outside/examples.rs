//! The examples' binaries, run as their users would. `cargo test` builds them.

#[path = "../../examples/pig/agents.rs"]
#[allow(dead_code, reason = "only the optimal policy is tested here")]
pub(crate) mod agents;
#[path = "../../examples/liars_dice.rs"]
#[allow(dead_code, reason = "its main is not called here")]
mod liars_dice;
#[path = "../../examples/pig/rules.rs"]
pub(crate) mod rules;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use parlor::serde_json::{self, Value};
use parlor::{Conformance, Event, Job, Registry, ops::tournament};

/// An example's binary, and an empty folder to run it in.
struct Example {
    path: PathBuf,
    folder: tempfile::TempDir,
}

impl Example {
    fn new(name: &str) -> Self {
        let path =
            PathBuf::from(env!("CARGO_BIN_EXE_parlor")).with_file_name("examples").join(name);
        Self { path, folder: tempfile::tempdir().unwrap() }
    }

    /// Runs a command that must succeed. `SELF` in `line` stands for the binary.
    fn typing(&self, line: &str, input: &str) -> String {
        let words = shell_words::split(&line.replace("SELF", self.path.to_str().unwrap())).unwrap();
        let mut command = Command::new(&self.path);
        command.args(words).current_dir(&self.folder);
        command.env("XDG_STATE_HOME", self.folder.path().join("state"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().expect("build the examples: cargo test --release");
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn ok(&self, line: &str) -> String {
        self.typing(line, "")
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn the_examples_conform() {
    Conformance::new(rules::Pig { goal: 100, head_start: 0 }).trainable().run().unwrap();
    Conformance::new(liars_dice::LiarsDice).trainable().protocol().run().unwrap();
}

/// A heap that is no multiple of four is won by the first player, who takes it down to one.
#[test]
fn the_rules_alone_earn_every_command() {
    let nim = Example::new("nim");
    assert!(nim.ok("list").contains("solver"));
    assert!(nim.json("solve nim --out solved")["values"][0].as_f64().unwrap() > 0.999);
    assert!(
        nim.json("exploit nim model:solved/policy.json")["exploitability"].as_f64().unwrap() < 1e-3
    );
    assert_eq!(nim.json("tournament nim --games 20 --out met")["standings"][0]["agent"], "solver");
    assert!(nim.read("met/report.html").contains("solver"));
    assert!(nim.ok("replay met 1").contains("solver plays"));
    assert_eq!(nim.json("review met --agent solver")["agents"][0]["agent"], "solver");

    let screen = nim.typing("play nim --seed 1", "4\nhint\n2\n1\n1\n1\n1\n1\n1\n");
    for expected in ["Try again", "would play 1", "You lose", "2 lost 100.0 points of win chance"] {
        assert!(screen.contains(expected), "{screen}");
    }
}

#[test]
fn a_game_with_no_protocol_is_served_to_another_referee() {
    for (name, agent) in [("nim", "solver:iterations=50"), ("pig", "steady:at=12")] {
        let example = Example::new(name);
        let served = format!("'a=exec:SELF bot {name} {agent}'");
        let results = example.json(&format!("tournament {name} {served} random --games 10"));
        let best = &results["standings"][0];
        assert_eq!((&best["agent"], &best["forfeits"]), (&"a".into(), &0.into()), "{results}");
    }
}

/// Neller and Presser give 0.5306 for the first player's chance.
#[test]
fn value_iteration_finds_the_known_value_of_pig() {
    let optimal = agents::Optimal::new(&rules::Pig { goal: 100, head_start: 0 });
    assert!((optimal.chance(0, 0, 0) - 0.5306).abs() < 1e-4);
}

#[test]
fn features_alone_earn_training_with_every_learner() {
    let pig = Example::new("pig");
    for learner in ["policy-gradient", "advantage", "deep-cfr"] {
        let run = pig.json(&format!(
            "train pig:goal=20 --iterations 15 --set learner={learner} --out {learner}"
        ));
        assert!(run["gauntlet"][0]["win_rate"].as_f64().unwrap() > 0.6, "{learner}: {run}");
        pig.ok(&format!(
            "tournament pig:goal=20 model:{learner}/model.safetensors optimal --games 10"
        ));
    }
}

#[test]
fn liars_dice_has_its_known_size_and_value() {
    let solution = Example::new("liars_dice").json("solve liars_dice");
    assert_eq!(solution["information_states"], 24_576);
    assert!((solution["values"][0].as_f64().unwrap() + 0.0271).abs() < 1e-4, "{solution}");
}

#[test]
fn a_game_that_cannot_be_solved_has_no_solver_in_its_field() {
    let games = Registry::new().game(rules::Pig { goal: 100, head_start: 0 });
    assert_eq!(games.open("pig").unwrap().describe().unwrap().field, ["random"]);
    let folder = tempfile::tempdir().unwrap();
    let mut settings = tournament::Settings::new("pig");
    (settings.games, settings.out) = (Some(2), Some(folder.path().into()));
    let job =
        Job::new().observer(|event| assert!(!matches!(event, Event::Warning(_)), "{event:?}"));
    tournament::run(&games, &settings, &job).unwrap();
}
