//! The baseline.

use parlor::{Action, Agent, Forfeit, Options, Policy, Result, Rng};

use crate::table::{DRAW, LEFT, RIGHT, lay};
use crate::tiles::{Tile, Tiles};
use crate::{Dominoes, View};

#[derive(Clone, Debug)]
pub(super) struct Rarity {
    /// What a number counts for in the hand, and in the snake.
    weights: [i32; 2],
    /// The hand and the snake at its last move, and the tiles that it could lay.
    last: Option<[Tiles; 3]>,
}

/// How often the numbers of `tile` appear in the hand and the snake.
pub(crate) fn score(view: &View, tile: Tile) -> usize {
    appearances(view.hand | view.table.laid, tile)
}

fn appearances(among: Tiles, tile: Tile) -> usize {
    tile.numbers().iter().map(|&number| among.count(number)).sum()
}

/// The move of `rarity` with its usual weights.
pub(super) fn choose(view: &View) -> Action {
    best(view, |tile| score(view, tile))
}

/// Lays the best playable tile, the larger on a tie and on the right if it fits there, or draws.
fn best<S: Ord>(view: &View, score: impl Fn(Tile) -> S) -> Action {
    match playable(view).iter().max_by_key(|&tile| (score(tile), tile)) {
        Some(tile) if tile.numbers().contains(&view.table.ends[RIGHT]) => lay(tile, RIGHT),
        Some(tile) => lay(tile, LEFT),
        None => DRAW,
    }
}

fn playable(view: &View) -> Tiles {
    view.hand & Tiles::fitting(view.table.ends)
}

impl Rarity {
    pub fn from_options(options: &mut Options) -> Result<Self> {
        let hand = options.number("hand", 1, -100..=100, "what a number in its hand counts for")?;
        let snake = options.number("snake", 1, -100..=100, "what one in the snake counts for")?;
        Ok(Self { weights: [hand, snake], last: None })
    }

    fn score(&self, hand: Tiles, snake: Tiles, tile: Tile) -> i32 {
        let [in_hand, in_snake] = [hand, snake].map(|tiles| appearances(tiles, tile) as i32);
        self.weights[0] * in_hand + self.weights[1] * in_snake
    }

    fn choose(&self, view: &View) -> Action {
        best(view, |tile| self.score(view.hand, view.table.laid, tile))
    }
}

impl Agent<Dominoes> for Rarity {
    fn act(
        &mut self,
        _: &Dominoes,
        view: &View,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.last = Some([view.hand, view.table.laid, playable(view)]);
        Ok(self.choose(view))
    }

    fn explain(&self) -> Option<String> {
        let [hand, snake, playable] = self.last?;
        let scored = |tile| format!("{tile} scores {}", self.score(hand, snake, tile));
        Some(match playable.is_empty() {
            true => "no tile fits".to_owned(),
            false => playable.iter().map(scored).collect::<Vec<_>>().join(", "),
        })
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Dominoes>> {
        Some(self)
    }
}

impl Policy<Dominoes> for Rarity {
    fn probabilities(&mut self, _: &Dominoes, view: &View, legal: &[Action], chances: &mut [f64]) {
        let chosen = self.choose(view);
        for (chance, &action) in chances.iter_mut().zip(legal) {
            *chance = f64::from(action == chosen);
        }
    }
}
