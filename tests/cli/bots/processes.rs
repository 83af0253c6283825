//! However a run ends, its bots and their children end with it.

use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

use super::{wait_until, with_unruly_bot};
use crate::support::Sandbox;

/// Starts a long tournament in a process group of its own, as a terminal's shell would.
fn start(sandbox: &Sandbox, way: &str) -> Child {
    let line = format!(
        "tournament kuhn random 'exec:sh unruly.sh {way}' --games 10000000 --move-time 90 \
         --threads 1 --out run"
    );
    let mut command = sandbox.command(&line);
    let run = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the bot is asked for a move", || sandbox.path("thinking").exists());
    run
}

fn signal(run: &Child, signal: Signal) {
    kill_process_group(Pid::from_child(run), signal).unwrap();
}

fn assert_all_end(sandbox: &Sandbox) {
    let pids = sandbox.read("pids");
    assert!(pids.lines().count() >= 6, "two bots, with two children each");
    let runs = |pid| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
    };
    wait_until("every process has ended", || !pids.lines().any(runs));
}

#[test]
fn at_the_normal_end() {
    let sandbox = with_unruly_bot();
    sandbox.ok("tournament kuhn random 'exec:sh unruly.sh family' --games 4");
    assert_all_end(&sandbox);
}

#[test]
fn after_ctrl_c_which_causes_no_forfeit() {
    let sandbox = with_unruly_bot();
    let mut run = start(&sandbox, "family");
    signal(&run, Signal::INT);
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_all_end(&sandbox);
    assert_eq!(sandbox.read("exited").lines().count(), 2, "both bots lived until stdin closed");
}

#[test]
fn after_one_ctrl_c_while_a_bot_thinks() {
    let sandbox = with_unruly_bot();
    let mut run = start(&sandbox, "family-hang");
    signal(&run, Signal::INT);
    // This gives up sooner than the bot's move time runs out.
    wait_until("the run ends", || run.try_wait().unwrap().is_some());
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.read("run/games.csv").lines().count(), 1);
    assert_all_end(&sandbox);
}

#[test]
fn after_a_second_ctrl_c() {
    let sandbox = with_unruly_bot();
    let mut run = start(&sandbox, "family-hang");
    wait_until("the run ends", || {
        signal(&run, Signal::INT);
        run.try_wait().unwrap().is_some()
    });
    assert_eq!(run.wait().unwrap().code(), Some(130));
    assert_all_end(&sandbox);
}

#[test]
fn after_kill_9() {
    let sandbox = with_unruly_bot();
    let mut run = start(&sandbox, "family-hang");
    signal(&run, Signal::KILL);
    run.wait().unwrap();
    assert_all_end(&sandbox);
}
