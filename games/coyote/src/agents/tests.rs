use parlor::{Action, Game, Rng, Turn};
use testing::{agent, play_out, wins_and_draws};

use crate::tests::after;
use crate::{CALL, Coyote};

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
fn options_move_the_numbers() {
    for (name, script, expected) in [
        ("margin:margin=2", "@0 3 20 x2 b8", CALL),
        ("margin:margin=6", "@0 3 20 x2 b11", 12),
        ("margin:opening=4", "@0 3 20 x2", 4),
        ("counter:raise=3", "@0 20 1 15 b2", 5),
        ("counter:raise=200", "@0 20 1 15 b2", 140),
        ("sampler:first_raise=1", "@0 20 1 15 b2", 3),
        ("helper:window=1", "@0 20 1 15 b2", 3),
        ("style:nerve=-100", "@0 20 1 15 b2", CALL),
        ("style:nerve=100,raise=1", "@0 1 1 1 b50", 51),
    ] {
        assert_eq!(reply(name, "players=3", script), expected, "{name}");
    }
    // If any bid may be a bluff, the bids say little.
    assert_eq!(reply("bayes:bluff=10", "players=4", "@0 1 1 2 20 b18 b19 b20"), CALL);
}

#[test]
fn the_helper_leaves_open_what_the_recipe_says() {
    // It sees a 10 and must hold another, so its estimate is 20.
    for estimate in ["draw", "bayes"] {
        for (last, expected) in
            [(3, 4..10), (17, 18..21), (20, 21..22), (28, 29..30), (29, 0..1), (140, 0..1)]
        {
            let (game, state) = after("players=2,deck=10+10+10", &format!("@0 10 10 b{last}"));
            let (view, mut legal) = (game.view(&state, 1), Vec::new());
            game.legal_actions(&view, &mut legal);
            let mut chances = vec![0.0; legal.len()];
            let mut helper = agent(&game, &format!("helper:estimate={estimate}"));
            helper.policy().unwrap().probabilities(&game, &view, &legal, &mut chances);
            let open = legal.into_iter().zip(chances).filter(|&(_, chance)| chance > 0.0);
            assert!(open.map(|(action, _)| action).eq(expected), "{estimate} after {last}");
        }
    }
}

#[test]
fn the_helper_that_reads_the_bids_is_not_put_off_by_what_it_sees() {
    // It sees 4, and the bids make sense only if it holds 15 or 20.
    let script = "@0 1 1 2 20 b17 b18 b19";
    assert_eq!(reply("helper:estimate=bayes,patience=1", "players=4", script), 20);
}

#[test]
fn the_helper_matches_the_cross_check() {
    let games = 6000;
    for (patience, among) in [(0, [0.235, 0.03]), (4, [0.316, 0.066]), (9, [0.387, 0.075])] {
        for (others, expected) in ["sampler", "margin"].into_iter().zip(among) {
            let hero = format!("helper:patience={patience}");
            let (wins, _) = wins_and_draws(&testing::open::<Coyote>(""), &hero, others, games);
            // The cross-check itself rests on 3,000 games.
            let error = (expected * (1.0 - expected) * (1.0 / games as f64 + 1.0 / 3000.0)).sqrt();
            assert!((wins - expected).abs() < 3.0 * error, "{hero} among {others}: {wins}");
        }
    }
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
        let (wins, _) = wins_and_draws(&testing::open::<Coyote>(""), hero, others, games);
        let error = (expected * (1.0 - expected) / games as f64).sqrt();
        assert!((wins - expected).abs() < 3.5 * error, "{hero} among {others}: {wins}");
    }
}

#[test]
fn stated_probabilities_match_the_play() {
    ["sampler", "helper:window=2,patience=2"].into_iter().for_each(check_stated_probabilities);
}

fn check_stated_probabilities(name: &str) {
    let game = testing::open::<Coyote>("players=2,lives=1,max_bid=9,deck=1+2+5+?");
    let mut agents = [agent(&game, name), agent(&game, name)];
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
            assert!(gap < 2.0 / visits.sqrt(), "{name}: {view:?}");
        }
    }
    assert!(later_turns > 5);
}

#[test]
fn the_champion_would_rather_see_the_leader_lose_a_life() {
    // Seat 0 looks on, as seat 2 calls the bid of seat 1.
    let worth = |lives: [u8; 3], bid: &str| {
        let (game, mut state) = after("players=3", &format!("@0 5 5 5 b1 {bid}"));
        state.lives[..3].copy_from_slice(&lives);
        let outlook = parlor::Determinize::outlook(&game, &game.view(&state, 0), vec![0.0; 3]);
        outlook.unwrap()(&state, CALL).unwrap()
    };
    let [bidder_loses, caller_loses] = ["b16", "b15"].map(|bid| worth([1, 2, 1], bid));
    // Then it is one of three equals, or has to win two rounds running.
    let chance = |payoff: f64| (payoff + 0.5) / 1.5;
    assert!((chance(bidder_loses.payoff) - 1.0 / 3.0).abs() < 1e-3);
    assert!((chance(caller_loses.payoff) - 0.25).abs() < 1e-3);
    assert!(bidder_loses.reward > caller_loses.reward);
}
