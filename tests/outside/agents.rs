//! What every named agent says of itself.

use parlor::arena::Tournament;
use parlor::games::kuhn::{Kuhn, View};
use parlor::serde_json::Value;
use parlor::{Action, Agent, AgentKind, BuiltIn, Forfeit, JsonAgent, Kit, Registry, Rng};

#[derive(Clone)]
struct Planner;

impl Agent<Kuhn> for Planner {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        _: &Kuhn,
        _: &View,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(legal[0])
    }
}

struct First;

impl JsonAgent for First {
    fn act(&mut self, _: &Value, legal: &[String]) -> Result<String, Forfeit> {
        Ok(legal[0].clone())
    }
}

#[test]
fn every_agent_has_its_kind() {
    let kit = Kit::<Kuhn>::built_in().agent("planner", "", |_, _| Ok(Planner));
    let games = Registry::built_in().game(kit).agent("first", || First);
    for (game, kind, names) in [
        ("coyote", "rule", "random sampler margin counter style persona bayes"),
        ("coyote", "search", "minimax ismcts champion"),
        ("coyote", "learned", "learned advantage persona:base=learned"),
        ("dominoes", "search", "minimax ismcts champion"),
        ("werewolf", "rule", "logic bayes"),
        ("rps", "rule", "bluffer markov meta champion"),
        ("rps", "learned", "model:models/rps.safetensors"),
        ("alchemize", "search", "easy insane minimax search"),
        ("alchemize", "learned", "learned champion model:models/alchemize.safetensors"),
        ("kuhn", "search", "solver champion planner"),
        ("kuhn", "external", "first"),
    ] {
        let game = games.open(game).unwrap();
        for name in names.split(' ') {
            assert_eq!(game.agent(name).unwrap().kind().name(), kind, "{name} in {game:?}");
        }
    }
    let bot = games.open("kuhn").unwrap().agent("exec:python3 examples/starter_bot.py").unwrap();
    assert_eq!(bot.kind(), AgentKind::External);
}

#[test]
fn the_typed_tournament_shows_a_bot_no_deal_twice() {
    let kuhn = Kuhn::open("").unwrap();
    // Equal players who never vary come out exactly level only if each gets the other's cards.
    let lead = |tournament: Tournament<Kuhn>| {
        let results = tournament.agent("planner", || Planner).games(400).seed(1).run().unwrap();
        results.standings()[0].mean_payoff().value
    };
    let bot = kuhn.agent("exec:sh tests/fixtures/first.sh").unwrap();
    let with_bot = Tournament::new(kuhn.game()).agent("bot", bot);
    assert!(lead(with_bot.clone()) > 1e-6);
    assert!(lead(with_bot.duplicate_deals(true)).abs() < 1e-9);
    assert!(lead(Tournament::new(kuhn.game()).agent("own", || Planner)).abs() < 1e-9);
}
