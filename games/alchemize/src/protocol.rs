//! The view in the bot protocol.

use parlor::{Action, Error, Game, Protocol, Result, Seat, Turn, from_json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Alchemize, Cell, View};

#[derive(Deserialize)]
struct Given {
    seat: Seat,
    moves: Vec<String>,
    board: Option<Vec<String>>,
}

impl Cell {
    pub(super) fn symbol(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Black => '#',
            Self::Potion(seat) => ['R', 'B'][seat],
            Self::Crystal(seat) => ['r', 'b'][seat],
        }
    }
}

impl Alchemize {
    /// The board as rows of symbols, row 1 first.
    pub(super) fn rows(&self, view: &View) -> Vec<String> {
        let size = self.grid.size as Action;
        let row = |row| (0..size).map(|column| view.cell(row * size + column).symbol()).collect();
        (0..size).map(row).collect()
    }

    fn read(&self, json: &Value) -> Result<View, String> {
        let given = from_json::<Given>(json).map_err(|cause| cause.to_string())?;
        let mut state = self.start();
        for name in &given.moves {
            self.cell_named(name)
                .and_then(|cell| self.play(&mut state, cell).ok())
                .ok_or_else(|| format!("{name:?} is not an empty cell where it is listed"))?;
        }
        if self.turn(&state) != Turn::Seat(given.seat) {
            return Err(format!("it is not the turn of seat {}", given.seat));
        }
        let view = View { seat: given.seat, state };
        if given.board.is_some_and(|board| board != self.rows(&view)) {
            return Err("the board does not follow from the moves: check the options".into());
        }
        Ok(view)
    }
}

impl Protocol for Alchemize {
    fn view_to_json(&self, view: &View) -> Value {
        let moves = view.state.moves.iter().map(|&cell| self.action_name(cell.into()));
        json!({
            "seat": view.seat,
            "board": self.rows(view),
            "crystals": view.state.board.crystals.map(u128::count_ones),
            "moves": moves.collect::<Vec<_>>(),
        })
    }

    fn view_from_json(&self, json: &Value, _: Option<&View>) -> Result<View> {
        self.read(json).map_err(|cause| Error::usage(format!("not an alchemize view: {cause}")))
    }
}
