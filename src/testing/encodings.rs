//! The contract of an encoding.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use super::conformance::{legal, random_game};
use crate::agent::Listed;
use crate::game::{Protocol, Turn};
use crate::nn::Trainable;

/// Every encoding that covers `game` offers distinct legal moves and modest inputs, and gives the same
/// through a game as from a single view in JSON. Returns a line for each, with a digest of it all.
pub(crate) fn check_encodings<G: Listed + Trainable + Protocol>(game: &G) -> String {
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

/// Stored models name their encoding, so a line of this snapshot may be added but never changed.
#[test]
fn released_encodings_do_not_change() {
    use crate::games::{alchemize, coyote, dominoes, kuhn, leduc, rps, werewolf};

    let digests = [
        check_encodings(&coyote::Coyote::with("")),
        check_encodings(&coyote::Coyote::with("players=10")),
        check_encodings(&dominoes::Dominoes::with("")),
        check_encodings(&werewolf::Werewolf::with("citizens=6,wolves=2")),
        check_encodings(&kuhn::Kuhn),
        check_encodings(&leduc::Leduc),
        check_encodings(&rps::Rps::with("")),
        check_encodings(&alchemize::Alchemize::with("")),
    ];
    insta::assert_snapshot!(digests.concat());
}
