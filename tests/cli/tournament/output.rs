//! What a tournament prints and writes, and what it refuses.

use super::{assert_same_files, rows};
use crate::support::Sandbox;

#[test]
fn threads_and_the_saved_config_give_the_same_files() {
    let sandbox = Sandbox::new();
    let line = "tournament coyote:players=4 random sampler margin --games 400 --seed 5";
    sandbox.ok(&format!("{line} --threads 1 --out one"));
    sandbox.ok(&format!("{line} --threads 5 --out five"));
    sandbox.ok("tournament --config one/config.toml --out again");
    assert_same_files(&sandbox, "one", "five");
    assert_same_files(&sandbox, "one", "again");
    sandbox.ok("tournament --config one/config.toml --seed 6 --out other");
    assert_ne!(sandbox.read("one/games.csv"), sandbox.read("other/games.csv"));
}

#[test]
fn the_standings_follow_from_the_log() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("tournament werewolf random logic --games 203 --out run");
    let columns = "games,wins,draws,losses,win_rate,win_rate_low,win_rate_high,mean_payoff,";
    assert!(sandbox.read("run/standings.csv").starts_with(&format!("agent,{columns}")));
    assert!(sandbox.read("run/matchups.csv").starts_with(&format!("agent,opponent,{columns}")));
    let games = rows(&sandbox, "run/games.csv");
    assert_eq!((games.len(), summary["games"].as_u64()), (205, Some(205)));
    for row in [rows(&sandbox, "run/standings.csv"), rows(&sandbox, "run/roles.csv")].concat() {
        let payoffs: Vec<f64> = (games.iter())
            .flat_map(|game| (0..5).map(move |seat| move |key| &game[&format!("{key}_{seat}")]))
            .filter(|cell| *cell("agent") == row["agent"])
            .filter(|cell| row.get("role").is_none_or(|role| role == cell("role")))
            .map(|cell| cell("payoff").parse().unwrap())
            .collect();
        assert_eq!(row["games"], payoffs.len().to_string());
        assert_eq!(row["wins"], payoffs.iter().filter(|&&payoff| payoff > 0.0).count().to_string());
        let mean = payoffs.iter().sum::<f64>() / payoffs.len() as f64;
        assert!((row["mean_payoff"].parse::<f64>().unwrap() - mean).abs() < 1e-9);
    }
}

#[test]
fn poker_is_ranked_by_chips_and_not_by_hands() {
    let summary = Sandbox::new().json("tournament leduc raiser honest --games 2000");
    let [first, second] = [0, 1].map(|rank| &summary["standings"][rank]);
    assert!(first["mean_payoff"].as_f64() > second["mean_payoff"].as_f64());
    assert!(first["win_rate"].as_f64() < second["win_rate"].as_f64());
}

#[test]
fn labels_stay_text() {
    let sandbox = Sandbox::new();
    let labels = ["a, \"b\"", "日本語", "<b>x", "=1+1", "@x", "'@x", "two\nlines"];
    let agents = ["random"; 7];
    let config =
        format!("game = 'kuhn'\r\ngames = 4\r\nagents = {agents:?}\r\nlabels = {labels:?}");
    sandbox.write("labels.toml", format!("\u{feff}{config}"));
    let table = sandbox.ok("tournament --config labels.toml --out run");
    let widths: Vec<_> = table.lines().skip(2).take(8).map(console::measure_text_width).collect();
    assert!(widths.iter().all(|&width| width == widths[0]), "{table}");

    let mut cells: Vec<_> =
        rows(&sandbox, "run/standings.csv").iter().map(|row| row["agent"].clone()).collect();
    cells.sort();
    assert_eq!(cells, ["'=1+1", "'@x", "'@x#2", "<b>x", "a, \"b\"", "two lines", "日本語"]);
    assert!(rows(&sandbox, "run/games.csv").iter().all(|game| cells.contains(&game["agent_0"])));
    let page = sandbox.read("run/report.html");
    assert!(page.contains("&lt;b&gt;x") && !page.contains("<b>x") && page.contains(">=1+1<"));
    assert_eq!(sandbox.ok("tournament --resume --out run"), table);
}

#[test]
fn the_sequential_test_stops_at_the_same_game_every_time() {
    let sandbox = Sandbox::new();
    let line = "tournament coyote:players=3 margin sampler --sprt=0,30";
    let summary = sandbox.json(&format!("{line} --threads 1 --out one"));
    assert_eq!(summary["sprt"]["verdict"], "better");
    assert_eq!(summary["games"], 3 * summary["sprt"]["blocks"].as_u64().unwrap());
    sandbox.ok(&format!("{line} --threads 4 --out four"));
    assert_same_files(&sandbox, "one", "four");
    let log = sandbox.read("four/games.csv");
    for kept in [log.len() / 2, log.len()] {
        sandbox.write("four/games.csv", &log[..kept]);
        sandbox.ok("tournament --resume --out four");
        assert_same_files(&sandbox, "one", "four");
    }

    let verdict = |line| sandbox.json(line)["sprt"]["verdict"].clone();
    assert_eq!(verdict("tournament leduc raiser honest --sprt"), "not better");
    assert_eq!(verdict("tournament kuhn random random --sprt --games 10"), "undecided");
}

#[test]
fn bad_requests_are_refused_before_any_folder_is_made() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "game = 'kuhn'\ngamse = 3");
    sandbox.write("future.toml", "version = 4\nnovelty = 1");
    let crowd = format!("coyote {}", "random ".repeat(40));
    for (arguments, cause) in [
        ("", "name a game"),
        ("kuhn random", "2 to 200 agents"),
        ("kuhn random randon", "did you mean 'random'?"),
        ("kuhn --format gauntlt", "did you mean 'gauntlet'?"),
        ("kuhn --games 0", "out of range"),
        ("kuhn --games 18446744073709551615", "out of range"),
        ("kuhn --move-time -1", "move_time"),
        ("kuhn --move-time NaN", "move_time"),
        ("kuhn --move-time randon=1", "did you mean 'random'?"),
        ("kuhn --move-time soon", "LABEL=SECONDS"),
        ("kuhn --start-time -1", "start_time"),
        ("kuhn --anchor random", "LABEL=ELO"),
        ("kuhn --anchor random=inf", "out of range"),
        ("kuhn --anchor randon=0", "did you mean 'random'?"),
        ("kuhn --add random", "add --extend"),
        ("kuhn --extend", "no run"),
        ("alchemize minimax:depth={1..999}", "limit of 200"),
        ("alchemize:size={4,99} random random", "size=99"),
        ("alchemize:size={4,5} --shard 1/2", "cannot be sharded"),
        ("kuhn --shard 0/2", "not a shard"),
        ("kuhn --shard 3/2", "not a shard"),
        ("kuhn --sprt", "exactly two"),
        ("kuhn random random --sprt=1,0", "must rise"),
        ("kuhn random random --sprt --shard 1/2", "leave out --shard"),
        ("kuhn random exec:./missing", "did not get ready"),
        ("kuhn --resume", "no run"),
        ("--config typo.toml", "did you mean 'games'?"),
        ("--config future.toml", "upgrade parlor"),
        (&crowd, "20000 tables"),
    ] {
        sandbox.refused(&format!("tournament {arguments}"), cause);
    }
    assert!(!sandbox.path("runs").exists());
}

#[test]
fn a_game_that_only_random_can_play_still_has_a_field() {
    use parlor::{Error, Job, Kit, RandomAgent, Registry, games::kuhn::Kuhn, ops::tournament};

    let too_large = |_: &_, _: &mut _| Err::<RandomAgent, _>(Error::usage("too large"));
    let games = Registry::new().game(Kit::new(Kuhn::default()).agent("solver", "", too_large));
    let (sandbox, mut settings) = (Sandbox::new(), tournament::Settings::new("kuhn"));
    settings.out = Some(sandbox.path("run"));
    let summary = tournament::run(&games, &settings, &Job::new()).unwrap();
    assert_eq!(summary.results[0].matchup("random", "random#2").unwrap().games(), 1000);
}
