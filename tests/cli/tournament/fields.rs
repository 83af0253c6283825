//! The usual field, which plays when no agents are named.

use std::collections::BTreeSet;

use super::rows;
use crate::support::Sandbox;

#[test]
fn each_of_several_games_plays_its_own_field() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament '{coyote,dominoes,werewolf,rps,alchemize:size=4}' --games 2 --out run");
    let standings = rows(&sandbox, "run/standings.csv");
    for game in ["coyote", "dominoes", "werewolf", "rps"] {
        let own = || standings.iter().filter(|row| row["variant"] == game);
        let listed = sandbox.json(&format!("list {game}"));
        let field = listed["games"][0]["field"].as_array().unwrap().iter();
        let field: BTreeSet<_> = field.map(|name| name.as_str().unwrap()).collect();
        assert_eq!(own().map(|row| &*row["agent"]).collect::<BTreeSet<_>>(), field);
        let kinds: BTreeSet<_> = own().map(|row| &*row["kind"]).collect();
        assert!(kinds.contains("rule") && kinds.contains("learned"), "{game}: {kinds:?}");
        assert_eq!(kinds.contains("search"), game != "rps");
    }
}

#[test]
fn such_a_run_resumes_grows_and_repeats() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament '{kuhn,rps}' --games 2 --out run");
    let log = sandbox.read("run/2-rps/games.csv");
    std::fs::remove_dir_all(sandbox.path("run/2-rps")).unwrap();
    sandbox.ok("tournament --resume --out run");
    sandbox.ok("tournament --config run/config.toml --out again");
    for folder in ["run", "again"] {
        assert_eq!(sandbox.read(&format!("{folder}/2-rps/games.csv")), log);
    }
    sandbox.refused("tournament --extend --add random --out run", "with a new label");
    sandbox.ok("tournament --extend --add new=random --games 4 --out run");
    sandbox.ok("tournament --resume --out run");
    let standings = rows(&sandbox, "run/standings.csv");
    let games = standings.iter().filter(|row| row["agent"] == "new").map(|row| &*row["games"]);
    assert_eq!(games.collect::<Vec<_>>(), ["16", "20"]);
}

#[test]
fn a_slow_field_plays_fewer_games_and_named_agents_the_usual_number() {
    let sandbox = Sandbox::new();
    for (agents, games) in [("", 60), ("easy random", 1000)] {
        // One block is enough to see the settings.
        sandbox.ok(&format!("tournament alchemize {agents} --shard 1/1000 --out {games}"));
        assert!(
            sandbox.read(&format!("{games}/config.toml")).contains(&format!("games = {games}\n"))
        );
    }
}
