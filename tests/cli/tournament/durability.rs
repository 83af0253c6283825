//! Stopping a tournament in every way, and resuming it.

use super::{BOT, assert_same_files};
use crate::support::Sandbox;

#[test]
fn a_log_cut_anywhere_resumes_to_the_same_files() {
    let sandbox = Sandbox::new();
    let line = "tournament coyote:players=3 random 日本=sampler margin counter --games 12";
    sandbox.ok(&format!("{line} --out whole"));
    sandbox.ok(&format!("{line} --out cut"));
    let log = sandbox.read("whole/games.csv").into_bytes();
    let in_a_character = log.iter().position(|byte| !byte.is_ascii()).unwrap() + 1;
    let cuts = (0..log.len()).step_by(log.len() / 9);
    for kept in cuts.chain([10, in_a_character, log.len() - 1, log.len()]) {
        sandbox.write("cut/games.csv", &log[..kept]);
        std::fs::remove_file(sandbox.path("cut/standings.csv")).unwrap();
        sandbox.ok(&format!("{line} --resume --out cut"));
        assert_same_files(&sandbox, "whole", "cut");
    }
    // A power cut can leave zeros in place of the last bytes.
    for kept in [0, log.len() / 2] {
        sandbox.write("cut/games.csv", [&log[..kept], &[0; 500]].concat());
        sandbox.ok("tournament --resume --out cut");
        assert_same_files(&sandbox, "whole", "cut");
    }
}

#[test]
fn only_the_missing_games_are_played() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", BOT);
    sandbox.ok("tournament kuhn 'exec:python3 bot.py 0 -1' random --games 20");
    let file = "runs/tournament-kuhn-1/games.csv";
    let log = sandbox.read(file);
    sandbox.write(file, log.split_inclusive('\n').take(1 + 13).collect::<String>());
    sandbox.write("starts", "");
    sandbox.ok("tournament kuhn --resume");
    assert_eq!((sandbox.read("starts").len(), sandbox.read(file)), (7, log));
}

#[test]
fn a_resume_refuses_what_has_changed_and_harms_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok("solve kuhn --iterations 5 --out old");
    sandbox.ok("solve kuhn --iterations 6 --out new");
    sandbox.ok("tournament kuhn model:old/policy.json random --games 10 --out run");
    let damaged = sandbox.read("run/games.csv").replace("\n4,", "\n5,");
    sandbox.write("run/games.csv", &damaged);
    sandbox.refused("tournament kuhn --out run", "not empty");
    sandbox.refused("tournament --resume --out run --seed 1", "seed is 1 instead of 0");
    sandbox.refused("tournament kuhn random random --resume --out run", "agents is");
    sandbox.refused("tournament --resume --out run", "line 5 of");
    sandbox.refused("tournament --resume --out old", "no tournament");
    sandbox.write("old/policy.json", sandbox.read("new/policy.json"));
    sandbox.refused("tournament --resume --out run", "old/policy.json has changed");
    assert_eq!(sandbox.read("run/games.csv"), damaged);
}

#[cfg(unix)]
#[test]
fn slow_games_are_saved_as_they_come_and_survive_ctrl_c_and_kill() {
    use std::os::unix::process::CommandExt;
    use std::{process::Stdio, time::Duration};

    use rustix::process::{Pid, Signal, kill_process_group};

    let sandbox = Sandbox::new();
    let line =
        "tournament kuhn 'exec:python3 bot.py 0.05 -1' random --games 400 --threads 2 --seed 0";
    let saved = || std::fs::read_to_string(sandbox.path("cut/games.csv")).unwrap_or_default();
    sandbox.write("bot.py", BOT);
    for (flag, signal, status) in [("", Signal::INT, Some(130)), ("--resume", Signal::KILL, None)] {
        let enough = saved().lines().count() + 4;
        let mut command = sandbox.command(&format!("{line} --out cut {flag}"));
        let mut run = command.process_group(0).stderr(Stdio::null()).spawn().unwrap();
        while saved().lines().count() < enough && run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        sandbox.refused("tournament --resume --out cut", "another run");
        kill_process_group(Pid::from_child(&run), signal).unwrap();
        assert_eq!(run.wait().unwrap().code(), status);
    }
    sandbox.write("bot.py", BOT.replace("time.sleep", "abs"));
    sandbox.ok("tournament --resume --out cut --accept-changes");
    sandbox.ok(&format!("{line} --out whole"));
    assert_same_files(&sandbox, "whole", "cut");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_stops_the_run_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let line = "tournament kuhn random raiser --games 20000";
    // A limit on file size fails a write part-way, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" {line} --out cut");
    let output = (std::process::Command::new("sh").current_dir(sandbox.path("")))
        .args(["-c", &script, env!("CARGO_BIN_EXE_parlor")])
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("games.csv") && message.contains("--resume --out cut"), "{message}");
    sandbox.ok("tournament --resume --out cut");
    sandbox.ok(&format!("{line} --out whole"));
    assert_same_files(&sandbox, "whole", "cut");
}

#[test]
fn a_kill_before_the_settings_are_stored_leaves_a_usable_folder() {
    let sandbox = Sandbox::new();
    let line = "tournament kuhn random raiser --games 10";
    sandbox.ok(&format!("{line} --out whole"));
    for (folder, flag) in [("anew", ""), ("resumed", "--resume")] {
        std::fs::create_dir(sandbox.path(folder)).unwrap();
        sandbox.write(&format!("{folder}/.lock"), "");
        sandbox.write(&format!("{folder}/config.toml.partial"), "# Rep");
        sandbox.ok(&format!("{line} --out {folder} {flag}"));
        assert_same_files(&sandbox, "whole", folder);
    }
}

#[cfg(unix)]
#[test]
fn a_stopped_run_has_fair_standings_and_resumes_to_the_same_files() {
    use std::{process::Stdio, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let line = "tournament kuhn 'bot=exec:python3 bot.py 0.005 -1' random raiser honest --games 600 --seed 0";
    sandbox.write("bot.py", BOT);
    let mut command = sandbox.command(&format!("{line} --threads 1 --out cut"));
    let mut run = command.stderr(Stdio::piped()).spawn().unwrap();
    let saved = || std::fs::read_to_string(sandbox.path("cut/games.csv")).unwrap_or_default();
    while saved().lines().count() < 200 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    let message = String::from_utf8(run.wait_with_output().unwrap().stderr).unwrap();
    assert!(message.contains("so far") && message.contains("--resume --out cut"), "{message}");
    let matchups = super::rows(&sandbox, "cut/matchups.csv");
    assert_eq!(matchups.len(), 12);
    assert!(matchups.iter().all(|row| row["games"] == matchups[0]["games"]));

    sandbox.write("bot.py", BOT.replace("time.sleep", "abs"));
    sandbox.ok("tournament --resume --out cut --accept-changes");
    sandbox.ok(&format!("{line} --out whole"));
    assert_same_files(&sandbox, "whole", "cut");
    let games = super::rows(&sandbox, "cut/games.csv");
    assert!(games.iter().map(|game| game["game"].parse::<u32>().unwrap()).eq(1..=3600));
}
