//! From the guesses that gave one view to those that give the next.

use std::collections::HashMap;

use super::Limits;
use super::rules::{Fit, Guess, Rules};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Game, Turn};
use crate::search::thin;

/// For each guess that is kept, so many steps are tried at once. In a run of chance outcomes, fewer.
const TRIES: usize = 24;
const TRIES_IN_A_DEAL: usize = 2;
/// The most steps between two views that are followed at every guess.
const LONGEST_WAIT: usize = 500;
/// Histories that are so much less likely than those already found are not followed.
const NEGLIGIBLE: f64 = 1e-4;

pub(super) struct Filter<'a, 'b, G: Game> {
    pub rules: &'a mut Rules<'b, G>,
    /// The number of views that they are to have given.
    pub goal: usize,
    pub limits: Limits,
    pub is_exact: bool,
}

impl<G: Game> Filter<'_, '_, G> {
    pub fn extend(&mut self, guesses: Vec<Guess<G>>, rng: &mut Rng) -> Vec<Guess<G>> {
        let (mut found, mut waiting): (Vec<_>, _) =
            guesses.into_iter().partition(|guess| guess.given == self.goal);
        let mut was_chance = false;
        for _ in 0..LONGEST_WAIT {
            if weight_of(&waiting) <= NEGLIGIBLE * weight_of(&found) || job::cancelled() {
                break;
            }
            let is_chance = self.rules.game.turn(&waiting[0].state) == Turn::Chance;
            let tries = if is_chance && was_chance { TRIES_IN_A_DEAL } else { TRIES };
            let children = self.children(&waiting, tries * self.limits.guesses, rng);
            let (arrived, others): (Vec<_>, _) =
                children.into_iter().partition(|guess| guess.given == self.goal);
            found.extend(arrived);
            (waiting, was_chance) = (others, is_chance);
        }
        self.is_exact &= waiting.is_empty();
        found
    }

    /// The guesses one step further on that still fit, from at most about `most` tries.
    fn children(&mut self, parents: &[Guess<G>], most: usize, rng: &mut Rng) -> Vec<Guess<G>> {
        let mut tries = Vec::new();
        for (index, parent) in parents.iter().enumerate() {
            let steps = self.rules.steps(parent).into_iter();
            tries.extend(steps.map(|step| ((index, step), parent.weight * step.chance)));
        }
        self.keep_at_most(&mut tries, most, rng);
        // A move that all can see is the same in every guess, so its rivals are soon passed over.
        let mut misses: HashMap<Action, i64> = HashMap::new();
        let mut children = Vec::new();
        for of_parent in tries.chunk_by(|a, b| a.0.0 == b.0.0) {
            let (parent, first, mut missed) =
                (&parents[of_parent[0].0.0], children.len(), Vec::new());
            let is_move = self.rules.game.turn(&parent.state) != Turn::Chance;
            for &((_, step), weight) in of_parent {
                if is_move && of_parent.len() > 1 && misses.get(&step.action) >= Some(&2) {
                    continue;
                }
                let mut child = Guess { weight, ..parent.clone() };
                if self.rules.take(&mut child, step) == Fit::Wrong {
                    missed.push(step.action);
                } else {
                    misses.insert(step.action, i64::MIN);
                    children.push(child);
                }
            }
            if let [only] = &mut children[first..]
                && only.given == self.goal
                && is_move
            {
                missed.iter().for_each(|&action| *misses.entry(action).or_default() += 1);
                only.mark_as_seen();
            }
        }
        children
    }

    /// Merges the guesses that have come to the same state, and keeps a sample if many are left.
    pub fn reduce(&mut self, guesses: Vec<Guess<G>>, rng: &mut Rng) -> Vec<Guess<G>> {
        let (game, whole, is_alone) = (self.rules.game, weight_of(&guesses), guesses.len() == 1);
        let mut merged: Vec<(Guess<G>, f64)> = Vec::new();
        let mut places: HashMap<String, usize> = HashMap::new();
        for guess in guesses {
            let text = if is_alone { String::new() } else { format!("{:?}", guess.state) };
            let (place, weight) =
                (*places.entry(text).or_insert(merged.len()), guess.weight / whole);
            // A state's text may leave something out.
            let looks_alike = |other: &Guess<G>| {
                (0..game.seats())
                    .all(|at| game.view(&other.state, at) == game.view(&guess.state, at))
            };
            match merged.get_mut(place).filter(|other| looks_alike(&other.0)) {
                Some(other) => other.1 += weight,
                None => merged.push((guess, weight)),
            }
        }
        self.keep_at_most(&mut merged, self.limits.guesses, rng);
        merged.into_iter().map(|(guess, weight)| Guess { weight, ..guess }).collect()
    }

    fn keep_at_most<T>(&mut self, items: &mut Vec<(T, f64)>, most: usize, rng: &mut Rng) {
        if items.len() > most {
            self.is_exact = false;
            // In their own order, an even spacing could pick the same card for every guess.
            let mut order: Vec<_> = items.iter().map(|item| item.1).enumerate().collect();
            let whole: f64 = order.iter().map(|item| item.1).sum();
            rng.shuffle(&mut order);
            thin(&mut order, whole / most as f64, rng);
            items.iter_mut().for_each(|item| item.1 = 0.0);
            order.into_iter().for_each(|(index, weight)| items[index].1 = weight);
            items.retain(|item| item.1 > 0.0);
        }
    }
}

fn weight_of<G: Game>(guesses: &[Guess<G>]) -> f64 {
    guesses.iter().map(|guess| guess.weight).sum()
}
