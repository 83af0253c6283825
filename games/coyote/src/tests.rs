use parlor::{Game, Rng, Seat, Turn};
use testing::Conformance;

use super::cards::{Card, Tally};
use super::rules::Phase;
use super::*;

pub(super) fn cards(names: &str) -> Vec<Card> {
    names.split(' ').map(|name| Card::parse(name).unwrap()).collect()
}

/// Plays a script of card names, bids (`b7`), calls (`!`) and an opener (`@0`).
pub(super) fn play(game: &Coyote, state: &mut State, script: &str) {
    for word in script.split(' ') {
        let action = match word.split_at(1) {
            ("!", _) => CALL,
            ("b" | "@", number) => number.parse().unwrap(),
            _ => Card::parse(word).unwrap().index() as u16,
        };
        game.play(state, action).unwrap();
    }
}

pub(super) fn after(options: &str, script: &str) -> (Coyote, State) {
    let game = testing::open::<Coyote>(options);
    let mut state = game.start();
    play(&game, &mut state, script);
    (game, state)
}

fn swap_own_card(_: &Coyote, state: &State, seat: Seat, rng: &mut Rng) -> State {
    let mut state = state.clone();
    if let Some(own) = state.cards[seat] {
        let other = state.pile.sample(rng);
        state.pile.remove(other);
        state.pile.add(own);
        state.cards[seat] = Some(other);
    }
    state
}

#[test]
fn conforms() {
    for options in ["", "players=10,lives=1", "players=2,max_bid=4,deck=1+2+?"] {
        let game = testing::open::<Coyote>(options);
        let styles = ["cautious", "bold", "jumper", "bluffer", "erratic", "follower", "trapper"];
        let styles = styles.map(|kind| format!("style:kind={kind}"));
        Conformance::new(&game)
            .hiding(swap_own_card)
            .agents(&[
                "sampler",
                "margin",
                "persona",
                "persona:base=learned",
                "champion:effort=0.05",
                "counter",
                "bayes",
                "minimax:depth=3",
                "ismcts:simulations=9",
            ])
            .agents(&styles.each_ref().map(String::as_str))
            .run();
        testing::check_sampled_states(&game);
    }
}

#[test]
fn worked_totals() {
    for (names, total) in
        [("20 5 max0 x2", 10), ("-5 -10 max0 night", -10), ("15 15 max0", 15), ("3 4 ? x2", 14)]
    {
        assert_eq!(Tally::of(cards(names)).total(), total, "{names}");
    }
}

#[test]
fn a_bid_equal_to_the_total_stands_and_the_loser_opens() {
    let (game, mut state) = after("players=3", "@0 3 4 ? b14 ! x2");
    assert_eq!((&state.lives[..3], state.discards.len()), (&[3, 2, 3][..], 4));
    play(&game, &mut state, "1 1 1");
    assert_eq!(game.turn(&state), Turn::Seat(1));
    play(&game, &mut state, "b4 !");
    assert_eq!(state.lives[..3], [3, 1, 3]);
}

#[test]
fn after_an_elimination_the_other_party_opens() {
    let (game, mut state) = after("players=4,lives=1", "@1 1 1 1 1 b2 ! 2 2 2");
    assert_eq!(game.turn(&state), Turn::Seat(1));
    play(&game, &mut state, "b9 ! 3 3");
    assert_eq!(game.turn(&state), Turn::Seat(3));
    play(&game, &mut state, "b6 !");
    assert_eq!(state.phase, Phase::Over);
    assert_eq!([0, 1, 2, 3].map(|seat| game.place(&state, seat)), [2, 3, 4, 1]);
    assert_eq!([0, 3].map(|seat| game.payoff(&state, seat)), [-1.0 / 3.0, 1.0]);
}

#[test]
fn night_or_a_short_pile_shuffles_all_cards_back() {
    let discards = |options, script| after(options, script).1.discards.len();
    assert_eq!(discards("players=2", "@0 1 night b1 !"), 0);
    assert_eq!(discards("players=2", "@0 1 ? b1 ! night"), 0);
    assert_eq!(discards("players=2,deck=1+2+3+4", "@0 1 2 b1 !"), 0);
    assert_eq!(discards("players=2,deck=1+2+3+4+5", "@0 1 2 b1 !"), 2);
}

#[test]
fn bad_decks_are_refused() {
    for (options, cause) in [
        ("players=3,deck=1+2+3", "too small"),
        ("players=2,deck=1+x2+x2", "only one 'x2'"),
        ("deck=1+nigth", "did you mean 'night'"),
    ] {
        let message = <Coyote as parlor::BuiltIn>::open(options).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
