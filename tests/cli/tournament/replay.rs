//! `parlor replay`.

use super::{BOT, rows};
use crate::support::Sandbox;

#[test]
fn every_game_replays_through_its_rules() {
    let sandbox = Sandbox::new();
    for game in ["coyote", "dominoes", "werewolf", "rps", "alchemize", "kuhn", "leduc"] {
        sandbox.ok(&format!("tournament {game} ann=random bob=random --games 2 --out {game}"));
        let text = sandbox.ok(&format!("replay {game} 2"));
        let story = text.rsplit_once("\n\n").unwrap().0;
        assert!(story.contains("ann") && story.contains("bob"), "{text}");
    }
    sandbox.refused("replay kuhn 3", "the last is 2");
    sandbox.refused("replay kuhn 0", "numbered from 1");
    sandbox.write("kuhn/games.csv", sandbox.read("kuhn/games.csv").trim_end().to_owned() + "z\n");
    sandbox.refused("replay kuhn 2", "not a game of the rules");
}

#[test]
fn a_bots_forfeit_is_logged_and_replayed_without_the_bot() {
    for (game, goes_on) in [("coyote:players=2", false), ("coyote:players=3", true)] {
        let sandbox = Sandbox::new();
        sandbox.write("bot.py", BOT);
        let agents = "'mine=exec:python3 bot.py 0 2' margin --format gauntlet";
        sandbox.ok(&format!("tournament {game} {agents} --games 1 --out run"));
        std::fs::remove_file(sandbox.path("bot.py")).unwrap();

        let first = &rows(&sandbox, "run/games.csv")[0];
        let seat = (0..3).find(|seat| first[&format!("agent_{seat}")] == "mine").unwrap();
        let cell = |key: &str| first[&format!("{key}_{seat}")].as_str();
        assert!(cell("forfeit").contains("=1,2"));
        assert_eq!((cell("outcome"), cell("place")), ("loss", if goes_on { "3" } else { "2" }));
        let text = sandbox.ok("replay run 1");
        let (_, after) = text.split_once("mine forfeits: illegal move").unwrap();
        assert_eq!(after.contains("Round"), goes_on, "{text}");
    }
}
