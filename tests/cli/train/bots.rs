//! Outside code in a training or a sweep.
#![cfg(unix)]

use std::collections::HashSet;

use super::{log, model, rows, stderr, with_tiny};
use crate::support::Sandbox;

/// Plays the first legal move, notes each seed that it gets, and runs `$AT_MOVE` before each move.
const BOT: &str = r#"
while read -r line; do
  case $line in
    *'"type":"hello"'*) echo '{"type":"ready"}' ;;
    *'"type":"start"'*) echo "$line" >> starts ;;
    *'"type":"act"'*) $AT_MOVE
      id=${line#*'"id":'}; action=${line#*'"legal":["'}
      echo "{\"id\":${id%%,*},\"action\":\"${action%%'"'*}\"}" ;;
  esac
done
"#;
const KUHN: &str = "kuhn --config tiny.toml --iterations 2 --threads 1";
const JUDGE: &str = "--set 'evaluation.opponents=exec:sh bot.sh --key=secret'";

pub(super) fn write_bot(sandbox: &Sandbox, at_move: &str) {
    sandbox.write("bot.sh", BOT.replace("$AT_MOVE", at_move));
}

fn with_bot(at_move: &str) -> Sandbox {
    let sandbox = with_tiny("", "");
    write_bot(&sandbox, at_move);
    sandbox
}

/// Runs a command that must fail with this status, and returns its messages.
fn failure(sandbox: &Sandbox, line: &str, status: i32) -> String {
    let output = sandbox.run(line);
    let messages = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {messages}");
    messages
}

#[test]
fn a_bot_gets_a_drawn_seed_which_is_kept() {
    let sandbox = with_bot(":");
    sandbox.write("printed.toml", sandbox.ok("config kuhn"));
    assert!(!sandbox.read("printed.toml").contains("\nseed"));
    let seed = |flags: &str| sandbox.json(&format!("train {flags}"))["seed"].as_u64().unwrap();
    let first = seed(&format!("{KUHN} {JUDGE} --out a"));
    assert_ne!(first, seed(&format!("{KUHN} {JUDGE}")));
    assert_eq!(first, seed("kuhn --resume --out a"));
    assert_eq!(seed(&format!("{KUHN} {JUDGE} --seed 0")), 0);
}

#[test]
fn in_a_sweep_a_bot_meets_no_game_twice_and_its_command_is_not_shared() {
    let sandbox = with_bot(":");
    let league = "--set league.share=0.2 --vary \
                  'league.opponents=exec:sh bot.sh --key=secret1,exec:sh bot.sh --key=secret2'";
    let text = sandbox.ok(&format!("sweep {KUHN} {JUDGE} {league} --seeds 2 --seed 3 --out s"));
    let starts = sandbox.read("starts");
    assert!(starts.lines().count() > 4 * (2 * 12 + 24));
    assert_eq!(starts.lines().collect::<HashSet<_>>().len(), starts.lines().count());

    assert!(text.contains("bot.sh#2") && !text.contains("secret"), "{text}");
    for folder in ["s", "s/variant-2-seed-1003"] {
        for path in sandbox.path(folder).read_dir().unwrap().map(|file| file.unwrap().path()) {
            if path.extension().is_some_and(|ending| ending == "csv" || ending == "html") {
                assert!(!std::fs::read_to_string(&path).unwrap().contains("secret"), "{path:?}");
            }
        }
    }
    assert_eq!(stderr(&sandbox, "sweep kuhn --resume --seed 3 --out s"), "");
}

#[test]
fn a_stored_command_runs_only_with_consent() {
    for (command, file) in [("train", "config.toml"), ("sweep --seeds 1", "sweep.json")] {
        let sandbox = with_bot(":");
        sandbox.ok(&format!("{command} {KUHN} {JUDGE} --out a"));
        sandbox.ok(&format!("{command} kuhn --resume --out a"));
        let (file, resume) = (format!("a/{file}"), format!("{command} kuhn --resume --out a"));
        sandbox.write(&file, sandbox.read(&file).replace("sh bot.sh", "touch ran"));
        sandbox.refused(&resume, "add --trust");
        if command == "train" {
            sandbox.refused("train kuhn --config a/config.toml", "add --trust");
            sandbox.write("a/config.toml", "init = 'exec:touch ran'");
            sandbox.refused("train kuhn --config a/config.toml", "is not a network");
        }
        assert!(!sandbox.path("ran").exists());
    }
}

#[test]
fn a_changed_bot_ends_a_resume_and_a_sweep() {
    let sandbox = with_bot(":");
    sandbox.ok(&format!("train {KUHN} {JUDGE} --out a"));
    write_bot(&sandbox, "true");
    sandbox.refused("train kuhn --resume --out a --trust", "bot.sh has changed");
    sandbox.ok("train kuhn --resume --out a --accept-changes");
    sandbox.ok("train kuhn --resume --out a");

    // This bot replaces another opponent's model while the first run is on.
    sandbox.ok(&format!("train {KUHN} --out b"));
    sandbox.write("rival", model(&sandbox, "a"));
    write_bot(&sandbox, "cp b/model.safetensors rival");
    let line =
        format!("sweep {KUHN} --set 'evaluation.opponents=[model:rival,exec:sh bot.sh]' --seed 0");
    assert!(failure(&sandbox, &format!("{line} --out s"), 2).contains("rival has changed"));
    assert!(!sandbox.path("s/variant-1-seed-1").exists());
    sandbox.refused("sweep kuhn --resume --out s", "rival has changed");
}

#[test]
fn a_sweep_whose_folder_is_moved_stops() {
    let sandbox = with_bot("[ -d moved ] || mv s moved");
    let messages = failure(&sandbox, &format!("sweep {KUHN} {JUDGE} --out s"), 1);
    assert!(messages.contains("no longer in s") && !messages.contains("Run 2"), "{messages}");
    assert!(!sandbox.path("s").exists());
    sandbox.ok("sweep kuhn --resume --out moved");
}

#[test]
fn a_forfeit_voids_the_match_and_ends_it() {
    let sandbox = with_bot("echo >> asked; sleep 100");
    let line = format!(
        "train {KUHN} --set 'evaluation.opponents=[bot=exec:sh bot.sh,random]' \
         --move-time 0.1 --start-time 0.9"
    );
    let output = sandbox.run(&format!("{line} --out a"));
    let [text, warnings] = [output.stdout, output.stderr].map(|x| String::from_utf8(x).unwrap());
    for place in [&text, &warnings, &sandbox.read("a/report.html")] {
        assert!(place.contains("no result against bot") && !place.contains("100.0 ("), "{place}");
    }
    assert!(text.contains("\nrandom"), "{text}");
    // Once in the first evaluation, and once in the closing gauntlet.
    assert_eq!(sandbox.read("asked").lines().count(), 2);
    let log = log(&sandbox, "a");
    let column = log[0].iter().position(|name| name == "win_rate_bot").unwrap();
    assert!(log[1][column].is_empty() && !log[1][column + 1].is_empty());
    assert!(rows(&sandbox, "a/standings.csv").iter().all(|row| row["agent"] != "bot"));
    let summary: serde_json::Value = serde_json::from_str(&sandbox.read("a/summary.json")).unwrap();
    let rows = &summary["gauntlet"];
    assert!(rows[0].get("win_rate").unwrap().is_null() && rows[0]["opponent_forfeits"] == 1);
    assert!(rows[1]["win_rate"].is_number() && rows[1]["opponent_forfeits"] == 0);
}

#[test]
fn a_crash_of_the_leagues_bot_is_named_and_loses_nothing() {
    let sandbox = with_bot("[ -f armed ] && [ $(wc -l < b/training.csv) -gt 2 ] && exit 1");
    let line = "train kuhn --config tiny.toml --iterations 4 --seed 1 --set league.share=0.1 \
                --set 'league.opponents=mine=exec:sh bot.sh'";
    sandbox.ok(&format!("{line} --out a"));
    sandbox.write("armed", "");
    let message = failure(&sandbox, &format!("{line} --out b"), 1);
    assert!(
        message.contains("'mine' forfeited") && message.contains("iteration 2 is saved"),
        "{message}"
    );
    std::fs::remove_file(sandbox.path("armed")).unwrap();
    sandbox.ok("train kuhn --resume --out b --move-time 9");
    assert!(model(&sandbox, "a") == model(&sandbox, "b"));
}
