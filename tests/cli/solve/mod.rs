//! `parlor solve`.

use crate::support::Sandbox;

const SMALL_COYOTE: &str = "coyote:players=2,lives=1,max_bid=5,deck=1+2+3";

#[test]
fn the_summary_and_the_convergence_table_give_the_known_figure() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("solve leduc --algorithm cfr --iterations 100");
    assert!((summary["nash_conv"].as_f64().unwrap() - 0.191432706).abs() < 1e-6);
    assert_eq!(summary["information_states"], 936);
    let table = sandbox.read("runs/solve-leduc-1/convergence.csv");
    let last = format!("100,{},{}", summary["nash_conv"], summary["exploitability"]);
    assert_eq!((table.lines().count(), table.lines().last()), (20, Some(last.as_str())));
}

#[test]
fn the_saved_config_repeats_a_run_and_flags_override_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("solve {SMALL_COYOTE} --algorithm DCFR --iterations 30 --out first"));
    sandbox.ok("solve --config first/config.toml --out second");
    assert_eq!(sandbox.read("first/policy.json"), sandbox.read("second/policy.json"));
    let summary = sandbox.json("solve coyote --config first/config.toml --iterations 3");
    assert_eq!((&summary["algorithm"], &summary["iterations"]), (&"dcfr".into(), &3.into()));
}

#[test]
fn bad_requests_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    for game in ["coyote", "dominoes", "werewolf", "alchemize", "rps:announcer=none,target=0"] {
        sandbox.refused(&format!("solve {game}"), "limit of 5000000 nodes");
    }
    sandbox.refused("solve kuhn --algorithm cfr++", "did you mean 'cfr+'");
    sandbox.refused("solve kuhn --iterations 0", "out of range");
    sandbox.write("typo.toml", "iteration = 5");
    sandbox.refused("solve kuhn --config typo.toml", "did you mean 'iterations'");
    sandbox.refused("solve kuhn --out .", "not empty");
    assert!(!sandbox.path("runs").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_policy_so_far() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve kuhn --iterations 1000000000 --out run");
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    while !sandbox.path("run/config.toml").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let saved: serde_json::Value = serde_json::from_str(&sandbox.read("run/policy.json")).unwrap();
    sandbox.ok(&format!("solve kuhn --iterations {} --out again", saved["iterations"]));
    assert_eq!(sandbox.read("run/policy.json"), sandbox.read("again/policy.json"));
}
