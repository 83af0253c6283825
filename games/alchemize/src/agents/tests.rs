use parlor::search::{Budget, Deepening, Tree, WIN, alpha_beta, best_moves};
use parlor::{Action, Game, Rng};
use testing::negamax;

use super::minimax::{EVALS, Eval, Evaluated, Node};
use super::search::ToWin;
use crate::board::each;
use crate::tests::{after, positions};
use crate::{Alchemize, State};

fn score(hero: &str, other: &str, games: u64) -> f64 {
    let (wins, draws) =
        testing::wins_and_draws(&testing::open::<Alchemize>(""), hero, other, games);
    wins + draws / 2.0
}

fn endgames(game: &Alchemize, games: u64) -> impl Iterator<Item = State> {
    positions(game, games).into_iter().filter(|state| state.board.empty.count_ones() <= 9)
}

#[test]
fn alpha_beta_finds_the_value_and_all_best_moves_of_negamax() {
    let game = testing::open::<Alchemize>("size=5");
    for state in positions(&game, 4) {
        for ((_, eval), depth) in EVALS.into_iter().zip([2, 3, 3, 1]) {
            let (tree, node) = (
                Evaluated { grid: &game.grid, eval, secured: super::minimax::SECURED },
                Node::of(&state),
            );
            let value = negamax(&tree, &node, depth);
            assert_eq!(alpha_beta(&tree, &node, depth), value);
            let best = each(state.board.empty)
                .filter(|&cell| -negamax(&tree, &tree.child(&node, cell), depth - 1) == value);
            assert_eq!(best_moves(&tree, &node, depth).to_vec(), best.collect::<Vec<_>>());
        }
    }
}

#[test]
fn deepening_finds_the_value_of_negamax_at_each_depth() {
    let (mut searcher, mut rng) = (Deepening::default(), Rng::new(1));
    for (options, deepest) in [("size=5", 4), ("size=4,neighbours=4", 5), ("size=9", 2)] {
        let game = testing::open::<Alchemize>(options);
        let tree = ToWin { grid: game.grid.clone() };
        for State { board, .. } in positions(&game, 3) {
            for depth in 1..=deepest {
                let budget = Budget { nodes: 200_000, time: None, depth };
                let found = searcher.search(&tree, &board, budget, &mut rng);
                assert_eq!(found.value, negamax(&tree, &board, depth), "{board:?}");
                let reply = negamax(&tree, &tree.child(&board, found.action), depth - 1);
                assert_eq!(-reply, found.value);
            }
        }
    }
}

#[test]
fn deepening_is_exact_in_the_endgame() {
    let (game, mut searcher, mut results) =
        (testing::open::<Alchemize>(""), Deepening::default(), [0; 3]);
    let tree = ToWin { grid: game.grid.clone() };
    for State { board, .. } in endgames(&game, 30) {
        let budget = Budget { nodes: 100_000, time: None, depth: 49 };
        let found = searcher.search(&tree, &board, budget, &mut Rng::new(2));
        assert_eq!((found.proven, found.value), (true, negamax(&tree, &board, 49)));
        assert_eq!(-negamax(&tree, &tree.child(&board, found.action), 49), found.value);
        results[(found.value / WIN + 1) as usize] += 1;
    }
    assert!(results.iter().all(|&count| count > 0), "{results:?}");
}

#[test]
fn a_doomed_crystal_never_lasts() {
    let (game, mut doomed, mut rng) = (testing::open::<Alchemize>(""), 0, Rng::new(3));
    for State { board, .. } in positions(&game, 40) {
        let crystals = board.crystals[0] | board.crystals[1];
        for cell in each(crystals).filter(|&cell| board.is_doomed(&game.grid, cell)) {
            doomed += 1;
            let mut end = board;
            while end.empty != 0 {
                end = end.after(&game.grid, rng.choose(&each(end.empty).collect::<Vec<_>>()));
            }
            assert_eq!((end.crystals[0] | end.crystals[1]) >> cell & 1, 0);
        }
    }
    assert!(doomed > 100, "{doomed}");
}

#[test]
fn evaluations_of_a_worked_board() {
    // R b B    Red is to move. A potion on row 3 can fill the empty neighbours of b1 without
    // . b .    touching it. Every empty cell touches b2, so that crystal is doomed.
    // . . .
    let game = testing::open::<Alchemize>("size=3");
    let value = |script, eval| {
        Evaluated { grid: &game.grid, eval, secured: super::minimax::SECURED }
            .evaluate(&Node::of(&after(&game, script)))
    };
    let evals = [Eval::Crystals, Eval::Secured, Eval::Viable, Eval::Shielded];
    assert_eq!(evals.map(|eval| value("a1 c1", eval)), [-2, -2, -1, -2]);
    // Red's a3 blackens a2 and b2, which shields a1. Blue is to move.
    assert_eq!(evals.map(|eval| value("a1 c1 a3", eval)), [1, 1, 1, 0]);
    // Red's b3 instead secures b1, shields a1 and c1, and makes a doomed crystal on c2.
    assert_eq!(evals.map(|eval| value("a1 c1 b3", eval)), [0, 100, 101, 100]);
}

#[test]
fn minimax_plays_by_the_probabilities_that_it_gives() {
    let game = testing::open::<Alchemize>("size=4");
    let view = game.view(&after(&game, "a1"), 1);
    let legal: Vec<Action> = each(view.state.board.empty).collect();
    let (mut agent, mut rng) = (testing::agent(&game, "easy"), Rng::new(4));
    let (mut chances, mut counts) = (vec![0.0; legal.len()], [0.0; 16]);
    agent.policy().unwrap().probabilities(&game, &view, &legal, &mut chances);
    for _ in 0..4000 {
        counts[usize::from(agent.act(&game, &view, &legal, &mut rng).unwrap())] += 1.0 / 4000.0;
    }
    for (&cell, chance) in legal.iter().zip(chances) {
        assert!((counts[usize::from(cell)] - chance).abs() < 0.025, "{cell}: {chance}");
    }
}

#[test]
fn a_depth_that_would_hang_is_refused() {
    let build = |options, agent| {
        testing::try_agent(&testing::open::<Alchemize>(options), agent).map(|_| ())
    };
    assert!(build("", "minimax:depth=7").is_ok());
    assert!(build("size=11", "minimax:depth=6").unwrap_err().to_string().contains("1 to 5"));
}

#[test]
fn the_least_budgets_still_give_legal_moves() {
    let game = testing::open::<Alchemize>("size=4");
    for name in ["search:nodes=1", "search:seconds=0.000001,nodes=10000"] {
        assert!(testing::playthrough(&game, &[name, name], 1).contains("No cell is empty"));
    }
}

/// The figures come from a separate implementation. The margins are about four standard errors.
#[test]
fn levels_match_the_cross_check() {
    for (hero, other, expected, games) in [
        ("hard", "medium", 0.84, 600),
        ("hard", "minimax:depth=3", 0.72, 300),
        ("insane", "hard", 0.80, 300),
        ("insane", "minimax:depth=4", 0.80, 100),
        ("easy", "minimax:depth=1", 0.42, 4000),
    ] {
        let score = score(hero, other, games);
        assert!((score - expected).abs() < 1.6 / (games as f64).sqrt(), "{hero} {other}: {score}");
    }
}

#[test]
fn search_beats_insane_on_a_small_budget() {
    let score = score("search:nodes=20000", "insane", 60);
    assert!(score > 0.7, "{score}");
}
