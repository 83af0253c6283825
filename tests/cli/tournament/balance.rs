//! Whether a game is fair: balance, lengths, variants and `moves.csv`.

use super::rows;
use crate::support::Sandbox;

#[test]
fn the_balance_lengths_and_moves_follow_from_the_log() {
    let sandbox = Sandbox::new();
    let line = "tournament alchemize:size=4 random easy --games 60 --opening-moves 2 --moves-csv";
    let summary = sandbox.json(&format!("{line} --out run"));
    let columns = "seat,games,wins,draws,losses,score,score_low,score_high";
    assert!(sandbox.read("run/balance.csv").starts_with(columns));
    let (games, balance) = (rows(&sandbox, "run/games.csv"), rows(&sandbox, "run/balance.csv"));
    let count = |seat: usize, outcome: &str| {
        games.iter().filter(|game| game[&format!("outcome_{seat}")] == outcome).count()
    };
    assert_eq!(balance.len(), 2);
    for (seat, row) in balance.iter().enumerate() {
        for (column, outcome) in [("wins", "win"), ("draws", "draw"), ("losses", "loss")] {
            assert_eq!(row[column], count(seat, outcome).to_string());
        }
    }
    assert_eq!(summary["draw_rate"], count(0, "draw") as f64 / 60.0);

    let lengths = games.iter().map(|game| game["moves"].matches(char::is_lowercase).count());
    let (total, moves) = (lengths.clone().sum::<usize>(), &summary["moves_per_game"]);
    assert_eq!(moves["mean"], total as f64 / 60.0);
    assert!(
        moves["min"] == lengths.clone().min().unwrap() && moves["max"] == lengths.max().unwrap()
    );
    let decisions = rows(&sandbox, "run/moves.csv");
    assert_eq!(decisions.len(), total);
    for row in decisions {
        let game = &games[row["game"].parse::<usize>().unwrap() - 1];
        assert_eq!(row["agent"], game[&format!("agent_{}", row["seat"])]);
        assert_eq!(row["random"] == "1", ["1", "2"].contains(&row["move"].as_str()));
    }
}

#[test]
fn only_a_real_imbalance_is_pointed_out() {
    let sandbox = Sandbox::new();
    // Random play is worth 1/8 of a chip to Kuhn poker's first seat.
    let summary = sandbox.json("tournament kuhn random random --games 6000");
    let [low, high] =
        ["low", "high"].map(|end| &summary["balance"][0][format!("mean_payoff_{end}")]);
    assert!((low.as_f64().unwrap()..high.as_f64().unwrap()).contains(&0.125));
    assert!(
        summary["remarks"][0].as_str().unwrap().contains("imbalance with these agents: seat 0")
    );
    assert!(!sandbox.ok("tournament rps random random --games 500").contains("imbalance"));
    assert!(sandbox.ok("tournament werewolf random random --games 500").contains("agents: role"));
}

#[test]
fn variants_are_runs_of_their_own_with_one_report() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament alchemize:size=5 random easy --games 20 --out alone");
    let summary = sandbox.json("tournament alchemize:size={4,5} random easy --games 10 --out run");
    assert_eq!(summary["variants"][1]["variant"], "alchemize:size=5");
    sandbox.refused("replay run 1", "one of the folders in it");
    std::fs::remove_dir_all(sandbox.path("run/1-alchemize-size-4")).unwrap();
    sandbox.ok("tournament --extend --out run --games 20");
    sandbox.ok("tournament --resume --out run");
    assert_eq!(sandbox.read("run/2-alchemize-size-5/games.csv"), sandbox.read("alone/games.csv"));
    sandbox.ok("tournament --config run/config.toml --out again");
    super::assert_same_files(&sandbox, "run/2-alchemize-size-5", "again/2-alchemize-size-5");
    let balance = rows(&sandbox, "run/balance.csv");
    let cells = balance.iter().map(|row| [&row["variant"], &row["seat"], &row["games"]]);
    let expected = ["4 0", "4 1", "5 0", "5 1"].map(|row| format!("alchemize:size={row} 20"));
    assert!(cells.map(|row| row.map(String::as_str).join(" ")).eq(expected));
    let page = sandbox.read("run/report.html");
    assert!(
        page.contains("alchemize:size=4, seat 0") && page.contains("2-alchemize-size-5/report")
    );
}
