//! Games as arrays.

use parlor::ops::encoded::*;
use parlor::{Job, Registry};

fn encoding_of(game: &str) -> Encoding {
    Encoding::new(&Registry::built_in().open(game).unwrap(), None).unwrap()
}

fn last_open(observation: &Observation) -> usize {
    observation.moves.iter().rposition(Option::is_some).unwrap()
}

#[test]
fn an_environment_follows_the_match_of_its_seed() {
    let game = parlor::Registry::built_in().open("coyote").unwrap();
    let encoding = Encoding::new(&game, Some("reader")).unwrap();
    let mut environment = Environment::alone(&encoding).unwrap();
    for seed in 0..5 {
        environment.reset(Some(seed)).unwrap();
        let mut plain = game.start(seed).unwrap();
        while let Some(seat) = plain.advance().unwrap() {
            let seen = encoding.observe(&plain.position().unwrap()).unwrap();
            assert_eq!(environment.seat(), seat);
            assert_eq!(environment.observation().features, seen.features);
            plain.play(seen.moves[last_open(&seen)].unwrap()).unwrap();
            environment.step(last_open(&seen)).unwrap();
        }
        let payoffs: Vec<f64> = plain.finishes().unwrap().iter().map(|end| end.payoff).collect();
        assert_eq!(environment.payoffs(), Some(&payoffs[..]));
    }
}

#[test]
fn an_output_that_is_not_open_loses_the_game() {
    let mut hand = Environment::alone(&encoding_of("leduc")).unwrap();
    assert!(hand.step(1).unwrap_err().to_string().contains("call reset"));
    hand.reset(Some(0)).unwrap();
    assert!(hand.step(3).unwrap_err().to_string().contains("from 0 to 2"));
    // Nobody can fold before a bet.
    hand.step(0).unwrap();
    assert_eq!((hand.is_forfeited(), hand.payoffs()), (true, Some(&[-13.0, 0.0][..])));
}

#[test]
fn self_play_is_the_same_on_any_threads() {
    let mut settings = self_play::Settings::new("dominoes", "rarity");
    (settings.games, settings.keep_unencoded) = (Some(100), true);
    let on =
        |threads| self_play::run(&Registry::built_in(), &settings, &Job::new().threads(threads));
    let samples = on(1).unwrap();
    assert_eq!(samples, on(3).unwrap());
    assert_eq!(samples.game.last(), Some(&99));
}
