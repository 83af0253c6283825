//! A bot learns nothing of a deal from other games, or from its seed.

use std::collections::HashSet;

use crate::support::Sandbox;

/// Plays the first legal move, and notes each seed that it is given in `seeds`.
const BOT: &str = r#"
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "start":
        print(message["seed"], file=open("seeds", "a"))
    elif message["type"] == "act":
        print(json.dumps({"id": message["id"], "action": message["legal"][0]}), flush=True)
"#;
pub const FIRST: &str = "'first=exec:python3 first.py'";

pub fn with_first_bot() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("first.py", BOT);
    sandbox
}

/// The table of each game of dominoes in `folder`, and the first tiles of its deal.
fn deals(sandbox: &Sandbox, folder: &str) -> Vec<(u64, String)> {
    let log = sandbox.read(&format!("{folder}/games.csv"));
    let deal = |row: &str| {
        let cells: Vec<_> = row.split(',').collect();
        (cells[1].parse().unwrap(), cells[cells.len() - 1][..10].to_owned())
    };
    log.lines().skip(1).map(deal).collect()
}

fn distinct(deals: &[(u64, String)]) -> usize {
    deals.iter().map(|(_, deal)| deal).collect::<HashSet<_>>().len()
}

#[test]
fn a_bot_meets_no_deal_twice_unless_the_user_vouches_for_it() {
    let sandbox = with_first_bot();
    for (out, words, expected) in [
        ("bot", FIRST.to_owned(), 12),
        ("vouched", format!("{FIRST} --duplicate-deals"), 3),
        ("built-in", "random".to_owned(), 3),
    ] {
        let line = format!("dominoes {words} a=random b=random --format gauntlet --games 6");
        sandbox.ok(&format!("tournament {line} --seed 1 --out {out}"));
        assert_eq!(distinct(&deals(&sandbox, out)), expected, "{out}");
    }
    sandbox.refused("tournament kuhn --duplicate-deals --fresh-deals", "not both");

    // What a run of built-in agents records is no word for a bot that takes their place.
    let config = sandbox.read("built-in/config.toml");
    let edited = config.replacen("\"random\"", "\"exec:python3 first.py\"", 1);
    sandbox.write("edited.toml", edited);
    sandbox.ok("tournament --config edited.toml --out edited");
    sandbox
        .ok(&format!("tournament --config built-in/config.toml dominoes {FIRST} random --out new"));
    assert_eq!((distinct(&deals(&sandbox, "edited")), distinct(&deals(&sandbox, "new"))), (12, 6));

    sandbox.ok(&format!("tournament '{{dominoes,dominoes}}' {FIRST} random --games 4 --out both"));
    let both = [deals(&sandbox, "both/1-dominoes"), deals(&sandbox, "both/2-dominoes")];
    assert_eq!(distinct(&both.concat()), 8);
    sandbox.ok("tournament --extend --games 6 --out both");
}

#[test]
fn a_seed_is_drawn_for_a_bot_and_a_resume_takes_the_recorded_one() {
    let sandbox = with_first_bot();
    let line = format!("tournament dominoes {FIRST} random --games 6");
    let seeds = ["a", "b"].map(|out| sandbox.json(&format!("{line} --out {out}"))["seed"].clone());
    assert_ne!(seeds[0], seeds[1]);
    let log = sandbox.read("a/games.csv");
    sandbox.write("a/games.csv", log.split_inclusive('\n').take(3).collect::<String>());
    sandbox.ok(&format!("{line} --resume --out a"));
    sandbox.ok(&format!("{line} --seed {} --out typed", seeds[0]));
    sandbox.ok("tournament --config a/config.toml --out repeated");
    for folder in ["a", "typed", "repeated"] {
        assert_eq!(sandbox.read(&format!("{folder}/games.csv")), log, "{folder}");
    }
    sandbox.refused(&format!("{line} --shard 1/2"), "the same --seed");
    assert_eq!(sandbox.json("tournament kuhn random random --games 2")["seed"], 0);
}

#[test]
fn a_bot_that_is_added_gets_fresh_deals_and_the_old_table_keeps_its_own() {
    let sandbox = with_first_bot();
    let line = "tournament dominoes a=random b=random";
    sandbox.ok(&format!("{line} --games 8 --out plain"));
    sandbox.ok(&format!("{line} --games 4 --out run"));
    assert_ne!(sandbox.json(&format!("tournament --extend --add {FIRST} --out run"))["seed"], 0);
    sandbox.ok("tournament --extend --games 8 --out run");
    let (old, new): (Vec<_>, Vec<_>) = deals(&sandbox, "run").into_iter().partition(|it| it.0 == 1);
    assert_eq!((old, distinct(&new)), (deals(&sandbox, "plain"), 16));
    sandbox.ok("tournament --config run/config.toml --out again");
    assert_eq!(sandbox.read("again/games.csv"), sandbox.read("run/games.csv"));
}

#[test]
fn a_bots_seed_is_a_hash() {
    let sandbox = with_first_bot();
    sandbox.ok(&format!("tournament kuhn {FIRST} {FIRST} --games 2 --seed 7 --threads 1"));
    // Worked out in Python, with hashlib.
    assert_eq!(
        sandbox.read("seeds").lines().map(|it| it.parse().unwrap()).min(),
        Some(30_595_646_u64)
    );
}

#[test]
fn a_key_in_a_command_stays_out_of_the_files_that_people_share() {
    let sandbox = with_first_bot();
    let bots = "'exec:python3 first.py --key hunter2' 'exec:python3 first.py hunter3'";
    let said = sandbox.ok(&format!("tournament kuhn {bots} --games 4 --moves-csv --out run"));
    assert!(said.contains("first.py#2") && !said.contains("hunter"), "{said}");
    sandbox.ok("tournament --extend --add 'exec:python3 first.py hunter4' --out run");
    for entry in sandbox.path("run").read_dir().unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let has_key = (sandbox.read(&format!("run/{name}")) + &name).contains("hunter");
        assert_eq!(has_key, name == "config.toml", "{name}");
    }
}
