//! The arena on a toy game, with agents that show what was done to them.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::*;
use crate::agent::copies;
use crate::base::run_folder::RunFolder;
use crate::{Action, Agent, Forfeit, Game, RandomAgent, Rng, Seat, Turn};

/// A lot picks a lucky seat, then each seat throws 0, 1 or 2, and each beats the one below it in a
/// ring. The seat that beats most others wins, and the first from the lucky one on breaks a tie.
#[derive(Clone)]
struct Ring(usize);

impl Game for Ring {
    const NAME: &'static str = "ring";
    type State = Vec<Action>;
    type View = ();

    fn seats(&self) -> usize {
        self.0
    }
    fn start(&self) -> Vec<Action> {
        Vec::new()
    }
    fn turn(&self, state: &Vec<Action>) -> Turn {
        match state.len() {
            0 => Turn::Chance,
            played if played <= self.0 => Turn::Seat(played - 1),
            _ => Turn::Over,
        }
    }
    fn view(&self, _: &Vec<Action>, _: Seat) {}
    fn legal_actions(&self, _: &(), actions: &mut Vec<Action>) {
        actions.extend(0..3);
    }
    fn chance_outcomes(&self, _: &Vec<Action>, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend((0..self.0 as Action).map(|seat| (seat, 1)));
    }
    fn apply(&self, state: &mut Vec<Action>, action: Action) {
        state.push(action);
    }
    fn payoff(&self, state: &Vec<Action>, seat: Seat) -> f64 {
        let (lucky, throws) = (usize::from(state[0]), &state[1..]);
        let beaten = |&seat: &Seat| throws.iter().filter(|&x| (x + 1) % 3 == throws[seat]).count();
        let winner = (0..self.0).rev().map(|step| (lucky + step) % self.0).max_by_key(beaten);
        if winner == Some(seat) { 1.0 } else { -1.0 }
    }
}

/// Always throws the same, and counts the games that it has begun and not ended.
#[derive(Clone)]
struct Always(Action, Arc<AtomicI64>);

impl Agent<Ring> for Always {
    fn act(&mut self, _: &Ring, _: &(), _: &[Action], _: &mut Rng) -> Result<Action, Forfeit> {
        Ok(self.0)
    }
    fn start(&mut self, _: Seat, _: u64) -> Result<(), Forfeit> {
        self.1.fetch_add(1, Relaxed);
        if self.0 == REFUSES_TO_START { Err(Forfeit::new("asleep")) } else { Ok(()) }
    }
    fn end(&mut self, _: &[f64]) {
        self.1.fetch_sub(1, Relaxed);
    }
}

const ILLEGAL: Action = 7;
const REFUSES_TO_START: Action = 8;

fn always(throw: Action) -> impl Fn() -> Always {
    move || Always(throw, Arc::default())
}

fn row<'a>(results: &'a Results, agent: &str) -> &'a Standing {
    results.standings().iter().find(|row| row.agent() == agent).unwrap()
}

#[test]
fn duplicate_deals_cancel_pure_luck() {
    let tournament = Tournament::new(Ring(3)).agent("a", always(0)).agent("a", always(0));
    let results = tournament.format(Format::Gauntlet).games(299).run().unwrap();
    let (lone, copies) = (row(&results, "a"), row(&results, "a#2"));
    assert_eq!((lone.games(), lone.wins(), copies.games(), copies.wins()), (300, 100, 600, 200));
    assert!(lone.win_rate().low < lone.win_rate().high);
}

#[test]
fn a_deadline_cuts_a_gauntlet_short_evenly_and_a_far_one_changes_nothing() {
    let agents = ["a", "b", "c"].map(|label| (label.to_owned(), copies(RandomAgent)));
    let until =
        |wait| Gauntlet::play_until(&Ring(3), &agents, 60, 5, Instant::now() + wait).unwrap();
    let whole = Gauntlet::play(&Ring(3), &agents, 60, 5).unwrap();
    assert_eq!(until(Duration::from_secs(3600)).to_json(), whole.to_json());
    let short = until(Duration::ZERO);
    assert_eq!(short.opponents().map(|(_, own)| own.games()).collect::<Vec<_>>(), [3, 3]);
    assert_eq!(short.overall().unwrap().games(), 6);
}

#[test]
fn a_cycle_is_pointed_out() {
    let enter = |tournament: Tournament<_>, x| tournament.agent(format!("t{x}"), always(x));
    let results = (0..3).fold(Tournament::new(Ring(2)).games(100), enter).run().unwrap();
    assert_eq!(results.cycles, [["t0", "t2", "t1"]]);
    assert!(results.to_string().contains("t0 beats t2 beats t1 beats t0"));
    assert_eq!(results.matchup("t1", "t0").unwrap().wins(), 100);
}

#[test]
fn a_failing_agent_comes_last_and_every_started_agent_is_ended() {
    for (seats, fault) in [(2, ILLEGAL), (2, REFUSES_TO_START), (4, ILLEGAL), (4, REFUSES_TO_START)]
    {
        let open_games = Arc::new(AtomicI64::new(0));
        let agents = [("bad", fault), ("good", 0)]
            .map(|(label, throw)| (label.to_owned(), copies(Always(throw, open_games.clone()))));
        let gauntlet = Gauntlet::play(&Ring(seats), &agents, 400, 0).unwrap();
        let (bad, good) = (row(gauntlet.results(), "bad"), row(gauntlet.results(), "good"));
        assert_eq!((bad.forfeits(), bad.losses(), bad.mean_payoff().value), (400, 400, -1.0));
        // At four seats the random stand-in wins 5 games in 12, which then nobody wins.
        assert!(if seats == 2 { good.wins() == 400 } else { (200..270).contains(&good.wins()) });
        assert!(gauntlet.results().crosstable.iter().all(|row| row.standing.draws() == 0));
        assert_eq!(open_games.load(Relaxed), 0);
    }
}

#[test]
fn agents_are_made_once_a_worker_and_results_ignore_the_threads() {
    let run = |threads: usize| {
        let made = Arc::new(AtomicI64::new(0));
        let counter = made.clone();
        let tournament = Tournament::new(Ring(5)).games(3000).agent("rock", always(0));
        let tournament = tournament.agent("random", move || {
            counter.fetch_add(1, Relaxed);
            RandomAgent
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let results = pool.install(|| tournament.run()).unwrap();
        assert!(made.load(Relaxed) <= 1 + 3 * threads as i64);
        results.standings().to_vec()
    };
    assert_eq!(run(1), run(3));
}

#[test]
fn intervals_of_whole_tournaments_cover_the_truth() {
    // Against `random` every throw wins half of the time, and 1 always beats 0.
    let tournament = (Tournament::new(Ring(2)).format(Format::Gauntlet).games(400))
        .agent("paper", always(1))
        .agent("rock", always(0))
        .agent("random", || RandomAgent);
    let covers = |&seed: &u64| {
        let rate = row(&tournament.clone().seed(seed).run().unwrap(), "paper").win_rate();
        (rate.low..=rate.high).contains(&0.75)
    };
    let covered = (0..1000).filter(covers).count();
    assert!((930..=970).contains(&covered), "{covered}");
}

#[test]
fn among_equals_the_chance_of_being_better_is_calibrated_and_fair_seats_pass() {
    let tournament = Tournament::new(Ring(2)).games(200);
    let tournament = tournament.agent("a", || RandomAgent).agent("b", || RandomAgent);
    let runs: Vec<_> = (0..1000).map(|seed| tournament.clone().seed(seed).run().unwrap()).collect();
    // Either may lead, so a chance above 95% comes one time in ten, and above 75% in two.
    let above = |chance| runs.iter().filter(|run| run.chances[0].unwrap() > chance).count();
    assert!((70..130).contains(&above(0.95)), "{}", above(0.95));
    assert!((450..550).contains(&above(0.75)), "{}", above(0.75));
    let alarms = runs.iter().filter(|run| run.to_string().contains("imbalance")).count();
    assert!(alarms <= 20, "{alarms}");
}

#[test]
fn a_fault_of_the_host_stops_a_tournament_outside_any_job() {
    let tournament = Tournament::new(Ring(2)).agent("a", always(0)).agent("b", || {
        crate::Job::current().fail(crate::Error::failure("out of files"));
        RandomAgent
    });
    assert_eq!(tournament.run().unwrap_err().to_string(), "out of files");
}

#[test]
fn a_gauntlet_overwrites_an_earlier_ones_files() {
    let dir = tempfile::tempdir().unwrap();
    let folder = RunFolder::create(dir.path()).unwrap();
    let agents = ["new", "z", "a"].map(|label| (label.to_owned(), copies(RandomAgent)));
    for games in [50, 10] {
        let written = Gauntlet::play_into(&Ring(2), &agents, games, 1, &folder).unwrap();
        let log = std::fs::read_to_string(folder.file("games.csv")).unwrap();
        assert_eq!(log.lines().count() as u64, 1 + 2 * games);
        assert!(written.opponents().map(|row| row.0).eq(["z", "a"]));
        assert_eq!(
            written.to_json(),
            Gauntlet::play(&Ring(2), &agents, games, 1).unwrap().to_json()
        );
    }
}
