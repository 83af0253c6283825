//! The contract of an encoding.

use std::collections::HashSet;

use parlor::{BuiltIn, Encoder, Features, Protocol, Turn};
use sha2::{Digest, Sha256};

use super::conformance::{legal, random_game};

/// Every encoding that covers `game` offers distinct legal moves and modest inputs, and gives the same
/// through a game as from a single view in JSON. Returns a line for each, with a digest of it all.
pub fn check_encodings<G: BuiltIn + Features + Protocol>(game: &G) -> String {
    parlor::Conformance::new(game.clone()).trainable().run().unwrap();
    let mut digests = String::new();
    for encoding in G::encodings().iter().chain(G::IMITATIONS) {
        let Ok(mut running) = (encoding.build)(game) else { continue };
        let mut digest = Sha256::new();
        for seed in 0..10 {
            running.reset();
            for (state, _) in random_game(game, seed).0 {
                let Turn::Seat(seat) = game.turn(&state) else { continue };
                let view = game.view(&state, seat);
                let legal = legal(game, &view);
                let mut fresh = (encoding.build)(game).unwrap();
                let read = game.view_from_json(&game.view_to_json(&view), None).unwrap();
                let [encoded, again] =
                    [(&mut running, &view), (&mut fresh, &read)].map(|(encoder, view)| {
                        let mut encoded =
                            (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
                        encoder.encode(game, view, &legal, &mut encoded.0, &mut encoded.1);
                        encoded
                    });
                assert_eq!(encoded, again);
                digest.update(format!("{encoded:?}"));
                let mut hidden = vec![0.0; game.hidden_inputs()];
                game.encode_hidden(&state, seat, &mut hidden);
                assert!(encoded.0.iter().chain(&hidden).all(|input| input.abs() < 10.0));
                let moves: Vec<_> = encoded.1.into_iter().flatten().collect();
                assert!(!moves.is_empty() && moves.iter().all(|action| legal.contains(action)));
                let may_repeat = G::IMITATIONS.iter().any(|it| it.name == encoding.name);
                assert!(may_repeat || moves.iter().collect::<HashSet<_>>().len() == moves.len());
            }
        }
        digests += &format!("{} {}: {:02x?}\n", G::NAME, encoding.name, &digest.finalize()[..6]);
    }
    digests
}

pub fn encoder<G: Features>(game: &G, name: &str) -> Box<dyn Encoder<G>> {
    let encoding = G::encodings().iter().find(|encoding| encoding.name == name).unwrap();
    (encoding.build)(game).unwrap()
}

/// How many different inputs an encoding gives in a whole game, in which it must offer every move.
pub fn distinct_encodings<G: Features>(game: &G, name: &str) -> usize {
    let (mut encoder, mut seen, mut states) =
        (encoder(game, name), HashSet::new(), vec![game.start()]);
    while let Some(state) = states.pop() {
        let mut actions = Vec::new();
        if let Turn::Seat(seat) = game.turn(&state) {
            let view = game.view(&state, seat);
            actions = legal(game, &view);
            let (mut features, mut moves) =
                (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
            encoder.encode(game, &view, &actions, &mut features, &mut moves);
            assert_eq!(moves.into_iter().flatten().collect::<Vec<_>>(), actions);
            seen.insert(features.into_iter().map(f32::to_bits).collect::<Vec<_>>());
        } else if game.turn(&state) == Turn::Chance {
            let mut outcomes = Vec::new();
            game.chance_outcomes(&state, &mut outcomes);
            actions.extend(outcomes.iter().map(|outcome| outcome.0));
        }
        for action in actions {
            let mut next = state.clone();
            game.apply(&mut next, action);
            states.push(next);
        }
    }
    seen.len()
}
