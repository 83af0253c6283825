//! `parlor scout`.

use crate::support::Sandbox;

fn accuracy(summary: &serde_json::Value) -> f64 {
    summary["held_out"]["accuracy"].as_f64().unwrap()
}

#[test]
fn an_imitation_is_as_exploitable_as_the_bot_that_it_watched() {
    let sandbox = Sandbox::new();
    let bot = format!("'exec:{} bot kuhn honest'", env!("CARGO_BIN_EXE_parlor"));
    let summary = sandbox.json(&format!("scout kuhn {bot} --games 300 --out run"));
    assert_eq!(accuracy(&summary), 1.0);
    let [copied, real] = ["model:run/model.safetensors", "honest"].map(|agent| {
        sandbox.json(&format!("exploit kuhn {agent}"))["exploitability"].as_f64().unwrap()
    });
    assert!((copied - real).abs() < 0.02, "{copied} against {real}");
}

#[test]
fn random_play_cannot_be_predicted() {
    let summary = Sandbox::new().json("scout kuhn random --games 2000");
    assert!((accuracy(&summary) - 0.5).abs() < 0.12, "{summary}");
    assert!(summary["held_out"]["surprise_bits"].as_f64().unwrap() > 0.95, "{summary}");
}

/// `random` opens with any bid, most of which no sensible player would make.
#[test]
fn an_imitation_can_make_every_move_that_it_watched() {
    let sandbox = Sandbox::new();
    sandbox.write("quick.toml", "watchers = ['margin']");
    let summary = sandbox.json("scout coyote:players=3 random --config quick.toml");
    let [own, blind] = ["surprise_bits", "uniform_surprise_bits"]
        .map(|key| summary["held_out"][key].as_f64().unwrap());
    assert!(own < blind + 0.7, "{summary}");
}

#[test]
fn the_model_is_the_same_at_any_thread_count_and_from_its_config() {
    let sandbox = Sandbox::new();
    sandbox.ok("scout kuhn solver --games 100 --seed 3 --threads 1 --out one");
    sandbox.ok("scout kuhn --config one/config.toml --threads 3 --out two");
    let model = |run| std::fs::read(sandbox.path(&format!("{run}/model.safetensors"))).unwrap();
    assert!(model("one") == model("two"));
}

#[test]
fn a_log_teaches_only_the_named_agents_moves() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament kuhn tight=honest random --games 400 --out log");
    assert_eq!(accuracy(&sandbox.json("scout kuhn tight --from log")), 1.0);
    sandbox.refused("scout kuhn tihgt --from log", "did you mean 'tight'?");
    sandbox.refused("scout leduc tight --from log", "are of kuhn");
}

#[test]
fn a_scouted_champion_beats_an_agent_that_the_equilibrium_only_holds() {
    let sandbox = Sandbox::new();
    sandbox.ok("scout kuhn raiser --games 200 --out run");
    let payoff = |agent: &str| {
        let summary = sandbox.json(&format!("tournament kuhn a={agent} raiser --games 12000"));
        let standings = summary["standings"].as_array().unwrap();
        standings.iter().find(|row| row["agent"] == "a").unwrap()["mean_payoff"].as_f64().unwrap()
    };
    // The best response wins 1/3 a hand: it folds jacks, and calls with the rest.
    assert!((payoff("champion:scouted=run/model.safetensors") - 1.0 / 3.0).abs() < 0.04);
    assert!(payoff("champion") < 0.25);
}

#[test]
fn bad_requests_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "epoch = 3");
    sandbox.refused("scout coyote margn --out run", "did you mean 'margin'?");
    sandbox.refused("scout coyote margin --games 3 --out run", "from 10");
    sandbox.refused("scout coyote margin --config typo.toml --out run", "did you mean 'epochs'?");
    sandbox.refused("tournament coyote champion:scouted=none margin --out run", "none");
    assert!(!sandbox.path("run").exists());
}

#[test]
fn a_bot_gets_a_drawn_seed_and_another_runs_command_needs_consent() {
    let (own, other) = (Sandbox::new(), Sandbox::new());
    let bot = format!("'exec:{} bot kuhn honest'", env!("CARGO_BIN_EXE_parlor"));
    let summary = own.json(&format!("scout kuhn {bot} --games 10 --move-time 60 --out run"));
    assert_eq!(summary["agents"][0], "parlor");
    assert!(!own.read("run/config.toml").contains("seed = 0\n"));
    let again = format!("scout kuhn --config '{}'", own.path("run/config.toml").display());
    other.refused(&again, "add --trust");
    other.ok(&format!("{again} --trust"));
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_the_same_command_can_be_given_again() {
    use rustix::process::{Pid, Signal, kill_process};

    for command in ["scout kuhn random", "exploit kuhn random --method search"] {
        let sandbox = Sandbox::new();
        let mut long = sandbox.command(&format!("{command} --games 100000000 --out run"));
        let mut long = long.stderr(std::process::Stdio::null()).spawn().unwrap();
        crate::bots::wait_until("it has begun", || sandbox.path("run/.lock").exists());
        kill_process(Pid::from_child(&long), Signal::INT).unwrap();
        assert_eq!(long.wait().unwrap().code(), Some(130));
        sandbox.ok(&format!("{command} --games 10 --out run"));
    }
}
