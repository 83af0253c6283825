//! Alpha-beta search over sampled hidden hands.

use parlor::search::{Moves, Tree, alpha_beta};
use parlor::{Action, Agent, AgentKind, Forfeit, Game, Options, Result, Rng};

use crate::belief::Belief;
use crate::rules::{Phase, distinct_lays};
use crate::table::{DRAW, STOCK};
use crate::tiles::Tile;
use crate::{Dominoes, State, View};

/// The value of a won game. Values are averaged over guesses, so estimates share its scale.
const WON: i32 = 100;
const PER_TILE: i32 = 20;
const PER_NUMBER: i32 = 5;

pub(super) fn build(_: &Dominoes, options: &mut Options) -> Result<Minimax> {
    let depth = options.number("depth", 14, 1..=20, "plies to look ahead")?;
    let samples = options.number("samples", 40, 1..=2000, "guesses a move")?;
    Ok(Minimax { depth, samples, expected: None })
}

/// The game with both hands and the order of the stock known, in which nobody draws by choice.
pub(crate) struct OpenHands {
    /// Drawn from the back.
    stock: [Tile; STOCK as usize],
}

impl OpenHands {
    pub fn shuffled(state: &State, rng: &mut Rng) -> Self {
        let mut stock = [Tile::default(); STOCK as usize];
        stock.iter_mut().zip(state.stock.iter()).for_each(|(place, tile)| *place = tile);
        rng.shuffle(&mut stock[..state.stock.len()]);
        Self { stock }
    }
}

impl Tree for OpenHands {
    type Node = State;

    fn is_over(&self, state: &State) -> bool {
        state.table.is_over()
    }

    fn moves(&self, state: &State, moves: &mut Moves) {
        moves.extend(distinct_lays(state.hands[state.table.mover()], state.table.ends));
        if moves.is_empty() {
            moves.push(DRAW);
        }
    }

    fn child(&self, state: &State, action: Action) -> State {
        let mut child = *state;
        Dominoes.apply(&mut child, action);
        if child.phase == Phase::Draw {
            let tile = self.stock[usize::from(child.table.stock)];
            Dominoes.apply(&mut child, tile.0.into());
        }
        child
    }

    /// Few tiles are good, and so are many different numbers on them.
    fn evaluate(&self, state: &State) -> i32 {
        let mover = state.table.mover();
        if state.table.is_over() {
            return WON * Dominoes.payoff(state, mover) as i32;
        }
        let worth = |seat: usize| {
            PER_NUMBER * state.hands[seat].variety() as i32
                - PER_TILE * i32::from(state.table.hand_sizes[seat])
        };
        (worth(mover) - worth(1 - mover)).clamp(1 - WON, WON - 1)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Minimax {
    depth: u8,
    samples: i32,
    /// The chosen move's mean value, if there was a choice.
    expected: Option<f64>,
}

impl Agent<Dominoes> for Minimax {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        _: &Dominoes,
        view: &View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.expected = None;
        let mut moves: Moves = distinct_lays(view.hand, view.table.ends).collect();
        if moves.len() < 2 {
            return Ok(moves.first().copied().unwrap_or(DRAW));
        }
        rng.shuffle(&mut moves);
        let (belief, mut totals) = (Belief::likely(view), [0; DRAW as usize]);
        for _ in 0..self.samples {
            let state = view.against(belief.sample(rng));
            let tree = OpenHands::shuffled(&state, rng);
            for &action in &moves {
                let child = tree.child(&state, action);
                totals[usize::from(action)] -= alpha_beta(&tree, &child, self.depth - 1);
            }
        }
        let total = |&action: &Action| totals[usize::from(action)];
        let best = moves.into_iter().max_by_key(total).expect("there are two moves or more");
        self.expected = Some(f64::from(total(&best)) / f64::from(self.samples * WON));
        Ok(best)
    }

    fn explain(&self) -> Option<String> {
        self.expected.map(|value| format!("expects {value:+.2}"))
    }
}
