//! Alchemize for networks: `cells` for a policy, and `patterns` for the value in a search.

use super::agents::ToWin;
use super::board::{Board, each};
use super::{Alchemize, State, View, patterns};
use crate::game::{Action, Seat};
use crate::nn::{Encoder, Encoding, Trainable, ValueSearch};
use crate::search::Transposing;
use crate::search::learned::{Searchable, value_search};

const PLANES: usize = 7;

/// A plane of the board each for the empty cells, and then, for the viewer and for the other seat:
/// potions, crystals, and the empty cells beside those potions. An output is a cell.
struct Planes {
    cells: usize,
}

impl Encoder<Alchemize> for Planes {
    fn inputs(&self) -> usize {
        PLANES * self.cells
    }

    fn outputs(&self) -> usize {
        self.cells
    }

    fn input_range(&self) -> (f32, f32) {
        (0.0, 1.0)
    }

    fn encode(
        &mut self,
        _: &Alchemize,
        view: &View,
        legal: &[Action],
        features: &mut [f32],
        moves: &mut [Option<Action>],
    ) {
        let (board, potions) = (&view.state.board, view.state.potions());
        let of_seat = |seat: Seat| [potions[seat], board.crystals[seat], board.exposed[seat]];
        let sets =
            [board.empty].into_iter().chain(of_seat(view.seat)).chain(of_seat(1 - view.seat));
        for (plane, set) in features.chunks_mut(self.cells).zip(sets) {
            each(set).for_each(|cell| plane[usize::from(cell)] = 1.0);
        }
        legal.iter().for_each(|&cell| moves[usize::from(cell)] = Some(cell));
    }
}

impl Trainable for Alchemize {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding {
            name: "cells",
            build: |game| Ok(Box::new(Planes { cells: game.grid.cells() })),
        }]
    }

    fn hidden_inputs(&self) -> usize {
        0
    }

    fn encode_hidden(&self, _: &State, _: Seat, _: &mut [f32]) {}

    fn value_search(&self) -> Option<Box<dyn ValueSearch<Self>>> {
        Some(value_search(self))
    }
}

impl Searchable for Alchemize {
    const ENCODING: &'static str = "patterns";
    type Node = Board;

    fn inputs(&self) -> usize {
        patterns::INPUTS
    }

    fn tree(&self) -> impl Transposing<Node = Board> {
        ToWin { grid: &self.grid }
    }

    fn node(&self, view: &View) -> Board {
        view.state.board
    }

    fn describe(&self, board: &Board, features: &mut [f32]) {
        patterns::describe(&self.grid, board, features);
    }
}
