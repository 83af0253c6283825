//! What bots cost the machine, and what the machine's faults cost the bots.

use super::with_unruly_bot;

#[test]
fn a_machine_out_of_files_stops_the_run_and_blames_no_bot() {
    let sandbox = with_unruly_bot();
    let line = "tournament coyote 'a=exec:sh unruly.sh' 'b=exec:sh unruly.sh' --games 12 --out run";
    let output = (std::process::Command::new("sh").current_dir(sandbox.path("")))
        .args(["-c", &format!("ulimit -n 20; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_parlor")])
        .env("XDG_STATE_HOME", sandbox.path("state"))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("Too many open files") && message.contains("--resume"), "{message}");
    let summary = sandbox.json("tournament --resume --out run --trust");
    assert_eq!(
        (summary["games"].as_u64(), summary["forfeits"].to_string()),
        (Some(12), "[]".into())
    );
}

#[test]
fn a_thread_keeps_a_process_for_each_seat_and_restarts_only_between_tables() {
    let sandbox = with_unruly_bot();
    let bots = "'exec:sh unruly.sh counted {1..5}' --expand";
    sandbox.ok(&format!("tournament kuhn {bots} --games 20 --threads 1"));
    assert_eq!(sandbox.read("alive").lines().map(str::len).max(), Some(2));
    // Five trial starts, and at most two for each of ten tables in each of two rounds.
    assert!(sandbox.read("pids").lines().count() <= 45);
}

#[test]
fn a_bot_s_last_words_hold_no_formula_wherever_a_line_is_split() {
    let sandbox = with_unruly_bot();
    let line = "tournament kuhn 'a;+b=exec:sh unruly.sh formula' random --games 2 --out run";
    let summary = sandbox.ok(line);
    assert!(summary.contains("x;=1+1;\"@y (2 of its 2 games in all)"), "{summary}");
    for file in ["run/games.csv", "run/standings.csv"] {
        let text = sandbox.read(file);
        let mut cells = text.split([';', '\n']).map(|cell| cell.trim_start_matches('"'));
        assert!(cells.all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{text}");
    }
    assert_eq!(sandbox.ok("tournament --resume --out run"), summary);
}
