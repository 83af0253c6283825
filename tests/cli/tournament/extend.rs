//! `--extend` and `--add`.

use super::{BOT, assert_same_files, order};
use crate::support::Sandbox;

#[test]
fn more_games_give_the_results_of_a_longer_run_and_keep_the_old_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", BOT);
    let line = "tournament leduc 'bot=exec:python3 bot.py 0 -1' random raiser --seed 0";
    sandbox.ok(&format!("{line} --games 100 --out long"));
    sandbox.ok(&format!("{line} --games 40 --out run"));
    let before = sandbox.read("run/games.csv");
    sandbox.refused("tournament --resume --out run --games 100", "use --extend");
    sandbox.refused("tournament --extend --out run --games 20", "cannot shrink");
    sandbox.refused("tournament --extend --out run --games 100 --seed 1", "seed is 1");
    sandbox.write("starts", "");
    sandbox.ok("tournament --extend --out run --games 100");
    assert_eq!(sandbox.read("starts").len(), 2 * 60);
    assert!(sandbox.read("run/games.csv").starts_with(&before));
    for file in ["standings.csv", "ranking.csv", "balance.csv"] {
        assert_eq!(sandbox.read(&format!("run/{file}")), sandbox.read(&format!("long/{file}")));
    }
}

#[test]
fn an_added_agent_meets_all_the_others_and_the_config_repeats_the_run() {
    for (game, agent, games) in [("kuhn", "honest", 180), ("coyote:players=4", "counter", 120)] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("tournament {game} a=random b=random --games 60 --out run"));
        let before = sandbox.read("run/games.csv");
        let line = format!("tournament --extend --out run --add {agent}");
        let summary = sandbox.json(&line);
        assert_eq!((summary["games"].as_u64(), order(&summary)[0]), (Some(games), agent));
        assert_eq!(summary["matchups"].as_array().unwrap().len(), 6);
        assert!(sandbox.read("run/games.csv").starts_with(&before));
        sandbox.refused(&line, "in the run already");
        sandbox.ok("tournament --config run/config.toml --out again");
        assert_same_files(&sandbox, "run", "again");
    }
}

#[test]
fn an_undecided_test_goes_on_to_the_verdict_of_an_unbroken_one() {
    let sandbox = Sandbox::new();
    let line = "tournament coyote:players=3 margin sampler --sprt=0,30";
    let whole = sandbox.json(&format!("{line} --out whole"));
    let first = sandbox.json(&format!("{line} --games 12 --out run"));
    assert_eq!(first["sprt"]["verdict"], "undecided");
    assert_eq!(sandbox.json("tournament --extend --out run --games 9999")["sprt"], whole["sprt"]);
    assert_eq!(sandbox.read("run/games.csv"), sandbox.read("whole/games.csv"));
}

#[cfg(unix)]
#[test]
fn an_extension_that_is_stopped_before_it_is_recorded_is_to_be_asked_for_again() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament kuhn random raiser --games 2 --out run");
    sandbox.write("bot.sh", "kill -s INT $PPID; cat > /dev/null");
    let output = sandbox.run("tournament --extend --add 'exec:sh bot.sh' --out run");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(130), "{message}");
    assert!(message.contains("the same command") && !message.contains("--resume"), "{message}");
}
