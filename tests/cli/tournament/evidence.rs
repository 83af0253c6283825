//! What counts as evidence: no repeated game, and no easier schedule.

use parlor::arena::{Estimate, Standing, Tournament};
use parlor::{Action, Agent, Forfeit, Game, Rng, Seat, Turn};

use super::{assert_same_files, order, rows};
use crate::support::Sandbox;

/// Each seat names a number below this one in secret, and the higher wins.
#[derive(Clone)]
struct Higher(Action);

impl Game for Higher {
    const NAME: &'static str = "higher";
    type State = Vec<Action>;
    type View = ();

    fn seats(&self) -> usize {
        2
    }
    fn start(&self) -> Vec<Action> {
        Vec::new()
    }
    fn turn(&self, named: &Vec<Action>) -> Turn {
        if named.len() < 2 { Turn::Seat(named.len()) } else { Turn::Over }
    }
    fn view(&self, _: &Vec<Action>, _: Seat) {}
    fn legal_actions(&self, _: &(), actions: &mut Vec<Action>) {
        actions.extend(0..self.0);
    }
    fn apply(&self, named: &mut Vec<Action>, action: Action) {
        named.push(action);
    }
    fn payoff(&self, named: &Vec<Action>, seat: Seat) -> f64 {
        named[seat].cmp(&named[1 - seat]) as i8 as f64
    }
}

/// Names 0 with this chance, and otherwise one of so many numbers from 2.
struct Mixed(f64, usize);

impl Agent<Higher> for Mixed {
    fn act(&mut self, _: &Higher, _: &(), _: &[Action], rng: &mut Rng) -> Result<Action, Forfeit> {
        Ok(if rng.chance(self.0) { 0 } else { 2 + rng.below(self.1) as Action })
    }
}

struct One;

impl Agent<Higher> for One {
    fn act(&mut self, _: &Higher, _: &(), _: &[Action], _: &mut Rng) -> Result<Action, Forfeit> {
        Ok(1)
    }
}

/// The results, over 300 seeds, of an agent that wins 70% of its games with one of `ways` numbers.
fn simulate(game: Higher, ways: usize) -> Vec<Standing> {
    let tournament = Tournament::new(game).games(200).agent("mixed", move || Mixed(0.3, ways));
    let tournament = tournament.agent("one", || One);
    let run = |seed| tournament.clone().seed(seed).run().unwrap().matchup("mixed", "one").cloned();
    (0..300).filter_map(run).collect()
}

fn coverage(runs: &[Standing], figure: fn(&Standing) -> Estimate, truth: f64) -> usize {
    runs.iter().map(figure).filter(|it| (it.low..=it.high).contains(&truth)).count() / 3
}

fn mean(runs: &[Standing], figure: fn(Estimate) -> f64) -> f64 {
    runs.iter().map(|run| figure(run.score())).sum::<f64>() / 300.0
}

#[test]
fn agents_that_randomise_keep_true_estimates_and_their_coverage() {
    // Losses come in two games only, so counting each distinct game once would give up to 98%.
    let widths = [1, 10, 190].map(|ways| {
        let runs = simulate(Higher(200), ways);
        assert!((mean(&runs, |score| score.value) - 0.7).abs() < 0.006, "{ways}");
        assert!(coverage(&runs, Standing::score, 0.7) >= 94, "{ways}");
        assert!(coverage(&runs, Standing::mean_payoff, 0.4) >= 94, "{ways}");
        assert!(coverage(&runs, Standing::elo, 200.0 * (0.7f64 / 0.3).log10()) >= 94, "{ways}");
        mean(&runs, |score| score.high - score.low)
    });
    // Wilson's widths for 22 and for 120 games, about as many as are distinct, are 0.36 and 0.16.
    let [few, some, many] = widths;
    assert!(
        few > 0.6 && (0.33..0.45).contains(&some) && (0.15..0.18).contains(&many),
        "{widths:?}"
    );
}

#[test]
fn a_tiny_game_counts_in_full_only_if_the_agents_vary() {
    let runs = simulate(Higher(3), 1);
    assert!((92..=98).contains(&coverage(&runs, Standing::score, 0.7)));
    let fixed = Tournament::new(Higher(3)).agent("two", || Mixed(0.0, 1)).agent("one", || One);
    assert!(fixed.run().unwrap().standings()[0].score().low < 0.5);
}

#[test]
fn two_games_played_again_and_again_prove_nothing() {
    let sandbox = Sandbox::new();
    let line = "tournament rps bluffer bluffer:blend=0";
    let [few, many] = [2, 400].map(|games| sandbox.json(&format!("{line} --games {games}")));
    let figure = |summary: &serde_json::Value, key| summary["standings"][0][key].as_f64().unwrap();
    assert_eq!(figure(&many, "score"), figure(&few, "score"));
    assert!(figure(&many, "score_low") <= figure(&few, "score_low") + 1e-9);
    assert!(figure(&many, "elo_low") < 0.0);
    assert!(many["ranking"][0]["chance_better"].as_f64().unwrap() < 0.9);
    assert!(many["remarks"][0].as_str().unwrap().contains("--opening-moves 4"));

    let test = sandbox.json(&format!("{line} --sprt=0,100 --out test"));
    assert!(test["sprt"]["verdict"] == "undecided" && test["games"] == 200, "{test}");
    assert!(sandbox.ok("tournament --resume --out test").contains("the games only repeat"));
}

#[test]
fn repeats_count_the_same_on_any_threads_and_after_a_merge_or_a_resume() {
    let sandbox = Sandbox::new();
    let line =
        "tournament rps:target=3 bluffer bluffer:blend=0 random --opening-moves 2 --games 5000";
    sandbox.ok(&format!("{line} --threads 1 --out one"));
    sandbox.ok(&format!("{line} --threads 3 --out three"));
    assert_same_files(&sandbox, "one", "three");
    let log = sandbox.read("one/games.csv");
    sandbox.write("three/games.csv", &log[..log.len() / 2]);
    sandbox.ok("tournament --resume --out three");
    assert_same_files(&sandbox, "one", "three");
    for shard in 1..=2 {
        sandbox.ok(&format!("{line} --shard {shard}/2 --out part-{shard}"));
    }
    assert!(sandbox.ok("merge part-1 part-2 --out merged").contains("Few distinct games"));
    assert_same_files(&sandbox, "one", "merged");
}

#[test]
fn agents_that_have_not_met_are_not_ranked_against_each_other() {
    let sandbox = Sandbox::new();
    // This shard lacks the second table, at which the first agent meets the last.
    let line = "tournament rps random meta markov --games 2 --shard 1/2";
    let summary = sandbox.json(&format!("{line} --out run"));
    let tables: Vec<_> =
        rows(&sandbox, "run/games.csv").iter().map(|x| x["table"].clone()).collect();
    assert_eq!(tables, ["1", "1", "3", "3"]);
    assert!(order(&summary).len() == 2 && !order(&summary).contains(&"markov"));
    assert_eq!(summary["unranked"], serde_json::json!(["markov"]));
    assert!(sandbox.read("run/report.html").contains("Not ranked until"));
    assert_eq!(rows(&sandbox, "run/matchups.csv").len(), 4);
}

#[cfg(unix)]
#[test]
fn all_tables_meet_before_any_plays_on() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    sandbox.write("bot.py", super::BOT);
    let line = "tournament kuhn 'exec:python3 bot.py 0.05 -1' random raiser --threads 1 --out run";
    let mut run = sandbox.command(line).stderr(std::process::Stdio::null()).spawn().unwrap();
    let saved = || std::fs::read_to_string(sandbox.path("run/games.csv")).unwrap_or_default();
    while saved().lines().count() < 8 && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    kill_process(Pid::from_child(&run), Signal::INT).unwrap();
    run.wait().unwrap();
    let games = rows(&sandbox, "run/games.csv");
    assert!(games[..6].iter().map(|game| &game["table"]).eq(["1", "1", "2", "2", "3", "3"]));
    assert_eq!(rows(&sandbox, "run/standings.csv").len(), 3);
}
