//! `search`: iterative deepening to a budget, with a fixed formula for what a board is worth.

use std::sync::Arc;
use std::time::Duration;

use parlor::search::{Budget, Deepening, Found, Moves, Tree, WIN};
use parlor::{Action, Agent, AgentKind, Forfeit, Options, Result, Rng, Seat, derive_seed};

use crate::board::{Board, Grid, MAX_CELLS, each};
use crate::{Alchemize, View};

const DEFAULT_NODES: u64 = 200_000;
pub(super) const MAX_NODES: u64 = 1_000_000_000;

// Hundredths of a crystal in the final lead. fit.rs fits them by least squares to self-play.
pub(super) const SECURED: i32 = 100;
/// A crystal that is not doomed, with 1, 2, 3 or more threats: its empty neighbours.
pub(super) const AT_RISK: [i32; 4] = [55, 35, 23, 16];
/// Added if every threat touches a potion of the crystal's owner, or if none does.
pub(super) const EVERY_THREAT_EXPOSED: i32 = 24;
pub(super) const NO_THREAT_EXPOSED: i32 = -15;
/// An empty cell beside one's own potion, which the opponent can turn into a crystal.
pub(super) const EXPOSED: i32 = -12;

pub(super) fn build(_: &Alchemize, options: &mut Options) -> Result<Search> {
    let help = "a clock for each move, 0 for none; with one, games do not repeat";
    let seconds = options.number("seconds", 0.0, 0.0..=60.0, help)?;
    let time = (seconds > 0.0).then(|| Duration::from_secs_f64(seconds));
    let default = if time.is_some() { MAX_NODES } else { DEFAULT_NODES };
    let nodes = options.number("nodes", default, 1..=MAX_NODES, "boards to look at a move")?;
    let budget = Budget { nodes, time, depth: MAX_CELLS as u8 };
    Ok(Search { budget, searcher: Deepening::default(), thought: None })
}

/// The game with its true result at the end, and an estimate of the final lead before that.
pub(crate) struct ToWin {
    pub grid: Arc<Grid>,
}

impl ToWin {
    fn worth(&self, board: &Board, seat: Seat) -> i32 {
        let exposed = board.exposed[seat];
        let crystal = |cell| match self.grid.around(cell) & board.empty {
            0 => SECURED,
            _ if board.is_doomed(&self.grid, cell) => 0,
            threats => {
                let by_threats = AT_RISK[(threats.count_ones() as usize).min(AT_RISK.len()) - 1];
                match threats & exposed {
                    0 => by_threats + NO_THREAT_EXPOSED,
                    shared if shared == threats => by_threats + EVERY_THREAT_EXPOSED,
                    _ => by_threats,
                }
            }
        };
        each(board.crystals[seat]).map(crystal).sum::<i32>() + EXPOSED * exposed.count_ones() as i32
    }
}

impl Tree for ToWin {
    type Node = Board;

    fn is_over(&self, board: &Board) -> bool {
        board.empty == 0
    }

    fn moves(&self, board: &Board, moves: &mut Moves) {
        moves.extend(each(board.empty));
    }

    fn child(&self, board: &Board, cell: Action) -> Board {
        board.after(&self.grid, cell)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        if board.empty == 0 {
            return WIN * board.lead(board.mover).signum();
        }
        self.worth(board, board.mover) - self.worth(board, 1 - board.mover)
    }

    /// Secured crystals matter only by their number, so boards that differ in them still meet.
    fn key(&self, board: &Board) -> Option<u64> {
        let at_risk = board.crystals.map(|crystals| {
            each(crystals)
                .filter(|&cell| !board.is_enclosed(&self.grid, cell))
                .fold(0u128, |cells, cell| cells | 1 << cell)
        });
        let sets = [board.empty, board.exposed[0] | at_risk[0], board.exposed[1] | at_risk[1]];
        let halves = sets.map(|cells| [cells as u64, (cells >> 64) as u64]);
        Some(derive_seed((2 * board.lead(0) + board.mover as i32) as u64, halves.as_flattened()))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    budget: Budget,
    searcher: Deepening,
    thought: Option<Found>,
}

impl Agent<Alchemize> for Search {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        game: &Alchemize,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let (tree, board) = (ToWin { grid: game.grid.clone() }, view.state.board);
        let found = self.searcher.search(&tree, &board, self.budget, rng);
        self.thought = Some(found);
        Ok(found.action)
    }

    fn explain(&self) -> Option<String> {
        let found = self.thought?;
        let lead = f64::from(found.value) / f64::from(SECURED);
        Some(found.explain(&format!("{lead:+.1} crystals")))
    }
}
