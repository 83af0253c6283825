//! Alchemize for networks: `cells` for a policy, and `patterns` for the value in a search.

use parlor::search::ValueSearch;
use parlor::{Action, Encoder, Encoding, Features, Seat};

use super::agents::ToWin;
use super::board::each;
use super::{Alchemize, View, patterns};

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

impl Features for Alchemize {
    fn encodings() -> &'static [Encoding<Self>] {
        &[Encoding {
            name: "cells",
            build: |game| Ok(Box::new(Planes { cells: game.grid.cells() })),
        }]
    }

    fn value_search(&self) -> Option<ValueSearch<Self>> {
        Some(self.pattern_search())
    }
}

impl Alchemize {
    pub(super) fn pattern_search(&self) -> ValueSearch<Self> {
        ValueSearch::<Self>::new(
            "patterns",
            patterns::INPUTS,
            ToWin { grid: self.grid.clone() },
            |_, view| view.state.board,
            |tree, board, features| patterns::describe(&tree.grid, board, features),
        )
    }
}
