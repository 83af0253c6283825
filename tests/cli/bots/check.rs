use super::{games, with_unruly_bot};
use crate::support::{Sandbox, repository};

fn assert_faultless(sandbox: &Sandbox, game: &str, command: &str) {
    let report =
        sandbox.json(&format!("check-bot {game} {} --games 3", shell_words::quote(command)));
    let checks = report["checks"].as_array().unwrap();
    assert_eq!(checks.len(), 5);
    assert!(checks.iter().all(|check| check["verdict"] == "passed"), "{game}: {report}");
}

#[test]
fn the_starter_bot_and_our_own_agents_pass_in_every_game() {
    let sandbox = Sandbox::new();
    std::fs::copy(repository("examples/starter_bot.py"), sandbox.path("bot.py")).unwrap();
    let parlor = shell_words::quote(env!("CARGO_BIN_EXE_parlor"));
    for game in games(&sandbox) {
        assert_faultless(&sandbox, &game, "python3 bot.py");
        assert_faultless(&sandbox, &game, &format!("ours=exec:{parlor} bot {game} random"));
    }
}

#[test]
fn a_faulty_bot_is_told_what_to_mend() {
    let sandbox = with_unruly_bot();
    for (way, status, expected) in [
        ("banner", 1, ["FAILED  answers hello", "all else to stderr"]),
        ("crash", 1, ["stderr:  ZeroDivisionError", "we sent: {\"type\":\"act\""]),
        ("illegal", 1, ["FAILED  plays legal moves", "one of the strings in legal"]),
        ("fussy", 1, ["FAILED  ignores unknown", "skip a message"]),
        ("lingering", 1, ["FAILED  exits when", "at the end of stdin"]),
        ("forgetful", 0, ["warning repeats its moves", "seed your random numbers"]),
    ] {
        let output = sandbox.run(&format!("check-bot rps:rounds=5 'sh unruly.sh {way}' --games 2"));
        let report = String::from_utf8_lossy(&output.stdout);
        assert_eq!(output.status.code(), Some(status), "{way}: {report}");
        assert!(expected.iter().all(|text| report.contains(text)), "{way}: {report}");
    }
    sandbox.refused("check-bot kuhn ./missing", "cannot start ./missing");
}
