//! The three throws.

use parlor::Action;
use serde::{Deserialize, Serialize};

/// A throw. Its action, to announce it or to make it, is its place in this list, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Throw {
    /// Beats scissors.
    #[default]
    Rock,
    /// Beats rock.
    Paper,
    /// Beats paper.
    Scissors,
}

impl Throw {
    pub(super) const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// The action that announces or makes this throw.
    pub fn action(self) -> Action {
        self as Action
    }

    /// The throw that beats this one.
    pub fn counter(self) -> Self {
        self.turned(1)
    }

    /// The throw that loses to this one.
    pub(super) fn prey(self) -> Self {
        self.turned(2)
    }

    pub(super) fn of(action: Action) -> Self {
        Self::Rock.turned(action.into())
    }

    /// The throw that is `steps` counters on from this one.
    pub(super) fn turned(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % 3]
    }

    /// How many counters on from `other` this throw is: 0 ties, 1 wins and 2 loses.
    pub(super) fn steps_from(self, other: Self) -> usize {
        (3 + self as usize - other as usize) % 3
    }

    /// The throw with the greatest weight. Ties go to rock, then paper.
    pub(super) fn heaviest<W: PartialOrd>(weights: [W; 3]) -> Self {
        let first = if weights[1] > weights[0] { Self::Paper } else { Self::Rock };
        if weights[2] > weights[first as usize] { Self::Scissors } else { first }
    }

    pub(super) fn name(self) -> &'static str {
        ["rock", "paper", "scissors"][self as usize]
    }
}
