use parlor::{Action, Agent, Forfeit, Game, Rng};
use testing::{agent, play_out};

use crate::tests::{CLASSIC, after};
use crate::{Rps, Throw, View};

/// What `name` plays in the first seat after `script`, and its explanation.
fn next_move(name: &str, options: &str, script: &str) -> (Throw, Option<String>) {
    let (game, state) = after(options, script);
    let mut agent = agent(&game, name);
    let action = agent.act(&game, &game.view(&state, 0), &[0, 1, 2], &mut Rng::new(1));
    (Throw::of(action.unwrap()), agent.explain())
}

/// The payoffs of `meta` in `seat` against `opponent`.
fn payoffs(game: &Rps, seat: usize, opponent: Box<dyn Agent<Rps>>, games: u64) -> Vec<f64> {
    let mut agents = vec![opponent];
    agents.insert(seat, agent(game, "meta"));
    (0..games)
        .map(|seed| game.payoff(&play_out(game, &mut agents, seed, |_, _| {}), seat))
        .collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Announces by lot, and throws by a rule.
struct Scripted<F>(F);

impl<F: FnMut(&View, &mut Rng) -> Throw + Send> Agent<Rps> for Scripted<F> {
    fn act(
        &mut self,
        _: &Rps,
        view: &View,
        all: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(if view.is_announcing() { rng.choose(all) } else { self.0(view, rng).action() })
    }
}

#[test]
fn bluffer_plays_the_worked_example() {
    let rounds = "rrr ".repeat(6) + &"rpp ".repeat(3) + "rss ";
    assert_eq!(next_move("bluffer", "", &rounds), (Throw::Scissors, None));
    let reasons = "predicted frequencies: rock 0.60, paper 0.30, scissors 0.10; \
        weights: rock 0.10, paper 0.60, scissors 0.80";
    let announced = rounds + "s";
    assert_eq!(next_move("bluffer", "", &announced), (Throw::Scissors, Some(reasons.into())));
    assert_eq!(next_move("bluffer:blend=0", "", &announced).0, Throw::Paper);
}

#[test]
fn bluffer_throws_as_if_it_had_announced_and_breaks_ties_towards_rock() {
    assert_eq!(next_move("bluffer", CLASSIC, "").0, Throw::Scissors);
    assert_eq!(next_move("bluffer:blend=0", CLASSIC, "").0, Throw::Rock);
    // Paper weighs 4/6, and scissors 1/6 + 1/2.
    assert_eq!(next_move("bluffer", CLASSIC, "rr rr rr rr rp rs").0, Throw::Paper);
}

#[test]
fn markov_beats_the_usual_follower_and_draws_lots_otherwise() {
    let chances = |name, script| {
        let (game, state) = after(CLASSIC, script);
        let (mut markov, mut chances) = (agent(&game, name), [0.0; 3]);
        let view = game.view(&state, 0);
        markov.policy().unwrap().probabilities(&game, &view, &[0, 1, 2], &mut chances);
        chances
    };
    assert_eq!(chances("markov", "rr rp rr"), [0.0, 0.0, 1.0]);
    assert_eq!(chances("markov", "rr rp rr rs rr"), [0.5, 0.0, 0.5]);
    assert_eq!(chances("markov", "rp rr"), [1.0 / 3.0; 3]);
    assert_eq!(chances("markov:order=2", "rr rp rr rs rr rp"), [0.0, 1.0, 0.0]);
    assert_eq!(chances("markov:order=2", "rp rs rr rp"), [1.0 / 3.0; 3]);
}

#[test]
fn meta_beats_bluffer_from_either_seat() {
    let game = testing::open::<Rps>("");
    for seat in 0..2 {
        let payoffs = payoffs(&game, seat, agent(&game, "bluffer"), 100);
        let wins = payoffs.iter().filter(|&&payoff| payoff > 0.0).count();
        assert!(wins >= 95, "{wins} in seat {seat}");
    }
}

#[test]
fn the_champion_beats_learned() {
    let (wins, _) = testing::wins_and_draws(&testing::open::<Rps>(""), "champion", "learned", 100);
    assert!(wins > 0.7, "{wins}");
}

#[test]
fn two_copies_of_meta_finish_their_race_on_even_terms() {
    let game = testing::open::<Rps>("rounds=150");
    let payoffs = payoffs(&game, 0, agent(&game, "meta"), 1000);
    let wins = payoffs.iter().filter(|&&payoff| payoff > 0.0).count();
    let losses = payoffs.iter().filter(|&&payoff| payoff < 0.0).count();
    assert!(wins + losses == 1000 && wins.abs_diff(500) < 50, "{wins} to {losses}");
}

#[test]
fn meta_nets_500_against_markov() {
    let game = testing::open::<Rps>(CLASSIC);
    let net = mean(&payoffs(&game, 0, agent(&game, "markov"), 8));
    assert!(net >= 500.0, "{net}");
}

/// Announcements go by lot here, so nothing else predicts these opponents.
#[test]
fn meta_learns_what_announcements_mean() {
    let game = testing::open::<Rps>("target=0,rounds=100");
    for (seat, steps) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)] {
        let rule = move |view: &View, _: &mut Rng| view.announced()[0].unwrap().turned(steps);
        let net = mean(&payoffs(&game, seat, Box::new(Scripted(rule)), 2));
        assert!(net >= 85.0, "{net} in seat {seat}, {steps} steps from the announcement");
    }
}

/// This opponent runs its own copy of `meta` on the other seat's view, and beats its throw.
#[test]
fn meta_falls_back_on_chance_when_it_is_read() {
    let game = testing::open::<Rps>(CLASSIC);
    let (rules, mut copy) = (game.clone(), agent(&game, "meta"));
    let mind_reader = move |view: &View, rng: &mut Rng| {
        let theirs = View { seat: view.opponent(), record: view.record.clone() };
        Throw::of(copy.act(&rules, &theirs, &[0, 1, 2], rng).unwrap()).counter()
    };
    let net = payoffs(&game, 0, Box::new(Scripted(mind_reader)), 1)[0];
    assert!(net > -200.0, "{net}");
}

#[test]
fn meta_catches_up_on_rounds_that_it_did_not_play() {
    let (throw, reasons) = next_move("meta", CLASSIC, &"rr rp rs ".repeat(8));
    assert_eq!(throw, Throw::Paper);
    assert!(reasons.unwrap().starts_with("predicted frequencies: rock 0.9"));
}

#[test]
fn meta_advises_the_throw_that_beats_a_habit() {
    let game = testing::open::<Rps>("announcer=none,target=0,rounds=30");
    let mut state = game.start();
    for round in 0..20 {
        game.apply(&mut state, round % 3);
        game.apply(&mut state, Throw::Rock.action());
    }
    let (mut meta, view) = (agent(&game, "meta"), game.view(&state, 0));
    for seed in 0..2 {
        let advice = meta.advise(&game, &view, &[0, 1, 2], &[], &mut Rng::new(seed)).unwrap();
        let [rock, paper, scissors] = advice.moves[..] else { panic!("{advice:?}") };
        assert!(paper.value > 0.6 && rock.value.abs() < 0.3 && scissors.value < -0.6, "{advice:?}");
        assert!(paper.probability == 1.0 && advice.belief[0].0 == "rock");
    }
}

#[test]
fn learned_beats_the_baselines() {
    for opponent in ["bluffer", "markov"] {
        let (wins, _) =
            testing::wins_and_draws(&testing::open::<Rps>(""), "learned", opponent, 100);
        assert!(wins > 0.9, "{opponent}: {wins}");
    }
}
