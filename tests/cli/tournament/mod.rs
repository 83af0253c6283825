//! `parlor tournament`, `merge` and `replay`.

mod balance;
mod durability;
mod evidence;
mod experiments;
mod extend;
mod fields;
#[cfg(unix)]
mod figures;
mod folders;
mod forfeits;
mod limits;
mod output;
mod replay;
mod resaved;
mod shards;
mod stored;

use std::collections::HashMap;

use crate::support::Sandbox;

/// A bot that plays its first legal move. Its arguments are the seconds that a move takes, and the
/// number of the move that it answers with nonsense. It notes each game's start in `starts`.
const BOT: &str = r#"
import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "start":
        with open("starts", "a") as starts:
            starts.write(".")
    elif message["type"] == "act":
        time.sleep(float(sys.argv[1]))
        action = "=1,2" if message["id"] == int(sys.argv[2]) else message["legal"][0]
        print(json.dumps({"id": message["id"], "action": action}), flush=True)
"#;

fn rows(sandbox: &Sandbox, file: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(sandbox.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

/// The agents of a summary, best first.
fn order(summary: &serde_json::Value) -> Vec<&str> {
    let standings = summary["standings"].as_array().unwrap();
    standings.iter().map(|row| row["agent"].as_str().unwrap()).collect()
}

fn assert_same_files(sandbox: &Sandbox, first: &str, second: &str) {
    let csvs = ["games.csv", "standings.csv", "matchups.csv", "crosstable.csv", "seats.csv"];
    for file in csvs.into_iter().chain([
        "balance.csv",
        "ranking.csv",
        "config.toml",
        "report.html",
        "win_rates.svg",
    ]) {
        let [a, b] = [first, second].map(|folder| sandbox.read(&format!("{folder}/{file}")));
        assert!(a == b, "{file} differs between {first} and {second}");
    }
}
