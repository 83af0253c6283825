use std::collections::HashMap;

use parlor::games::{dominoes::Dominoes, kuhn::Kuhn, leduc::Leduc};

use super::*;
use crate::game::{Match, Turn};
use crate::testing::open;

type Chances = HashMap<String, f64>;
/// A seat's view at a turn, with its move if the turn was its own.
type Log<G> = Vec<(<G as Game>::View, Option<Action>)>;

/// What `seat` sees of a random game, up to its last turn.
fn random_log<G: Game>(game: &G, seat: Seat, seed: u64, most_turns: usize) -> Log<G> {
    let (mut current, mut rng) = (Match::new(game.clone(), seed).unwrap(), Rng::new(seed));
    let mut log = Log::<G>::new();
    while let Some(mover) = current.advance().unwrap() {
        let action = rng.choose(current.legal());
        log.push((game.view(current.state(), seat), (mover == seat).then_some(action)));
        current.play(action).unwrap();
    }
    log.truncate(most_turns);
    log.dedup_by(|a, b| a.1.is_none() && a == b);
    log.truncate(log.iter().rposition(|seen| seen.1.is_some()).map_or(0, |last| last + 1));
    log
}

/// Walks every history, with the other seats playing at random, and sums those that give `log`.
fn enumerate<G: Game>(
    game: &G,
    seat: Seat,
    state: G::State,
    log: &[(G::View, Option<Action>)],
) -> Chances {
    let (mut steps, mut rest) = (Vec::new(), log);
    match game.turn(&state) {
        Turn::Over => {}
        Turn::Chance => game.chance_outcomes(&state, &mut steps),
        Turn::Seat(mover) => {
            let (view, played) = &log[0];
            if *view != game.view(&state, seat) || played.is_some() != (mover == seat) {
                return Chances::new();
            }
            if log.len() == 1 {
                return [(format!("{state:?}"), 1.0)].into();
            }
            let legal = played.map_or_else(|| crate::game::branches(game, &state), |own| vec![own]);
            (steps, rest) = (legal.into_iter().map(|action| (action, 1)).collect(), &log[1..]);
        }
    }
    let (mut chances, whole) = (Chances::new(), steps.iter().map(|step| step.1).sum::<u32>());
    for (action, ways) in steps {
        let mut child = state.clone();
        game.apply(&mut child, action);
        for (end, chance) in enumerate(game, seat, child, rest) {
            *chances.entry(end).or_default() += chance * f64::from(ways) / f64::from(whole);
        }
    }
    chances
}

fn infer<G: Game>(game: &G, seat: Seat, log: &Log<G>, guesses: usize) -> Vec<(G::State, f64)> {
    let mut inference = Inference::new(seat, Limits { guesses, repair: 2_000_000 });
    log.iter().for_each(|(view, played)| inference.observe(view, *played));
    inference.states(game, None)
}

/// The total variation distance from the true probabilities.
fn error<G: Game>(game: &G, seat: Seat, log: &Log<G>, found: Vec<(G::State, f64)>) -> f64 {
    let mut gaps = enumerate(game, seat, game.start(), log);
    let whole: f64 = gaps.values().sum();
    gaps.values_mut().for_each(|chance| *chance /= whole);
    for (state, weight) in found {
        *gaps.get_mut(&format!("{state:?}")).expect("only possible states are guessed") -= weight;
    }
    gaps.values().map(|gap| gap.abs()).sum::<f64>() / 2.0
}

fn is_exact<G: Game>(game: &G) {
    for (seed, seat) in (0..40).zip([0, 1].into_iter().cycle()) {
        let log = random_log(game, seat, seed, usize::MAX);
        assert!(error(game, seat, &log, infer(game, seat, &log, 64)) < 1e-9, "{log:?}");
    }
}

#[test]
fn in_poker_the_guesses_have_exactly_the_right_probabilities() {
    is_exact(&open::<Kuhn>(""));
    is_exact(&open::<Leduc>(""));
}

#[test]
fn one_repaired_guess_spreads_to_the_right_probabilities() {
    let game = open::<Leduc>("");
    for seed in 0..6 {
        let (log, rng) = (random_log(&game, 1, seed, usize::MAX), &mut Rng::new(seed));
        let seen = |(view, played): &(_, Option<Action>)| Seen {
            view: Clone::clone(view),
            is_own: played.is_some(),
            played: *played,
            is_unwatched: false,
        };
        let seen: Vec<_> = log.iter().map(seen).collect();
        let rules = &mut Rules::new(&game, 1, &seen, None);
        let found = repair::find(rules, &[], seen.len(), 100_000, rng).unwrap();
        let spread = repair::spread(rules, vec![found], 2000, rng);
        let states = spread.into_iter().map(|guess| (guess.state, guess.weight)).collect();
        assert!(error(&game, 1, &log, states) < 0.04, "{log:?}");
    }
}

#[test]
fn a_deal_too_large_to_list_is_found_by_repair() {
    let game = open::<Dominoes>("");
    for seed in 0..3 {
        let log = random_log(&game, 0, seed, 6);
        let states = infer(&game, 0, &log, 64);
        assert!(states.len() > 1, "{log:?}");
        assert!(states.iter().all(|(state, _)| game.view(state, 0) == log[log.len() - 1].0));
    }
}

#[test]
fn a_seat_that_is_shown_only_its_own_turns_is_followed_too() {
    let game = open::<Leduc>("");
    for seed in 0..20 {
        let log = random_log(&game, 1, seed, usize::MAX);
        let (mut inference, mut chosen) =
            (Inference::new(1, Limits { guesses: 64, repair: 0 }), None);
        for (view, played) in log.iter().filter(|seen| seen.1.is_some()) {
            inference.begin_turn(view, std::mem::replace(&mut chosen, *played));
        }
        assert!(error(&game, 1, &log, inference.states(&game, None)) < 1e-9, "{log:?}");
    }
}
