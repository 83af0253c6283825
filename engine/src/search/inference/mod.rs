//! The states that a seat may be in, from nothing but the rules and its own views.
//!
//! This is a particle filter. A guess is a whole history, which is played on by every step that
//! gives the seat's next view. While the guesses are few, all are kept, with their exact
//! probabilities. Otherwise a sample is kept, and [`repair`] makes up for what sampling loses.
//!
//! It never sees the true history, so it cannot leak it.

mod filter;
mod repair;
mod rules;
#[cfg(test)]
mod tests;

use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Seat};
use crate::nn::Evaluator;
use filter::Filter;
use rules::{Guess, Rules, Seen, Step};

/// The guesses that are kept when a game is followed again, because none was left.
const GUESSES_AGAIN: usize = 256;

/// How much work inference may do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// The most guesses that are kept.
    pub guesses: usize,
    /// The steps of the rules that may go into finding one guess, when none is left.
    pub repair: u64,
}

/// Follows one seat through one game.
pub(super) struct Inference<G: Game> {
    seat: Seat,
    limits: Limits,
    seen: Vec<Seen<G>>,
    /// Each has given the first `followed` views.
    guesses: Vec<Guess<G>>,
    followed: usize,
    /// Whether no history that fits has been left out.
    is_exact: bool,
}

impl<G: Game> Inference<G> {
    pub fn new(seat: Seat, limits: Limits) -> Self {
        Self { seat, limits, seen: Vec::new(), guesses: Vec::new(), followed: 0, is_exact: true }
    }

    /// As [`crate::Agent::observe`].
    pub fn observe(&mut self, view: &G::View, played: Option<Action>) {
        match self.open_turn() {
            Some(turn) => turn.played = played,
            None => self.seen.push(Seen {
                view: view.clone(),
                is_own: played.is_some(),
                played,
                is_unwatched: false,
            }),
        }
    }

    /// The seat is to move in `view`. `chosen` is its move at its last turn, which counts only if
    /// nothing has been observed since.
    pub fn begin_turn(&mut self, view: &G::View, chosen: Option<Action>) {
        let is_unwatched = match (self.open_turn(), chosen) {
            (Some(turn), _) if turn.view == *view => return,
            (Some(turn), Some(_)) => {
                turn.played = chosen;
                true
            }
            (Some(_), None) => {
                *self = Self::new(self.seat, self.limits);
                true
            }
            (None, _) => self.seen.is_empty(),
        };
        self.seen.push(Seen { view: view.clone(), is_own: true, played: None, is_unwatched });
    }

    /// The states that give the latest view, each with a weight, or none if it has lost track.
    /// `others` says how the other seats play. Without it, any of their moves is as likely as another.
    pub fn states(&mut self, game: &G, others: Option<&mut Evaluator<G>>) -> Vec<(G::State, f64)> {
        let mut rules = Rules::new(game, self.seat, &self.seen, others);
        while self.followed < self.seen.len() && !job::cancelled() {
            // The guesses depend on the views alone, and not on when they are asked for.
            let rng = &mut Rng::new(self.followed as u64);
            let before = match self.followed {
                0 => vec![rules.start()],
                _ => std::mem::take(&mut self.guesses),
            };
            self.followed += 1;
            let Some(likeliest) = before.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)) else {
                continue;
            };
            let (steps, goal, limits) = (likeliest.steps.clone(), self.followed, self.limits);
            let mut filter = Filter { rules: &mut rules, goal, limits, is_exact: self.is_exact };
            let mut guesses = filter.extend(before, rng);
            if guesses.is_empty() && limits.repair > 0 {
                filter.is_exact = false;
                guesses = recover(filter.rules, &steps, goal, limits, rng);
            }
            if !filter.is_exact && self.seen[goal - 1].is_own && guesses.len() < limits.guesses / 4
            {
                guesses = repair::spread(filter.rules, guesses, limits.guesses, rng);
            }
            self.guesses = filter.reduce(guesses, rng);
            self.is_exact = filter.is_exact;
        }
        let is_current = self.followed == self.seen.len();
        let current = self.guesses.iter().filter(|_| is_current);
        current.map(|guess| (guess.state.clone(), guess.weight)).collect()
    }

    /// Whether only one state gives the views so far.
    pub fn is_certain(&self) -> bool {
        self.is_exact && self.guesses.len() == 1
    }

    /// The seat's latest turn, if its move is not yet known.
    fn open_turn(&mut self) -> Option<&mut Seen<G>> {
        self.seen.last_mut().filter(|seen| seen.is_own && seen.played.is_none())
    }
}

/// Guesses that give `goal` views, when the last of them has failed after these `steps`.
///
/// A repair is quick where one hidden step was wrong. Where several were, as after many rounds,
/// following the game again with more guesses does better.
fn recover<G: Game>(
    rules: &mut Rules<G>,
    steps: &[Step],
    goal: usize,
    limits: Limits,
    rng: &mut Rng,
) -> Vec<Guess<G>> {
    if let Some(guess) = repair::find(rules, steps, goal, limits.repair / 20, rng) {
        return vec![guess];
    }
    let wider = Limits { guesses: GUESSES_AGAIN.max(2 * limits.guesses), ..limits };
    let mut guesses = vec![rules.start()];
    for goal in 1..=goal {
        let mut filter = Filter { rules, goal, limits: wider, is_exact: false };
        guesses = filter.extend(guesses, rng);
        guesses = filter.reduce(guesses, rng);
    }
    if guesses.is_empty() {
        guesses.extend(repair::find(rules, steps, goal, limits.repair, rng));
    }
    guesses
}
