//! The baseline: alpha-beta search to a fixed depth.

use parlor::search::{Moves, Tree, alpha_beta, best_moves};
use parlor::{Action, Agent, AgentKind, Forfeit, Options, Policy, Result, Rng, Seat};

use crate::board::{Board, Cells, Grid, each};
use crate::{Alchemize, State, View};

/// What a secured crystal adds, unless an option says otherwise.
pub(super) const SECURED: i32 = 100;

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

pub(super) fn build(game: &Alchemize, options: &mut Options) -> Result<Minimax> {
    let deepest = MAX_LINES.ilog(game.grid.cells() as u64) as u8;
    let depth = options.number("depth", 2, 1..=deepest, "plies to look ahead")?;
    let eval = options.choice("eval", "crystals", &EVALS, "what a board is worth")?;
    let noise = options.number("noise", 0.0, 0.0..=1.0, "the chance of a random move")?;
    let secured = options.number("secured", SECURED, 0..=10_000, "what a secured crystal adds")?;
    Ok(Minimax { game: game.clone(), depth, eval, secured, noise, searched: None })
}

pub(super) fn level(game: &Alchemize, depth: u8, eval: Eval, noise: f64) -> Minimax {
    Minimax { game: game.clone(), depth, eval, secured: SECURED, noise, searched: None }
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
    pub secured: i32,
}

impl Evaluated<'_> {
    #[inline]
    fn worth(&self, Node { board, potions }: &Node, seat: Seat) -> i32 {
        let mut worth = 0;
        for cell in each(board.crystals[seat]) {
            worth += match self.eval {
                _ if board.is_enclosed(self.grid, cell) => 1 + self.secured,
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

#[derive(Clone, Debug)]
pub(super) struct Minimax {
    game: Alchemize,
    depth: u8,
    eval: Eval,
    secured: i32,
    noise: f64,
    /// The board of its last move and how many moves were best, unless it moved at random.
    searched: Option<(Node, usize)>,
}

impl Minimax {
    fn tree(&self) -> Evaluated<'_> {
        Evaluated { grid: &self.game.grid, eval: self.eval, secured: self.secured }
    }
}

impl Agent<Alchemize> for Minimax {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        _: &Alchemize,
        view: &View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.searched = None;
        if rng.chance(self.noise) {
            return Ok(rng.choose(legal));
        }
        let node = Node::of(&view.state);
        let best = best_moves(&self.tree(), &node, self.depth);
        self.searched = Some((node, best.len()));
        Ok(rng.choose(&best))
    }

    fn explain(&self) -> Option<String> {
        let (node, ties) = self.searched?;
        let value = alpha_beta(&self.tree(), &node, self.depth);
        let tied = if ties > 1 { format!(", by any of {ties} moves") } else { String::new() };
        Some(format!("expects a lead of {value:+} at depth {}{tied}", self.depth))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Alchemize>> {
        Some(self)
    }
}

impl Policy<Alchemize> for Minimax {
    fn probabilities(&mut self, _: &Alchemize, view: &View, legal: &[Action], chances: &mut [f64]) {
        let best = best_moves(&self.tree(), &Node::of(&view.state), self.depth);
        for (chance, action) in chances.iter_mut().zip(legal) {
            let if_searching = f64::from(best.contains(action)) / best.len() as f64;
            *chance = self.noise / legal.len() as f64 + (1.0 - self.noise) * if_searching;
        }
    }
}
