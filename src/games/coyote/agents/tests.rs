use super::super::tests::after;
use super::super::{CALL, Coyote};
use crate::agent::Listed;
use crate::base::rng::Rng;
use crate::game::{Action, Game, Turn};
use crate::testing::{agent, play_out, wins_and_draws};

fn reply(name: &str, options: &str, script: &str) -> Action {
    let (game, state) = after(options, script);
    let Turn::Seat(seat) = game.turn(&state) else { panic!("nobody is to move") };
    let (view, mut legal) = (game.view(&state, seat), Vec::new());
    game.legal_actions(&view, &mut legal);
    agent(&game, name).act(&game, &view, &legal, &mut Rng::new(0)).unwrap()
}

#[test]
fn margin_calls_at_five_above_what_it_sees() {
    assert_eq!(reply("margin", "players=3", "@0 3 20 x2 b10"), 11);
    assert_eq!(reply("margin", "players=3", "@0 3 20 x2 b11"), CALL);
}

#[test]
fn counter_raises_on_a_tie() {
    // It sees a 2 and holds 1, 3 or 5, so 5 is as likely reached as not passed.
    assert_eq!(reply("counter", "players=2,deck=1+2+3+5", "@0 2 1 b5"), 6);
    assert_eq!(reply("counter", "players=2,deck=1+2+3+5", "@0 2 1 b6"), CALL);
}

#[test]
fn bayes_reads_a_high_card_from_the_bids() {
    let script = "@0 1 1 2 20 b18 b19 b20";
    assert_eq!(reply("counter", "players=4", script), CALL);
    assert_ne!(reply("bayes", "players=4", script), CALL);
}

#[test]
fn the_baselines_match_the_cross_check() {
    let games = 6000;
    for (hero, others, expected) in [
        ("sampler", "counter", 0.011),
        ("sampler", "margin", 0.009),
        ("counter", "sampler", 0.497),
        ("counter", "margin", 0.138),
        ("margin", "sampler", 0.524),
        ("margin", "counter", 0.188),
    ] {
        let (wins, _) = wins_and_draws(&Coyote::with(""), hero, others, games);
        let error = (expected * (1.0 - expected) / games as f64).sqrt();
        assert!((wins - expected).abs() < 3.5 * error, "{hero} among {others}: {wins}");
    }
}

#[test]
fn samplers_stated_probabilities_match_its_play() {
    let game = Coyote::with("players=2,lives=1,max_bid=9,deck=1+2+5+?");
    let mut agents = [agent(&game, "sampler"), agent(&game, "sampler")];
    let mut seen = std::collections::HashMap::<_, [f64; 10]>::new();
    for seed in 0..40_000 {
        play_out(&game, &mut agents, seed, |state, action| {
            if let Turn::Seat(seat) = game.turn(state) {
                seen.entry(game.view(state, seat)).or_default()[usize::from(action)] += 1.0;
            }
        });
    }
    let mut later_turns = 0;
    for (view, counts) in seen {
        let (visits, mut legal): (f64, _) = (counts.iter().sum(), Vec::new());
        game.legal_actions(&view, &mut legal);
        let mut stated = vec![0.0; legal.len()];
        agents[0].policy().unwrap().probabilities(&game, &view, &legal, &mut stated);
        later_turns += usize::from(visits > 100.0 && view.bids().count() >= 2);
        for (&action, stated) in legal.iter().zip(stated) {
            let gap = (counts[usize::from(action)] / visits - stated).abs();
            assert!(gap < 2.0 / visits.sqrt(), "{view:?}");
        }
    }
    assert!(later_turns > 5);
}
