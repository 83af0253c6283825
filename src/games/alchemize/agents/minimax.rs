//! The baseline: alpha-beta search to a fixed depth.

use crate::agent::{Agent, AgentKind, Entry, Factory, Forfeit, Policy, copies};
use crate::base::rng::Rng;
use crate::game::{Action, PerfectInformation, Seat};
use crate::games::alchemize::board::{Board, Cells, Grid, each};
use crate::games::alchemize::{Alchemize, State, View};
use crate::search::{Moves, Tree, best_moves};

const SECURED: i32 = 100;

/// The most lines that a search may have before pruning, which bounds `depth` on each board.
const MAX_LINES: u64 = 1_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Eval {
    /// The difference in crystals.
    Crystals,
    /// That, and 100 times the difference in secured crystals.
    Secured,
    /// As `Secured`, but a doomed crystal counts nothing.
    Viable,
    /// As `Secured`, and a potion with no empty neighbour counts as a crystal does.
    Shielded,
}

pub(super) const EVALS: [(&str, Eval); 4] = [
    ("crystals", Eval::Crystals),
    ("secured", Eval::Secured),
    ("viable", Eval::Viable),
    ("shielded", Eval::Shielded),
];

pub(super) const KIND: Entry<Alchemize> = Entry {
    name: "minimax",
    summary: "alpha-beta search to a fixed depth",
    build: |game, options| {
        let deepest = MAX_LINES.ilog(game.grid.cells() as u64) as u8;
        let depth = options.number("depth", 2, 1..=deepest, "plies to look ahead")?;
        let eval = options.choice("eval", "crystals", &EVALS, "what a board is worth")?;
        let noise = options.number("noise", 0.0, 0.0..=1.0, "the chance of a random move")?;
        Ok(level(depth, eval, noise))
    },
};

pub(super) fn level(depth: u8, eval: Eval, noise: f64) -> Factory<Alchemize> {
    copies(Minimax { depth, eval, noise })
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    board: Board,
    potions: [Cells; 2],
}

impl Node {
    pub fn of(state: &State) -> Self {
        Self { board: state.board, potions: state.potions() }
    }
}

/// The game under one evaluation, which knows no bonus for a finished game.
pub(super) struct Evaluated<'a> {
    pub grid: &'a Grid,
    pub eval: Eval,
}

impl Evaluated<'_> {
    #[inline]
    fn worth(&self, Node { board, potions }: &Node, seat: Seat) -> i32 {
        let mut worth = 0;
        for cell in each(board.crystals[seat]) {
            worth += match self.eval {
                _ if board.is_enclosed(self.grid, cell) => 1 + SECURED,
                Eval::Viable if board.is_doomed(self.grid, cell) => 0,
                _ => 1,
            };
        }
        let potions = if self.eval == Eval::Shielded { potions[seat] } else { 0 };
        worth + each(potions).filter(|&cell| board.is_enclosed(self.grid, cell)).count() as i32
    }
}

impl Tree for Evaluated<'_> {
    type Node = Node;

    fn is_over(&self, node: &Node) -> bool {
        node.board.empty == 0
    }

    fn moves(&self, node: &Node, moves: &mut Moves) {
        moves.extend(each(node.board.empty));
    }

    #[inline]
    fn child(&self, node: &Node, cell: Action) -> Node {
        let mut potions = node.potions;
        potions[node.board.mover] |= 1 << cell;
        Node { board: node.board.after(self.grid, cell), potions }
    }

    #[inline]
    fn evaluate(&self, node: &Node) -> i32 {
        let mover = node.board.mover;
        match self.eval {
            Eval::Crystals => node.board.lead(mover),
            _ => self.worth(node, mover) - self.worth(node, 1 - mover),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Minimax {
    depth: u8,
    eval: Eval,
    noise: f64,
}

impl Minimax {
    fn best(&self, game: &Alchemize, view: &View) -> Moves {
        let tree = Evaluated { grid: &game.grid, eval: self.eval };
        best_moves(&tree, &Node::of(&game.state_of(view)), self.depth)
    }
}

impl Agent<Alchemize> for Minimax {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        game: &Alchemize,
        view: &View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        if rng.chance(self.noise) {
            return Ok(rng.choose(legal));
        }
        Ok(rng.choose(&self.best(game, view)))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Alchemize>> {
        Some(self)
    }
}

impl Policy<Alchemize> for Minimax {
    fn probabilities(
        &mut self,
        game: &Alchemize,
        view: &View,
        legal: &[Action],
        chances: &mut [f64],
    ) {
        let best = self.best(game, view);
        for (chance, action) in chances.iter_mut().zip(legal) {
            let if_searching = f64::from(best.contains(action)) / best.len() as f64;
            *chance = self.noise / legal.len() as f64 + (1.0 - self.noise) * if_searching;
        }
    }
}
