use crate::bots::games;
use crate::support::Sandbox;

#[test]
fn every_game_is_listed_with_its_agents() {
    let sandbox = Sandbox::new();
    let (names, overview) = (games(&sandbox), sandbox.ok("list"));
    assert_eq!(names, ["coyote", "dominoes", "werewolf", "rps", "alchemize", "kuhn", "leduc"]);
    assert!(overview.contains("coyote:players=6,lives=3,max_bid=140"));
    for name in names {
        let (entry, text) =
            (sandbox.json(&format!("list {name}")), sandbox.ok(&format!("list {name}")));
        for agent in entry["games"][0]["agents"].as_array().unwrap() {
            assert!(agent["unavailable"].is_null(), "{agent}");
            assert!(overview.contains(agent["spec"].as_str().unwrap()), "{agent}");
            assert!(text.contains(agent["summary"].as_str().unwrap()), "{agent}");
        }
    }
    sandbox.refused("list cyote", "did you mean 'coyote'?");
}

#[test]
fn options_change_the_values_but_not_the_agents_listed() {
    let sandbox = Sandbox::new();
    let [usual, odd] = ["coyote", "coyote:players=2,max_bid=255,deck=1+2+3"]
        .map(|game| sandbox.json(&format!("list {game}"))["games"][0].take());
    let players = &odd["options"][0];
    assert_eq!((players["value"].as_u64(), players["default"].as_u64()), (Some(2), Some(6)));
    let agents = |game: &serde_json::Value| -> Vec<_> {
        game["agents"].as_array().unwrap().iter().map(|agent| agent["name"].clone()).collect()
    };
    assert_eq!(agents(&odd), agents(&usual));
}

#[test]
fn the_binary_says_how_to_get_what_needs_python() {
    let sandbox = Sandbox::new();
    for line in ["list skull.py:goal=3", "solve openspiel:hex", "tournament kuhn py:a.py:b random"]
    {
        sandbox.refused(line, "pip install");
    }
}
