//! The rules.

use arrayvec::ArrayVec;
use parlor::{Action, Game, Seat, Turn};

use super::Alchemize;
use super::board::{Board, Cells, MAX_CELLS, each};

/// A game of Alchemize in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) board: Board,
    /// The cells played, red's first.
    pub(super) moves: ArrayVec<u8, MAX_CELLS>,
}

/// The whole board: nothing is hidden.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(super) seat: Seat,
    pub(super) state: State,
}

/// What a cell holds. Seat 0 is red, and seat 1 blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing yet.
    Empty,
    /// Nothing, for good.
    Black,
    /// This seat's potion.
    Potion(Seat),
    /// This seat's crystal.
    Crystal(Seat),
}

impl View {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// What a cell holds. Cells and actions are both numbered `row * size + column`.
    pub fn cell(&self, cell: Action) -> Cell {
        let State { board, moves } = &self.state;
        let holds = |cells: Cells| cells.checked_shr(cell.into()).is_some_and(|bits| bits & 1 == 1);
        if let Some(ply) = moves.iter().position(|&played| Action::from(played) == cell) {
            Cell::Potion(ply % 2)
        } else if let Some(seat) = board.crystals.into_iter().position(holds) {
            Cell::Crystal(seat)
        } else if holds(board.empty) {
            Cell::Empty
        } else {
            Cell::Black
        }
    }
}

impl State {
    /// The cells of each seat's potions.
    pub(super) fn potions(&self) -> [Cells; 2] {
        [0, 1].map(|seat| self.moves.iter().skip(seat).step_by(2).map(|&cell| 1 << cell).sum())
    }
}

impl Alchemize {
    /// The cell with this name, such as `c3`.
    pub(super) fn cell_named(&self, name: &str) -> Option<Action> {
        (0..self.grid.cells() as Action).find(|&cell| self.action_name(cell) == name)
    }
}

impl Game for Alchemize {
    const NAME: &'static str = "alchemize";
    type State = State;
    type View = View;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self) -> State {
        State { board: Board::new(&self.grid), moves: ArrayVec::new() }
    }

    fn turn(&self, state: &State) -> Turn {
        if state.board.empty == 0 { Turn::Over } else { Turn::Seat(state.board.mover) }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { seat, state: state.clone() }
    }

    fn legal_actions(&self, view: &View, actions: &mut Vec<Action>) {
        actions.extend(each(view.state.board.empty));
    }

    fn apply(&self, state: &mut State, action: Action) {
        state.board = state.board.after(&self.grid, action);
        state.moves.push(action as u8);
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        state.board.lead(seat).signum().into()
    }

    fn action_name(&self, action: Action) -> String {
        let (cell, size) = (usize::from(action), self.grid.size);
        format!("{}{}", char::from(b'a' + (cell % size) as u8), cell / size + 1)
    }
}
