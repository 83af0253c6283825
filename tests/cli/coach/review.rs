use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::bots::{games, run_with_input};
use crate::support::{Sandbox, repository};

#[test]
fn every_game_can_be_reviewed_at_any_thread_count() {
    let sandbox = Sandbox::new();
    for game in games(&sandbox) {
        let small = if game == "alchemize" { "alchemize:size=4" } else { &game };
        sandbox.ok(&format!("tournament {small} +bad=random random --games 4 --out {game}"));
        let [one, two] = [1, 2].map(|threads| {
            let out = format!("{game}-{threads}");
            let review = sandbox.json(&format!(
                "review {game} --agent +bad --games 3 --threads {threads} --out {out}"
            ));
            assert_eq!(review["agents"][0]["games"], 3, "{review}");
            sandbox.read(&format!("{out}/mistakes.csv"))
        });
        assert!(one == two && one.starts_with("game,move,agent,played,best,loss"), "{game}: {one}");
        assert!(one.lines().skip(1).all(|row| row.contains(",'+bad,")), "{one}");
    }
}

#[test]
fn an_equilibrium_loses_nothing_and_a_bad_player_much() {
    let sandbox = Sandbox::new();
    for game in ["kuhn", "leduc"] {
        sandbox.ok(&format!("tournament {game} solver raiser --games 200 --out {game}"));
        let review = sandbox.json(&format!("review {game}"));
        let [best, worst] = [0, 1].map(|rank| &review["agents"][rank]);
        assert_eq!(best["agent"], "solver");
        assert!(best["mistakes"] == 0 && best["loss_per_game"].as_f64() < Some(1e-3), "{best}");
        assert!(review["tips"].as_array().unwrap().iter().all(|tip| tip["agent"] == "raiser"));
        assert!(worst["loss_per_decision"].as_f64().unwrap() > 0.1, "{worst}");
    }
}

/// Raises by one, and calls a bid that is this far above the total that it sees. 4 is about right.
const CALLS_AT: &str = r#"
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "act":
        view, legal = message["view"], message["legal"]
        seen = sum(int(card) for card in view["cards"] if card and card[-1].isdigit() and card[0] not in "xm")
        seen *= 2 if "x2" in view["cards"] else 1
        calls = view["bids"] and view["bids"][-1]["bid"] >= seen + int(sys.argv[1])
        action = "coyote" if calls else legal[min(len(legal) - 1, int(bool(view["bids"])))]
        print(json.dumps({"id": message["id"], "action": action}), flush=True)
"#;

#[test]
fn a_planted_flaw_is_named_first() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", CALLS_AT);
    for (margin, kind) in [(1, "called too early"), (60, "failed to call")] {
        let bot = format!("'mine=exec:python3 bot.py {margin}'");
        sandbox.ok(&format!(
            "tournament coyote {bot} margin --format gauntlet --games 12 --out at{margin}"
        ));
        let review = sandbox.json(&format!("review at{margin} --agent mine"));
        assert_eq!(review["agents"][0]["kinds"][0]["kind"], kind, "{}", review["agents"]);
        let losses = review["mistakes"].as_array().unwrap().iter().map(|row| row["loss"].as_f64());
        assert!(losses.rev().is_sorted());
    }
}

#[test]
fn a_played_game_ends_with_its_review_and_can_be_reviewed_later() {
    let sandbox = Sandbox::new();
    let output = run_with_input(
        &sandbox,
        "play coyote:players=3,lives=1 --seed 1 --out game",
        "hint\n140\n".repeat(9),
    );
    let screen = String::from_utf8(output.stdout).unwrap();
    assert!(
        screen.contains("What is hidden may be")
            && screen.contains("bid 140 lost")
            && screen.contains("by luck"),
        "{screen}"
    );
    assert_eq!(sandbox.json("review game")["mistakes"][0]["played"], "140");
    sandbox.refused("review game --agent Humen", "choose from Human, champion#1");
    sandbox.refused("review nowhere", "nowhere");
}

/// The person holds the king, and folds it to a bet. A call would have won 2 instead of losing 1.
#[test]
fn a_stored_game_of_version_1_is_reviewed() {
    let folder = repository("tests/fixtures/played-v1");
    let mistake =
        Sandbox::new().json(&format!("review '{}'", folder.display()))["mistakes"][0].take();
    assert_eq!((&mistake["played"], &mistake["best"]), (&"pass".into(), &"bet".into()));
    assert!((mistake["loss"].as_f64().unwrap() - 3.0).abs() < 1e-3, "{mistake}");
}

#[test]
fn a_repeated_row_is_not_counted_twice() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament kuhn honest random --games 20 --out log");
    let log = sandbox.read("log/games.csv");
    sandbox.write("log/games.csv", log.clone() + log.split_once('\n').unwrap().1);
    sandbox.refused("review log", "it repeats game 1");
    sandbox.refused("scout kuhn honest --from log", "it repeats game 1");
}

/// Plays by the hints at the terminal, and returns the screen. After `moves` of them it leaves.
fn follow_hints(sandbox: &Sandbox, arguments: &str, moves: usize) -> String {
    let mut command = sandbox.command(&format!("play {arguments}"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut screen) = (child.stdin.take().unwrap(), String::new());
    // The game may be over before it reads a request.
    let _ = keys.write_all(b"hint\n");
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        screen += &format!("{line}\n");
        if let Some((_, action)) = line.split_once(" would play ") {
            let next = if screen.matches(" would play ").count() < moves { "hint" } else { "quit" };
            let _ = keys.write_all(format!("{action}\n{next}\n").as_bytes());
        }
    }
    assert!(child.wait().unwrap().success(), "{screen}");
    screen
}

#[test]
fn a_player_who_follows_the_hints_loses_nothing_in_any_game() {
    let sandbox = Sandbox::new();
    for game in games(&sandbox) {
        let small = if game == "alchemize" { "alchemize:size=4" } else { &game };
        let screen = follow_hints(&sandbox, &format!("{small} random --seed 3 --out {game}"), 12);
        let person = sandbox.json(&format!("review {game}"))["agents"][0].take();
        assert!(person["decisions"].as_u64() > Some(0), "{screen}");
        assert!(person["mistakes"] == 0 && person["loss_per_game"] == 0.0, "{game}: {person}");
    }
}

#[test]
fn a_review_is_spread_over_the_opponents() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("tournament kuhn random honest raiser solver --format gauntlet --games 50 --out run");
    sandbox.ok("review run --agent random --games 30 --out review");
    let (log, decisions) = (sandbox.read("run/games.csv"), sandbox.read("review/decisions.csv"));
    let is_reviewed =
        |row: &&str| decisions.contains(&format!("\n{},", row.split(',').next().unwrap()));
    for opponent in ["honest", "raiser", "solver"] {
        assert_eq!(
            log.lines().filter(is_reviewed).filter(|row| row.contains(opponent)).count(),
            10
        );
    }
}

/// Plays Kuhn poker soundly, but that it folds the king. It marks that it has run.
const FOLDS_THE_KING: &str = r#"
import json, sys
open("ran", "w")
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "act":
        view = message["view"]
        bets = view["card"] == "K" and view["moves"] == ["pass"]
        print(json.dumps({"id": message["id"], "action": "bet" if bets else "pass"}), flush=True)
"#;

/// `raiser` always bets, so calling with the king turns -1 into 2 in a third of the deals.
#[test]
fn a_tip_mends_a_planted_flaw_and_is_tried_only_with_consent() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", FOLDS_THE_KING);
    sandbox.ok("tournament kuhn 'mine=exec:python3 bot.py' raiser --games 200 --seed 1 --out run");
    std::fs::remove_file(sandbox.path("ran")).unwrap();
    let untested = sandbox.json("review run --agent mine")["tips"][0].take();
    assert_eq!(untested["text"], r#"When view["card"] is "K", play "bet"."#);
    assert!(untested["tested"] == false && untested.get("gain").is_none());

    sandbox.write("bot.py", format!("{FOLDS_THE_KING}# changed\n"));
    sandbox.refused("review run --agent mine --try", "add --trust");
    assert!(!sandbox.path("ran").exists());
    let [one, two] = [1, 2].map(|threads| {
        let flags = format!("--try --trust --try-games 400 --threads {threads}");
        sandbox.json(&format!("review run --agent mine {flags}"))["tips"][0].take()
    });
    assert!(one == two && one["text"] == untested["text"], "{one}, {two}");
    assert!(one["gain_low"].as_f64() < Some(1.0) && one["gain_high"].as_f64() > Some(1.0), "{one}");
    assert!(one["gain_low"].as_f64() > Some(0.7), "{one}");
}
