//! What a forfeit is worth, and who has won.

use parlor::{Action, Game, Job, Kit, Registry, Seat, Turn, ops::tournament};

use super::{assert_same_files, rows};
use crate::support::{Sandbox, repository};

/// Calls, and answers nonsense where it could fold.
const BUGGY: &str = r#"
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "act":
        action = "oops" if "fold" in message["legal"] else message["legal"][0]
        print(json.dumps({"id": message["id"], "action": action}), flush=True)
"#;

#[test]
fn a_forfeit_for_points_is_no_jackpot_and_counts_in_no_balance() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "buggy.py",
        BUGGY.replace("if \"fold", "if 'K' in message['view']['card'] and \"fold"),
    );
    let line = "tournament leduc random 'b=exec:python3 buggy.py' --games 60 --seed 1";
    let summary = sandbox.json(&format!("{line} --out run"));
    let games = rows(&sandbox, "run/games.csv");
    let forfeiter = |game: usize| (0..2).find(|x| !games[game][&format!("forfeit_{x}")].is_empty());
    let mut winnings = Vec::new();
    for (game, seat) in (0..60).filter_map(|game| Some((game, forfeiter(game)?))) {
        assert_eq!(games[game][&format!("payoff_{seat}")], "-13");
        winnings.push(games[game][&format!("payoff_{}", 1 - seat)].parse::<f64>().unwrap());
    }
    assert!(winnings.iter().any(|&chips| chips < 0.0) && winnings.iter().any(|&chips| chips > 0.0));
    let sound = (0..30).filter(|block| forfeiter(2 * block).or(forfeiter(2 * block + 1)).is_none());
    let sound = 2 * sound.count();
    assert!(sound > 0 && summary["balance"][0]["games"] == sound, "{sound}");

    // A crash may cut a row off just after its forfeit.
    let log = sandbox.read("run/games.csv");
    sandbox.ok(&format!("{line} --out cut"));
    sandbox.write("cut/games.csv", &log[..log.find('!').unwrap() + 2]);
    sandbox.ok("tournament --resume --out cut");
    assert_same_files(&sandbox, "run", "cut");
}

#[test]
fn stored_walkovers_keep_their_payoffs() {
    let sandbox = Sandbox::new();
    sandbox.write("buggy.py", BUGGY);
    std::fs::create_dir(sandbox.path("run")).unwrap();
    for file in ["config.toml", "games.csv"] {
        let stored = repository("tests/fixtures/tournament-v2-forfeits").join(file);
        std::fs::copy(stored, sandbox.path("run").join(file)).unwrap();
    }
    let log = sandbox.read("run/games.csv");
    let story = sandbox.ok("replay run 1");
    assert!(story.contains("b forfeits") && !story.contains("random plays"), "{story}");
    let summary = sandbox.json("merge run --out merged");
    assert!(summary["standings"][0]["mean_payoff"] == 13.0 && summary["balance"][0].is_null());
    sandbox.ok("tournament --extend --games 8 --trust --out run");
    assert!(sandbox.read("run/games.csv").starts_with(&log));
    assert!(sandbox.ok("replay run 8").contains("random plays"));
}

/// Seat 0 gets 3 points and seat 1 gets 2, whatever is played. The winners are given.
#[derive(Clone)]
struct Points(Option<Vec<Seat>>);

impl Game for Points {
    const NAME: &'static str = "points";
    type State = bool;
    type View = ();

    fn seats(&self) -> usize {
        2
    }
    fn start(&self) -> bool {
        false
    }
    fn turn(&self, is_over: &bool) -> Turn {
        if *is_over { Turn::Over } else { Turn::Seat(0) }
    }
    fn view(&self, _: &bool, _: Seat) {}
    fn legal_actions(&self, _: &(), actions: &mut Vec<Action>) {
        actions.push(0);
    }
    fn apply(&self, is_over: &mut bool, _: Action) {
        *is_over = true;
    }
    fn payoff(&self, _: &bool, seat: Seat) -> f64 {
        [3.0, 2.0][seat]
    }
    fn payoff_range(&self) -> (f64, f64) {
        (0.0, 5.0)
    }
    fn winners(&self, _: &bool) -> Option<Vec<Seat>> {
        self.0.clone()
    }
}

#[test]
fn not_everybody_wins_where_all_payoffs_are_positive_and_logs_that_say_so_open() {
    for (winners, finish) in [
        (None, ["1", "win", "2", "loss"]),
        (Some(vec![1]), ["2", "loss", "1", "win"]),
        (Some(vec![]), ["1", "draw", "2", "draw"]),
    ] {
        let (sandbox, mut settings) = (Sandbox::new(), tournament::Settings::new("points"));
        (settings.out, settings.games) = (Some(sandbox.path("run")), Some(2));
        let games = Registry::new().game(Kit::new(Points(winners)));
        tournament::run(&games, &settings, &Job::new()).unwrap();
        let (game, standings) =
            (&rows(&sandbox, "run/games.csv")[0], sandbox.read("run/standings.csv"));
        assert_eq!(["place_0", "outcome_0", "place_1", "outcome_1"].map(|key| &game[key]), finish);

        let [place_0, outcome_0, place_1, outcome_1] = finish;
        let by_sign = (sandbox.read("run/games.csv"))
            .replace(&format!(",3,{place_0},,{outcome_0},"), ",3,1,,win,")
            .replace(&format!(",2,{place_1},,{outcome_1},"), ",2,2,,win,");
        assert_eq!(by_sign.matches(",win,").count(), 4);
        sandbox.write("run/games.csv", by_sign);
        settings.resume = true;
        tournament::run(&games, &settings, &Job::new()).unwrap();
        assert_eq!(sandbox.read("run/standings.csv"), standings);
    }
}
