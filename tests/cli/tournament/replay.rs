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

#[test]
fn explaining_adds_what_each_agent_believed_and_nothing_else() {
    let sandbox = Sandbox::new();
    for (index, (game, agent, belief)) in [
        ("coyote:players=2", "sampler", "guesses a total of"),
        ("coyote:players=2", "helper", "estimates a total of"),
        ("coyote:players=2", "margin", "so it calls from"),
        ("coyote:players=2", "counter", "chance to hold"),
        ("coyote:players=2", "style", "calls above"),
        ("coyote:players=2", "bayes", "its card may be"),
        ("coyote:players=2", "ismcts:simulations=20", "expects"),
        ("dominoes", "rarity", "scores"),
        ("dominoes", "learned", "%)"),
        ("werewolf", "logic:reveal=0.5", "believed wolf"),
        ("rps", "meta", "predicted frequencies"),
        ("alchemize:size=4", "hard", "expects a lead of"),
        ("leduc", "solver:iterations=10", "%)"),
    ]
    .into_iter()
    .enumerate()
    {
        sandbox.ok(&format!("tournament {game} a={agent} b={agent} --games 2 --out {index}"));
        let text = sandbox.ok(&format!("replay {index} 2 --explain"));
        let (beliefs, story): (Vec<_>, Vec<_>) = text.lines().partition(|it| it.starts_with("  ("));
        assert!(beliefs.iter().any(|line| line.contains(belief)), "{text}");
        assert!(!text.contains("not explained"), "{text}");
        assert!(story.into_iter().eq(sandbox.ok(&format!("replay {index} 2")).lines()));
    }
}

#[test]
fn only_the_agent_that_played_is_explained() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", BOT);
    sandbox.ok(
        "tournament coyote:players=2 'mine=exec:python3 bot.py 0 2' margin --out bot --games 2",
    );
    sandbox.write("bot.py", "open('ran', 'w')");
    assert!(sandbox.ok("replay bot 1 --explain").contains("mine is not explained"));
    assert!(!sandbox.path("ran").exists());

    sandbox.ok("tournament coyote:players=2 a=margin b=counter --games 2 --out run");
    let config = sandbox.read("run/config.toml");
    sandbox.write("run/config.toml", config.replace("opening=1,raise=1", "opening=9,raise=9"));
    let text = sandbox.ok("replay run 1 --explain");
    assert_eq!(text.matches("would now move otherwise").count(), 2, "{text}");
    assert_eq!(text.matches("\n  (").count(), 2, "{text}");

    sandbox.ok("solve kuhn --iterations 5 --out first");
    sandbox.ok("solve kuhn --iterations 6 --out second");
    sandbox.ok("tournament kuhn a=model:first/policy.json honest --games 2 --out poker");
    sandbox.write("first/policy.json", sandbox.read("second/policy.json"));
    assert!(sandbox.ok("replay poker 1 --explain").contains("has changed since the run"));
}
