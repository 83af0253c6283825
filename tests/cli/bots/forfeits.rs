use std::collections::HashMap;

use super::with_unruly_bot;
use crate::support::Sandbox;

/// The bot's seat and forfeit in each game of a tournament against `random`.
fn tournament(sandbox: &Sandbox, game: &str, way: &str, flags: &str) -> Vec<(usize, String)> {
    sandbox
        .ok(&format!("tournament {game} 'bot=exec:sh unruly.sh {way}' random --out run {flags}"));
    let mut games = csv::Reader::from_path(sandbox.path("run/games.csv")).unwrap();
    let rows = games.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    rows.map(|row| {
        let seat = usize::from(row["agent_1"] == "bot");
        (seat, row[&format!("forfeit_{seat}")].clone())
    })
    .collect()
}

#[test]
fn each_fault_forfeits_one_game_for_its_true_reason() {
    for (way, reason) in [
        ("crash", "crashed (exit status 7): ZeroDivisionError"),
        ("orphan", "crashed (exit status 7)"),
        ("killed", "SIGKILL"),
        ("exit", "exited (status 0)"),
        ("hang", "timeout: no answer within the time limit of 1 s"),
        ("unterminated", "no newline"),
        ("garbage", "not valid JSON: let me think"),
        ("wrong-id", "wrong id"),
        ("illegal", "illegal move \"resign\""),
        ("flood", "flooded its stdout"),
        ("long-line", "flooded its stdout"),
        ("flood-stderr", "flooded its stderr"),
    ] {
        let sandbox = with_unruly_bot();
        let flags = match way {
            "hang" | "unterminated" => "--games 2 --move-time 1 --start-time 1",
            _ => "--games 4 --move-time 60",
        };
        let games = tournament(&sandbox, "kuhn", way, &format!("{flags} --threads 1"));
        assert!(games.iter().any(|game| game.0 == 0) && games.iter().any(|game| game.0 == 1));
        for (seat, forfeit) in games {
            let as_expected = if seat == 0 { forfeit.contains(reason) } else { forfeit.is_empty() };
            assert!(as_expected, "{way} in seat {seat}: {forfeit}");
        }
        let log = sandbox.read("run/bot-bot.log");
        assert!(log.contains(reason) && log.len() <= 2 << 20, "{way}");
    }
}

#[test]
fn a_bot_that_does_not_read_cannot_block_us() {
    let flags = "--games 2 --move-time 1";
    let games = tournament(&with_unruly_bot(), "rps:target=0,rounds=20000", "deaf", flags);
    assert_eq!(games.len(), 2);
    assert!(games.iter().all(|game| game.1.contains("did not read its input")), "{games:?}");
}

#[test]
fn chatter_is_harmless_and_one_process_plays_every_game() {
    let sandbox = with_unruly_bot();
    let games = tournament(&sandbox, "kuhn", "chatty", "--games 40 --threads 1");
    assert!(games.iter().all(|game| game.1.is_empty()), "{games:?}");
    assert!(sandbox.read("run/bot-bot.log").matches("thinking aloud\n").count() >= 40);
    // The other is the trial start. Both were left to exit by themselves.
    assert_eq!(sandbox.read("pids").lines().count(), 2);
    assert_eq!(sandbox.read("exited"), sandbox.read("pids"));
}

#[test]
fn a_bot_that_cannot_start_stops_the_run() {
    let sandbox = with_unruly_bot();
    for (command, cause) in [
        ("", "needs a command"),
        ("sh \"unruly.sh", "cannot split"),
        ("./missing", "cannot start ./missing: No such file"),
        ("./unruly.sh", "Permission denied"),
        ("sh unruly.sh stillborn", "(exit status 3); its stderr ends: ImportError: no module"),
        ("sh unruly.sh banner", "not valid JSON: Welcome to my bot"),
        ("sleep 100", "no ready within the time limit"),
    ] {
        let flags = "--move-time 0.1 --out run";
        sandbox.refused(&format!("tournament kuhn random 'exec:{command}' {flags}"), cause);
    }
    assert!(!sandbox.path("run/games.csv").exists());
}
