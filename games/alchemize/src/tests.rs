use parlor::{Action, Game, Presentable, Protocol};
use serde_json::json;
use testing::Conformance;

use super::board::{Board, each};
use super::*;

pub(super) fn after(game: &Alchemize, cells: &str) -> State {
    let mut state = game.start();
    for name in cells.split_whitespace() {
        game.play(&mut state, game.cell_named(name).unwrap()).unwrap();
    }
    state
}

/// Every unfinished state of some random games.
pub(super) fn positions(game: &Alchemize, games: u64) -> Vec<State> {
    let (mut agents, mut states) = ([(); 2].map(|()| testing::agent(game, "random")), Vec::new());
    for seed in 0..games {
        testing::play_out(game, &mut agents, seed, |state, _| states.push(state.clone()));
    }
    states
}

#[test]
fn conforms() {
    let agents = ["easy", "minimax:depth=1,eval=shielded", "search:nodes=300", "learned:nodes=100"];
    for options in ["", "size=3", "size=11,neighbours=4"] {
        let game = testing::open::<Alchemize>(options);
        Conformance::new(&game).agents(&agents).run();
        testing::check_protocol(&game);
    }
}

#[test]
fn golden_playthrough() {
    insta::assert_snapshot!(testing::playthrough(
        &testing::open::<Alchemize>(""),
        &["hard", "easy"],
        1
    ));
}

fn perft(grid: &Grid, board: &Board, depth: u32) -> u64 {
    match depth {
        1 => board.empty.count_ones().into(),
        _ => each(board.empty).map(|cell| perft(grid, &board.after(grid, cell), depth - 1)).sum(),
    }
}

#[test]
fn move_sequences_match_the_known_counts() {
    let game = testing::open::<Alchemize>("");
    let counts = [1, 2, 3, 4, 5].map(|depth| perft(&game.grid, &game.start().board, depth));
    assert_eq!(counts, [49, 2_352, 108_720, 4_776_680, 197_195_360]);
}

/// The rules as they are worded, on a list of cells.
fn place_plainly(cells: &mut [Cell], size: usize, diagonals: bool, seat: usize, at: usize) {
    let around = |cell: usize| {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        steps.into_iter().take(if diagonals { 8 } else { 4 }).filter_map(move |(down, right)| {
            let row = (cell / size).checked_add_signed(down).filter(|&row| row < size)?;
            let column = (cell % size).checked_add_signed(right).filter(|&column| column < size)?;
            Some(row * size + column)
        })
    };
    for cell in around(at) {
        let touches = |seat| around(cell).any(|other| cells[other] == Cell::Potion(seat));
        cells[cell] = match cells[cell] {
            Cell::Empty | Cell::Crystal(_) if touches(seat) => Cell::Black,
            Cell::Empty | Cell::Crystal(_) if touches(1 - seat) => Cell::Crystal(seat),
            unchanged => unchanged,
        };
    }
    cells[at] = Cell::Potion(seat);
}

#[test]
fn bit_sets_follow_the_plain_rules_on_every_board() {
    for (size, neighbours) in (3..=MAX_SIZE).flat_map(|size| [(size, 4), (size, 8)]) {
        let game = testing::open::<Alchemize>(&format!("size={size},neighbours={neighbours}"));
        for state in positions(&game, 2) {
            let mut cells = vec![Cell::Empty; size * size];
            for (ply, &cell) in state.moves.iter().enumerate() {
                place_plainly(&mut cells, size, neighbours == 8, ply % 2, cell.into());
            }
            let view = game.view(&state, 0);
            assert!(
                (0..).zip(cells).all(|(cell, content)| view.cell(cell) == content),
                "{state:?}"
            );
        }
    }
}

#[test]
fn moves_are_typed_as_people_type_them() {
    let game = testing::open::<Alchemize>("size=11");
    let view = game.view(&after(&game, "a1 c1 a3"), 1);
    for (typed, cell) in [("c3", 24), ("c 3", 24), ("3c", 24), ("k11", 120)] {
        assert_eq!(game.parse_move(&view, typed), Ok(cell as Action));
    }
    for (typed, reason) in [
        ("a1", "holds a potion"),
        ("b1", "holds a crystal"),
        ("a2", "is black"),
        ("l1", "a1 to k11"),
        ("a0", "no cell"),
        ("é3", "no cell"),
        ("", "no cell"),
    ] {
        assert!(game.parse_move(&view, typed).unwrap_err().contains(reason), "{typed}");
    }
}

#[test]
fn the_board_is_clear_without_colour() {
    let game = testing::open::<Alchemize>("");
    let view = game.view(&after(&game, "a1 c1 b3 e4 g5"), 1);
    let screen = [game.render(&view, &["Ann".into(), "Bob".into()]), game.prompt(&view)];
    insta::assert_snapshot!(console::strip_ansi_codes(&screen.join("\n")));
}

#[test]
fn impossible_views_are_refused() {
    let game = testing::open::<Alchemize>("size=3");
    for (json, cause) in [
        (json!({"seat": 0, "moves": ["a1"]}), "not the turn"),
        (json!({"seat": 0, "moves": ["a1", "a1"]}), "not an empty cell"),
        (json!({"seat": 1, "moves": ["d1"]}), "not an empty cell"),
        (json!({"seat": 1, "moves": ["a1"], "board": ["...", "...", "..."]}), "does not follow"),
    ] {
        let message = game.view_from_json(&json, None).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
