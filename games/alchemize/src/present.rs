//! Alchemize at the terminal and in the browser.

use console::Style;
use parlor::{Action, Game, Presentable, Seat};
use serde_json::{Value, json};

use super::board::{Cells, each};
use super::{Alchemize, Cell, State, View};

const COLOURS: [&str; 2] = ["red", "blue"];

fn paint(seat: Seat) -> Style {
    if seat == 0 { Style::new().red().bright() } else { Style::new().blue().bright() }
}

impl Alchemize {
    /// Three columns. The symbols say everything, so that colour is never needed.
    fn draw_cell(&self, view: &View, cell: Action) -> String {
        let (content, state) = (view.cell(cell), &view.state);
        let symbol = content.symbol();
        let (text, style) = match content {
            Cell::Empty => (format!(" {symbol} "), Style::new()),
            Cell::Black => (format!(" {symbol} "), Style::new().dim()),
            Cell::Potion(seat) if state.moves.last() == Some(&(cell as u8)) => {
                (format!("({symbol})"), paint(seat).bold())
            }
            Cell::Potion(seat) => (format!(" {symbol} "), paint(seat).bold()),
            Cell::Crystal(seat) if state.board.is_enclosed(&self.grid, cell) => {
                (format!("[{symbol}]"), paint(seat).reverse())
            }
            Cell::Crystal(seat) => (format!("<{symbol}>"), paint(seat)),
        };
        style.apply_to(text).to_string()
    }

    fn names_of(&self, cells: Cells) -> String {
        each(cells).map(|cell| self.action_name(cell)).collect::<Vec<_>>().join(" ")
    }
}

impl Presentable for Alchemize {
    fn rules(&self) -> String {
        let touching = if self.grid.diagonals { "at a side or a corner" } else { "at a side" };
        format!(
            "\
End the game with more crystals than your opponent.

Red and blue take turns to put a potion on an empty cell. Cells are neighbours
when they touch {touching}. Each neighbour of the new potion that
is empty or holds a crystal then changes:

  - if it touches another of your potions, it turns black for good;
  - otherwise, if it touches one of your opponent's, it becomes your crystal.

So any potion destroys the crystals beside it, and a crystal is secured once it
has no empty neighbour. The game ends when no cell is empty.

Type a cell as its column and row, such as c3."
        )
    }

    fn render(&self, view: &View, names: &[String]) -> String {
        let (size, board) = (self.grid.size as Action, &view.state.board);
        let letters = (b'a'..).take(size.into()).map(|letter| format!("  {}", char::from(letter)));
        let mut lines = vec![format!("   {}", letters.collect::<String>())];
        for row in 0..size {
            let cells = (0..size).map(|column| self.draw_cell(view, row * size + column));
            lines.push(format!("{:>3} {}", row + 1, cells.collect::<String>()));
        }
        lines.push(String::new());
        for (seat, crystals) in board.crystals.into_iter().enumerate() {
            let secured =
                each(crystals).filter(|&cell| board.is_enclosed(&self.grid, cell)).count();
            let player = paint(seat).apply_to(format!("{} ({})", names[seat], COLOURS[seat]));
            let noun = if crystals.count_ones() == 1 { "crystal" } else { "crystals" };
            lines.push(format!("{player}: {} {noun}, {secured} secured", crystals.count_ones()));
        }
        let key = "R potion   (R) last move   <r> crystal   [r] secured   # black";
        lines.push(Style::new().dim().apply_to(key).to_string());
        lines.join("\n")
    }

    fn prompt(&self, view: &View) -> String {
        let example = each(view.state.board.empty).next().unwrap_or(0);
        format!(
            "Your {} potion (a cell, such as {})",
            COLOURS[view.seat],
            self.action_name(example)
        )
    }

    fn parse_move(&self, view: &View, typed: &str) -> Result<Action, String> {
        let name = typed.replace([' ', ','], "");
        let row_first = || {
            let (row, column) = name.split_at(name.find(|c: char| c.is_ascii_lowercase())?);
            self.cell_named(&format!("{column}{row}"))
        };
        let cell = self.cell_named(&name).or_else(row_first).ok_or_else(|| {
            let last = self.action_name(self.grid.cells() as Action - 1);
            format!("that is no cell: type a column and a row, from a1 to {last}")
        })?;
        let problem = match view.cell(cell) {
            Cell::Empty => return Ok(cell),
            Cell::Black => "is black",
            Cell::Potion(_) => "holds a potion",
            Cell::Crystal(_) => "holds a crystal",
        };
        Err(format!("{} {problem}: choose an empty cell", self.action_name(cell)))
    }

    fn narrate(
        &self,
        before: &State,
        action: Action,
        _: Option<Seat>,
        names: &[String],
    ) -> Option<String> {
        let (old, mover) = (&before.board, before.board.mover);
        let new = old.after(&self.grid, action);
        let cell = self.action_name(action);
        let mut text = format!("{} ({}) plays {cell}.", names[mover], COLOURS[mover]);
        for (what, cells) in [
            ("New crystals", new.crystals[mover] & !old.crystals[mover]),
            ("Destroyed", (old.crystals[0] | old.crystals[1]) & self.grid.around(action)),
        ] {
            if cells != 0 {
                text += &format!(" {what}: {}.", self.names_of(cells));
            }
        }
        if new.empty == 0 {
            let [red, blue] = new.crystals.map(u128::count_ones);
            text += &format!("\nNo cell is empty. Crystals: red {red}, blue {blue}.");
        }
        Some(text)
    }

    fn scene(&self, view: &View) -> Value {
        let board = &view.state.board;
        let secured = each(board.crystals[0] | board.crystals[1])
            .filter(|&cell| board.is_enclosed(&self.grid, cell))
            .map(|cell| self.action_name(cell));
        let open = if board.mover == view.seat { board.empty } else { 0 };
        let previews = each(open).map(|cell| {
            let mut after = view.clone();
            self.apply(&mut after.state, cell);
            let crystals = after.state.board.crystals.map(u128::count_ones);
            (self.action_name(cell), json!({"board": self.rows(&after), "crystals": crystals}))
        });
        json!({"secured": secured.collect::<Value>(), "previews": previews.collect::<Value>()})
    }

    fn mistake_kind(&self, view: &View, _: Action, _: Action) -> String {
        let thirds_empty = 3 * view.state.board.empty.count_ones() as usize / self.grid.cells();
        let stage = ["endgame", "middle game", "opening"][thirds_empty.min(2)];
        format!("wrong cell in the {stage}")
    }
}
