//! Par, kinds, charts, times and a game's own figures.

use std::collections::HashMap;

use super::rows;
use crate::support::Sandbox;

fn number(row: &HashMap<String, String>, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn a_rate_comes_with_its_par() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("tournament coyote '<a>=counter' random --games 12 --out run");
    assert!(text.contains("par %") && text.contains("wins them all shows 33.3%"), "{text}");
    assert!(sandbox.read("run/standings.csv").contains(",elo_high,game,kind,par\n"));
    let best = &rows(&sandbox, "run/standings.csv")[0];
    assert_eq!([&best["wins"], &best["game"], &best["kind"]], ["12", "coyote", "rule"]);
    assert!((number(best, "par") - 1.0 / 6.0).abs() < 1e-9);
    let chart = sandbox.read("run/win_rates.svg");
    assert!(chart.contains("&lt;a&gt;") && chart.contains("33.3 (") && chart.contains(">par: "));
    assert!(!sandbox.read("run/times.svg").contains("<a>"));

    sandbox.ok("tournament werewolf logic random --games 100 --out roles");
    let all = rows(&sandbox, "roles/role_balance.csv");
    for row in rows(&sandbox, "roles/roles.csv") {
        let all = all.iter().find(|all| all["role"] == row["role"]).unwrap();
        assert!((number(&row, "par") - number(all, "wins") / number(all, "games")).abs() < 1e-9);
    }
}

#[test]
fn matchups_tell_a_shared_table_from_head_to_head() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament coyote counter sampler random --games 60 --out shared");
    let meetings = rows(&sandbox, "shared/crosstable.csv");
    for row in rows(&sandbox, "shared/matchups.csv") {
        let is_pair = |x: &&HashMap<_, _>| ["agent", "opponent"].iter().all(|&k| x[k] == row[k]);
        assert_eq!(row["head_to_head"], meetings.iter().find(is_pair).unwrap()["score"]);
        assert_eq!(row["shared_table"], "true");
    }
    let pairs = sandbox.json("tournament kuhn honest raiser random --games 2");
    assert_eq!(pairs["matchups"][0]["shared_table"], false);
}

#[test]
fn times_count_each_move_and_are_pooled() {
    let sandbox = Sandbox::new();
    let line = "tournament kuhn raiser random --games 2000 --moves-csv";
    let check = |folder: &str| {
        let (times, moves) =
            ["times", "moves"].map(|x| rows(&sandbox, &format!("{folder}/{x}.csv"))).into();
        assert_eq!(times.len(), 2);
        for row in times {
            let own = moves.iter().filter(|decision| decision["agent"] == row["agent"]);
            assert_eq!(row["moves"], own.count().to_string(), "{folder}");
        }
    };
    for shard in 1..=2 {
        sandbox.ok(&format!("{line} --shard {shard}/2 --out part-{shard}"));
    }
    sandbox.ok("merge part-1 part-2 --out run");
    check("run");
    sandbox.ok("tournament --extend --games 3000 --out run");
    check("run");

    for (shard, rest) in [(1, "10,0.5"), (2, "30,0.1")] {
        let times = format!("agent,moves,seconds_per_move\nraiser,{rest}\n");
        sandbox.write(&format!("part-{shard}/times.csv"), times);
    }
    sandbox.ok("merge part-1 part-2 --out pooled");
    assert_eq!(number(&rows(&sandbox, "pooled/times.csv")[0], "seconds_per_move"), 0.2);
    sandbox.write("run/times.csv", "agent,moves,seconds_per_move\nraiser,many,NaN\n");
    let output = sandbox.run("tournament --resume --out run");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("damaged"));
}

#[test]
fn how_often_a_bluff_works_follows_from_the_moves() {
    let sandbox = Sandbox::new();
    let text = sandbox.ok("tournament rps bluffer random --games 20 --out run");
    assert!(text.contains("bluff worked %"), "{text}");
    let games = rows(&sandbox, "run/games.csv");
    // A round is the first seat's announcement, its throw, and the second seat's throw.
    let announced = games.iter().filter(|game| game["agent_0"] == "bluffer");
    let rounds: Vec<&[u8]> =
        announced.flat_map(|game| game["moves"].as_bytes().chunks(3)).collect();
    let worked = rounds.iter().filter(|round| (round[0] + 1) % 3 == round[2] % 3).count();
    let figures = rows(&sandbox, "run/figures.csv");
    let is_it = |row: &&HashMap<String, String>| {
        row["agent"] == "bluffer" && row["figure"] == "bluff_worked"
    };
    let row = figures.iter().find(is_it).unwrap();
    assert_eq!([number(row, "count"), number(row, "out_of")], [worked as f64, rounds.len() as f64]);
}

#[test]
fn each_round_of_coyote_has_one_call_and_a_right_one_catches_an_overbid() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament coyote counter sampler --games 30 --moves-csv --out run");
    let figures = rows(&sandbox, "run/figures.csv");
    let total = |figure: &str, column| -> f64 {
        figures.iter().filter(|row| row["figure"] == figure).map(|row| number(row, column)).sum()
    };
    let calls = rows(&sandbox, "run/moves.csv").iter().filter(|x| x["action"] == "coyote").count();
    assert_eq!(total("call_right", "out_of"), calls as f64);
    let caught = total("overbid_uncalled", "out_of") - total("overbid_uncalled", "count");
    assert_eq!(total("call_right", "count"), caught);
}
