//! A guessed history, and how it is held against what the seat saw.

use crate::game::parts::{SLOTS, add_parts};
use crate::game::{Action, Game, Seat, Turn};
use crate::nn::{Evaluation, Evaluator};

/// The share of an opponent's moves that are taken to be random, so that a surprise rules nothing out.
const SURPRISE: f64 = 0.2;

/// The seat's view at somebody's turn.
pub(super) struct Seen<G: Game> {
    pub view: G::View,
    pub is_own: bool,
    /// The seat's move, at its own turn.
    pub played: Option<Action>,
    /// Whether the others' turns before this one went unobserved.
    pub is_unwatched: bool,
}

/// A move or a chance outcome of a guess.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub action: Action,
    /// Its probability where it was taken.
    pub chance: f64,
    /// How much it is worth trying another in its place.
    pub doubt: f64,
    /// The views that had been given before it.
    pub given: usize,
}

#[derive(Clone)]
pub(super) struct Guess<G: Game> {
    pub state: G::State,
    pub steps: Vec<Step>,
    /// How many of the seat's views it has given.
    pub given: usize,
    pub weight: f64,
}

impl<G: Game> Guess<G> {
    /// No other last step would have given the view.
    pub fn mark_as_seen(&mut self) {
        self.steps.last_mut().into_iter().for_each(|step| step.doubt *= 0.02);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    /// The seat would have seen nothing new.
    Unseen,
    /// It gives the next view.
    Next,
    Wrong,
}

/// The game, beside one seat's views of it.
pub(super) struct Rules<'a, G: Game> {
    pub game: &'a G,
    /// The steps played so far, as a measure of work.
    pub work: u64,
    seat: Seat,
    seen: &'a [Seen<G>],
    others: Option<&'a mut Evaluator<G>>,
}

impl<'a, G: Game> Rules<'a, G> {
    pub fn new(
        game: &'a G,
        seat: Seat,
        seen: &'a [Seen<G>],
        others: Option<&'a mut Evaluator<G>>,
    ) -> Self {
        Self { game, work: 0, seat, seen, others }
    }

    pub fn start(&self) -> Guess<G> {
        let mut guess =
            Guess { state: self.game.start(), steps: Vec::new(), given: 0, weight: 1.0 };
        guess.given += usize::from(self.fit(&guess) == Fit::Next);
        guess
    }

    /// The guess of `steps` as it stood before the step at `index`.
    pub fn before(&mut self, steps: &[Step], index: usize) -> Guess<G> {
        let mut state = self.game.start();
        steps[..index].iter().for_each(|step| self.game.apply(&mut state, step.action));
        // These steps need no views, which are most of the cost.
        self.work += 1 + index as u64 / 4;
        Guess { state, steps: steps[..index].to_vec(), given: steps[index].given, weight: 1.0 }
    }

    /// The steps that may come next.
    pub fn steps(&mut self, guess: &Guess<G>) -> Vec<Step> {
        let (game, given) = (self.game, guess.given);
        let step = |action, chance| Step { action, chance, doubt: 1.0, given };
        match game.turn(&guess.state) {
            Turn::Over => Vec::new(),
            Turn::Chance => {
                let mut outcomes = Vec::new();
                game.chance_outcomes(&guess.state, &mut outcomes);
                outcomes.retain(|outcome| outcome.1 > 0);
                let whole: f64 = outcomes.iter().map(|outcome| f64::from(outcome.1)).sum();
                outcomes
                    .iter()
                    .map(|&(action, ways)| step(action, f64::from(ways) / whole))
                    .collect()
            }
            Turn::Seat(mover) if mover == self.seat => {
                let played = self.seen[..given].last().and_then(|seen| seen.played);
                played.map(|action| Step { doubt: 0.0, ..step(action, 1.0) }).into_iter().collect()
            }
            Turn::Seat(mover) => {
                let (view, mut legal) = (game.view(&guess.state, mover), Vec::new());
                game.legal_actions(&view, &mut legal);
                let (mut usual, mut random) = (Evaluation::default(), 1.0);
                if let Some(others) = self.others.as_mut().filter(|_| legal.len() > 1) {
                    others.evaluate_into(&view, &mut usual);
                    random = SURPRISE;
                }
                let chance = |action| {
                    (1.0 - random) * usual.probability(action) + random / legal.len() as f64
                };
                legal.iter().map(|&action| step(action, chance(action))).collect()
            }
        }
    }

    /// Plays one of [`Rules::steps`].
    pub fn take(&mut self, guess: &mut Guess<G>, step: Step) -> Fit {
        self.work += 1;
        self.game.apply(&mut guess.state, step.action);
        guess.steps.push(step);
        let fit = self.fit(guess);
        guess.given += usize::from(fit == Fit::Next);
        fit
    }

    /// How far a guess that went wrong is from giving the next view.
    pub fn distance(&self, guess: &Guess<G>) -> f32 {
        if !matches!(self.game.turn(&guess.state), Turn::Seat(_)) {
            return f32::MAX;
        }
        let [mut found, mut wanted] = [[0.0; SLOTS]; 2];
        add_parts(&self.game.view(&guess.state, self.seat), &mut found);
        add_parts(&self.seen[guess.given].view, &mut wanted);
        found.iter().zip(wanted).map(|(found, wanted)| (found - wanted).abs()).sum()
    }

    fn fit(&self, guess: &Guess<G>) -> Fit {
        let (next, last) = (&self.seen[guess.given], self.seen[..guess.given].last());
        let is_own = match self.game.turn(&guess.state) {
            Turn::Over => return Fit::Wrong,
            Turn::Chance => return Fit::Unseen,
            Turn::Seat(mover) if mover != self.seat && next.is_unwatched => return Fit::Unseen,
            Turn::Seat(mover) => mover == self.seat,
        };
        let view = self.game.view(&guess.state, self.seat);
        let is_like = |seen: &Seen<G>| seen.is_own == is_own && seen.view == view;
        match is_like(next) {
            true => Fit::Next,
            false if !is_own && last.is_some_and(is_like) => Fit::Unseen,
            false => Fit::Wrong,
        }
    }
}
