//! The folders that each version of the format left.

use crate::support::{Sandbox, repository};

/// Copies a fixture to `folder` with the first `kept` games, and returns its whole log.
fn restore(sandbox: &Sandbox, fixture: &str, folder: &str, kept: usize) -> String {
    let read =
        |file| std::fs::read_to_string(repository("tests/fixtures").join(fixture).join(file));
    let log = read("games.csv").unwrap();
    std::fs::create_dir(sandbox.path(folder)).unwrap();
    sandbox.write(&format!("{folder}/config.toml"), read("config.toml").unwrap());
    let rows: String = log.split_inclusive('\n').take(kept.saturating_add(1)).collect();
    sandbox.write(&format!("{folder}/games.csv"), rows);
    log
}

#[test]
fn every_version_is_read_resumed_and_repeated() {
    for fixture in ["tournament-v1", "tournament-v1-gauntlet", "tournament-v2", "tournament-v3"] {
        let sandbox = Sandbox::new();
        let log = restore(&sandbox, fixture, "whole", usize::MAX);
        assert!(sandbox.ok("replay whole 12").starts_with("Game 12 of "));
        sandbox.ok("merge whole --out merged");
        sandbox.ok("tournament --config whole/config.toml --out repeated");
        restore(&sandbox, fixture, "resumed", 5);
        let config = sandbox.read("resumed/config.toml").replace("0.1.0", "0.0.1");
        sandbox.write("resumed/config.toml", &config);
        sandbox.ok("tournament --resume --out resumed");
        assert_eq!(sandbox.read("resumed/config.toml"), config);
        for folder in ["merged", "repeated", "resumed"] {
            assert_eq!(sandbox.read(&format!("{folder}/games.csv")), log, "{fixture} {folder}");
        }
    }
}

#[test]
fn an_agent_that_now_plays_differently_stops_a_resume() {
    let sandbox = Sandbox::new();
    restore(&sandbox, "tournament-v1", "run", 5);
    // As if `raiser` had been changed to play as `caller` does.
    let config = sandbox.read("run/config.toml").replace("\"raiser\"", "\"caller\"");
    sandbox.write("run/config.toml", config);
    let log = sandbox.read("run/games.csv");
    sandbox.refused("tournament --resume --out run", "a, b now plays differently (in game 1,");
    assert_eq!(sandbox.read("run/games.csv"), log);
}

#[test]
fn options_that_a_stored_run_did_not_spell_out_have_their_defaults() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament coyote:players=2 minimax random --games 2 --out run");
    let (log, config) = (sandbox.read("run/games.csv"), sandbox.read("run/config.toml"));
    sandbox.write("run/games.csv", log.split_inclusive('\n').take(2).collect::<String>());
    let shorter = config.replace(",lives=3", "").replace("minimax:depth=8,", "minimax:");
    assert_ne!(shorter, config);
    sandbox.write("run/config.toml", shorter);
    sandbox.ok("tournament --resume --out run");
    assert_eq!(sandbox.read("run/games.csv"), log);
}

#[cfg(unix)]
#[test]
fn a_stored_run_with_a_bot_keeps_its_deals_seeds_and_labels() {
    for fixture in ["tournament-v2-bot", "tournament-v3-bot"] {
        let sandbox = Sandbox::new();
        sandbox.write("first.sh", std::fs::read(repository("tests/fixtures/first.sh")).unwrap());
        let log = restore(&sandbox, fixture, "run", 5);
        sandbox.refused("tournament --resume --out run", "add --trust");
        sandbox.ok("tournament leduc 'exec:sh first.sh' random --resume --out run");
        sandbox.ok("tournament --config run/config.toml --out repeated");
        for folder in ["run", "repeated"] {
            assert_eq!(sandbox.read(&format!("{folder}/games.csv")), log, "{fixture} {folder}");
        }
    }
}
