use parlor::search::{Tree, WIN};
use parlor::{Action, Game, Job, Rng};
use sha2::{Digest, Sha256};
use testing::negamax;

use super::*;
use crate::board::each;
use crate::tests::positions;
use crate::{State, patterns};

fn features(game: &Alchemize, state: &State) -> Vec<f32> {
    let mut features = vec![0.0; patterns::INPUTS];
    patterns::describe(&game.grid, &state.board, &mut features);
    features
}

#[test]
fn advice_in_the_endgame_gives_each_moves_true_result() {
    let game = testing::open::<Alchemize>("");
    let (mut champion, tree) =
        (testing::agent(&game, "champion"), crate::agents::ToWin { grid: game.grid.clone() });
    for state in positions(&game, 10).iter().filter(|state| state.board.empty.count_ones() < 8) {
        let (view, legal) = (game.view(state, state.board.mover), each(state.board.empty));
        let legal: Vec<Action> = legal.collect();
        let moves = champion.advise(&game, &view, &legal, &[], &mut Rng::new(1)).unwrap().moves;
        assert_eq!(moves.len(), legal.len());
        let best = f64::from(negamax(&tree, &state.board, 49) / WIN);
        for advised in moves {
            let result = -negamax(&tree, &tree.child(&state.board, advised.action), 49) / WIN;
            assert_eq!(advised.value, f64::from(result));
            assert_eq!(advised.probability > 0.0, advised.value == best);
        }
    }
}

#[test]
fn patterns_are_the_same_in_a_mirror() {
    let game = testing::open::<Alchemize>("");
    for state in positions(&game, 5) {
        let mut mirrored = game.start();
        for &cell in &state.moves {
            game.play(&mut mirrored, (cell % 7 * 7 + cell / 7).into()).unwrap();
        }
        assert_eq!(features(&game, &state), features(&game, &mirrored));
    }
}

/// Stored models name their encoding, so this snapshot must never change.
#[test]
fn released_encodings_do_not_change() {
    let (game, mut digest) = (testing::open::<Alchemize>(""), Sha256::new());
    for state in positions(&game, 10) {
        digest.update(format!("{:?}", features(&game, &state)));
    }
    let patterns = format!("alchemize patterns: {:02x?}", &digest.finalize()[..6]);
    insta::assert_snapshot!(testing::check_encodings(&game) + &patterns);
}

#[test]
fn learned_beats_insane_on_a_small_budget() {
    let (wins, draws) = testing::wins_and_draws(
        &testing::open::<Alchemize>(""),
        "learned:nodes=2000",
        "insane",
        40,
    );
    assert!(wins + draws / 2.0 > 0.7, "{wins} {draws}");
}

/// Each of these would think for hours.
#[test]
fn a_cancelled_job_stops_every_search() {
    let (game, job) = (testing::open::<Alchemize>("size=11"), Job::new());
    let (view, legal): (_, Vec<Action>) = (game.view(&game.start(), 0), (0..121).collect());
    job.cancel();
    for name in ["minimax:depth=5", "search:nodes=1000000000", "learned:nodes=1000000000"] {
        let mut agent = testing::agent(&game, name);
        let act = || Ok(agent.act(&game, &view, &legal, &mut Rng::new(1)));
        assert!(legal.contains(&job.enter(act).unwrap().unwrap()));
    }
}
