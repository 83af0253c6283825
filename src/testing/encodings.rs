//! The contract of an encoding.

use std::collections::HashSet;

use super::conformance::{legal, random_game};
use crate::agent::Listed;
use crate::game::Turn;
use crate::nn::Trainable;

/// Every encoding that covers `game` offers distinct legal moves and modest inputs, and what it
/// caches through a game changes nothing.
pub(crate) fn check_encodings<G: Listed + Trainable>(game: &G) {
    for encoding in G::encodings() {
        let Ok(mut running) = (encoding.build)(game) else { continue };
        for seed in 0..10 {
            running.reset();
            for (state, _) in random_game(game, seed).0 {
                let Turn::Seat(seat) = game.turn(&state) else { continue };
                let view = game.view(&state, seat);
                let legal = legal(game, &view);
                let mut fresh = (encoding.build)(game).unwrap();
                let [encoded, again] = [&mut running, &mut fresh].map(|encoder| {
                    let mut encoded = (vec![0.0; encoder.inputs()], vec![None; encoder.outputs()]);
                    encoder.encode(game, &view, &legal, &mut encoded.0, &mut encoded.1);
                    encoded
                });
                assert_eq!(encoded, again);
                let mut hidden = vec![0.0; game.hidden_inputs()];
                game.encode_hidden(&state, seat, &mut hidden);
                assert!(encoded.0.iter().chain(&hidden).all(|input| input.abs() < 10.0));
                let moves: Vec<_> = encoded.1.into_iter().flatten().collect();
                assert!(!moves.is_empty() && moves.iter().all(|action| legal.contains(action)));
                assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len());
            }
        }
    }
}
