//! A run gives the same weights however it is threaded, stopped and resumed.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::{log, model, stderr, with_tiny};
use crate::support::Sandbox;

const ITERATIONS: usize = 120;
const LEAGUE: &str = "[league]\nshare = 0.5\nopponents = ['sampler']\npast_share = 0.5\npast_every = 3\npast_kept = 2\n";

/// Starts a run, and returns once it has logged more than `rows` iterations.
fn started(sandbox: &Sandbox, line: &str, rows: usize) -> Child {
    logging(sandbox, sandbox.command(line), rows)
}

fn logging(sandbox: &Sandbox, mut command: Command, rows: usize) -> Child {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let logged = || std::fs::read_to_string(sandbox.path("b/training.csv")).unwrap_or_default();
    while logged().lines().count() <= rows {
        assert!(child.try_wait().unwrap().is_none(), "the run ended before it could be stopped");
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

fn check_killed_twice(head: &str, tail: &str, (section, keys): (&str, &str)) {
    let sandbox = with_tiny(&format!("checkpoint_seconds = 0\n{head}"), &format!("{LEAGUE}{tail}"));
    let config = sandbox.read("tiny.toml").replace(section, &format!("{section}\n{keys}"));
    sandbox.write("tiny.toml", config);
    let line = format!("train coyote:players=3 --config tiny.toml --iterations {ITERATIONS}");
    sandbox.ok(&format!("{line} --out a --threads 1"));
    for (flags, rows) in [("--threads 2", 25), ("--threads 3 --resume", 50)] {
        let mut child = started(&sandbox, &format!("{line} --out b {flags}"), rows);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    sandbox.ok("train coyote --resume --out b");
    assert!(model(&sandbox, "a") == model(&sandbox, "b"));
    assert_eq!(log(&sandbox, "a"), log(&sandbox, "b"));
    assert_eq!(sandbox.read("a/standings.csv"), sandbox.read("b/standings.csv"));
}

#[test]
fn the_advantage_learner_survives_being_killed_twice() {
    check_killed_twice("", "", ("[network]", "batch_norm = true\ndropout = 0.2"));
}

#[test]
fn deep_cfr_survives_being_killed_twice() {
    check_killed_twice("learner = 'deep-cfr'", "", ("[network]", ""));
}

#[test]
fn the_policy_gradient_survives_being_killed_twice() {
    let head =
        "learner = 'policy-gradient'\nencoding = 'reader'\ntables = ['players=2', 'players=4']";
    for extra in
        [("[network]", "dropout = 0.1"), ("[policy_gradient]", "ratings = 0.5\nbelief = 1")]
    {
        check_killed_twice(head, "exploiter_share = 0.5\nexploiter_restart = 40", extra);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_and_exits_with_130() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = with_tiny("", "");
    let line = format!("train coyote --config tiny.toml --iterations {ITERATIONS}");
    sandbox.ok(&format!("{line} --out a"));
    let mut child = started(&sandbox, &format!("{line} --out b"), 10);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let saved = std::fs::read(sandbox.path("b/checkpoint.safetensors")).unwrap();
    let (_, header) = safetensors::SafeTensors::read_metadata(&saved).unwrap();
    assert!(header.metadata().as_ref().unwrap()["iterations"].parse::<usize>().unwrap() >= 10);
    sandbox.ok(&format!("{line} --out b --resume"));
    assert!(model(&sandbox, "a") == model(&sandbox, "b"));
    assert_eq!(log(&sandbox, "a"), log(&sandbox, "b"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_does_not_wait_for_a_long_fit_or_save_half_of_it() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = with_tiny("", "");
    let line = "train kuhn --config tiny.toml --set learner=advantage --set advantage.steps=10000 \
                --set optimizer.batch=16384 --set network.hidden=[128,128] --set samples=2 --out b";
    let mut child = started(&sandbox, line, 0);
    while !sandbox.path("b/model.safetensors").exists() {
        std::thread::sleep(Duration::from_millis(1));
    }
    let untrained = model(&sandbox, "b");
    // Long enough for two samples of self-play, so that the signal comes in the fit.
    std::thread::sleep(Duration::from_millis(300));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(model(&sandbox, "b") == untrained);
    assert_eq!(log(&sandbox, "b").len(), 1);
}

#[cfg(unix)]
#[test]
fn under_nohup_a_run_survives_a_hang_up() {
    use rustix::process::{Pid, Signal, kill_process};

    let (sandbox, mut nohup) = (with_tiny("", ""), Command::new("nohup"));
    let line = format!("train coyote --config tiny.toml --iterations {ITERATIONS} --out b");
    nohup.arg(env!("CARGO_BIN_EXE_parlor")).args(line.split(' ')).current_dir(sandbox.path(""));
    let mut child = logging(&sandbox, nohup, 2);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(log(&sandbox, "b").len(), 1 + ITERATIONS);
}

#[test]
fn a_run_does_not_resume_against_an_opponent_whose_model_has_changed() {
    let sandbox = with_tiny("", "");
    let line = "train kuhn --config tiny.toml --iterations 1";
    sandbox.ok(&format!("{line} --out first"));
    sandbox.ok(&format!("{line} --out second --seed 1"));
    for (out, set) in
        [("a", "evaluation.opponents"), ("b", "league.share=1 --set league.opponents")]
    {
        sandbox.write("rival", model(&sandbox, "first"));
        sandbox.ok(&format!("{line} --out {out} --set {set}=model:rival"));
        sandbox.ok(&format!("train kuhn --resume --out {out}"));
        sandbox.write("rival", model(&sandbox, "second"));
        sandbox.refused(
            &format!("train kuhn --resume --out {out}"),
            "'model:rival' has another model",
        );
    }
}

#[test]
fn a_resumed_run_may_go_on_longer_but_change_nothing_else() {
    let sandbox = with_tiny("", "");
    sandbox.refused("train kuhn --resume", "no training run");
    sandbox.ok("train kuhn --config tiny.toml --iterations 2");
    let config = sandbox.read("runs/train-kuhn-1/config.toml");
    sandbox.refused("train kuhn --resume --seed 9", "0 as its 'seed', not 9");
    sandbox.refused("train leduc --resume --out runs/train-kuhn-1", "'game'");
    assert_eq!(sandbox.read("runs/train-kuhn-1/config.toml"), config);
    let notes = stderr(&sandbox, "train kuhn --resume --iterations 5");
    assert!(notes.contains("from 2 iterations to 5 iterations"), "{notes}");
    assert_eq!(log(&sandbox, "runs/train-kuhn-1").len(), 6);
    let config = sandbox.read("runs/train-kuhn-1/config.toml");
    sandbox.refused("train kuhn --resume --iterations 4", "has done 5 iterations");
    assert_eq!(sandbox.read("runs/train-kuhn-1/config.toml"), config);
}

#[test]
fn the_old_models_results_go_when_it_does() {
    let sandbox = with_tiny("", "");
    sandbox.ok("train coyote --config tiny.toml --iterations 2 --out b");
    sandbox.write("b/notes.txt", "mine");
    let old = model(&sandbox, "b");
    let mut child = started(&sandbox, "train coyote --resume --iterations 1000000 --out b", 5);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(model(&sandbox, "b") != old);
    let files = sandbox.path("b").read_dir().unwrap().map(|file| file.unwrap().file_name());
    let mut files: Vec<_> = files.map(|name| name.into_string().unwrap()).collect();
    files.retain(|name| !name.ends_with(".safetensors") && !name.ends_with(".partial"));
    files.sort();
    assert_eq!(files, [".lock", "config.toml", "notes.txt", "training.csv"]);
}

#[test]
fn a_resume_that_cannot_write_keeps_the_results() {
    for blocked in ["config.toml", "checkpoint.safetensors", "model.safetensors"] {
        let sandbox = with_tiny("", "");
        sandbox.ok("train kuhn --config tiny.toml --iterations 2 --out b");
        let before = (model(&sandbox, "b"), sandbox.read("b/summary.json"));
        // As on a full disk, the new file cannot be made.
        std::fs::create_dir(sandbox.path(&format!("b/{blocked}.partial"))).unwrap();
        assert_eq!(
            sandbox.run("train kuhn --resume --iterations 3 --out b").status.code(),
            Some(1)
        );
        assert!(before == (model(&sandbox, "b"), sandbox.read("b/summary.json")), "{blocked}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_removed_through_a_link() {
    let sandbox = with_tiny("", "");
    sandbox.ok("sweep kuhn --config tiny.toml --iterations 1 --seeds 1 --out s");
    std::fs::create_dir(sandbox.path("mine")).unwrap();
    sandbox.write("mine/drawing.svg", "mine");
    std::fs::remove_dir_all(sandbox.path("s/variant-1-seed-0/plots")).unwrap();
    for link in ["s/variant-1-seed-0/plots", "s/variant-1-seed-1"] {
        std::os::unix::fs::symlink(sandbox.path("mine"), sandbox.path(link)).unwrap();
    }
    sandbox.refused("sweep kuhn --resume --out s --seeds 2", "is a link");
    let longer = sandbox.run("train kuhn --resume --out s/variant-1-seed-0 --iterations 2");
    assert!(String::from_utf8_lossy(&longer.stderr).contains("is a link"));
    assert_eq!(sandbox.path("mine").read_dir().unwrap().count(), 1);
}
