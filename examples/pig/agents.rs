//! Two players of Pig: a rule of thumb, and the optimal policy.

use std::sync::Arc;

use parlor::{Action, Advice, Agent, AgentKind, Forfeit, MoveValue, Rng};

use super::rules::{BANK, Pig, ROLL, Score};

/// Rolls until this many points are at risk, or enough to win.
#[derive(Clone)]
pub struct BankAt(pub u16);

impl Agent<Pig> for BankAt {
    fn act(
        &mut self,
        pig: &Pig,
        score: &Score,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let needed = pig.goal - score.banked[score.mover];
        Ok(if score.at_risk >= self.0.min(needed) { BANK } else { ROLL })
    }
}

/// Plays to the greatest chance of winning, which it finds by value iteration (Neller and Presser,
/// "Optimal Play of the Dice Game Pig", 2004).
#[derive(Clone)]
pub struct Optimal {
    goal: usize,
    /// The mover's chance of winning, by its own points, the other's, and those at risk.
    chances: Arc<Vec<f64>>,
}

impl Optimal {
    pub fn new(pig: &Pig) -> Self {
        let goal = usize::from(pig.goal);
        let mut optimal = Self { goal, chances: Arc::new(vec![0.0; goal.pow(3)]) };
        // Banked points never fall, so each pair of scores needs only itself and higher pairs.
        for high in (0..goal).rev() {
            for low in (0..=high).rev() {
                while optimal.improve(high, low).max(optimal.improve(low, high)) > 1e-9 {}
            }
        }
        optimal
    }

    pub fn chance(&self, own: usize, other: usize, at_risk: usize) -> f64 {
        if own + at_risk >= self.goal { 1.0 } else { self.chances[self.index(own, other, at_risk)] }
    }

    fn best(&self, score: &Score) -> Action {
        if self.after(score, BANK) >= self.after(score, ROLL) && score.at_risk > 0 {
            BANK
        } else {
            ROLL
        }
    }

    fn after(&self, score: &Score, action: Action) -> f64 {
        let [own, other] = [score.mover, 1 - score.mover].map(|seat| score.banked[seat].into());
        let after = if action == ROLL { Self::after_rolling } else { Self::after_banking };
        after(self, own, other, score.at_risk.into())
    }

    fn index(&self, own: usize, other: usize, at_risk: usize) -> usize {
        (own * self.goal + other) * self.goal + at_risk
    }

    fn after_rolling(&self, own: usize, other: usize, at_risk: usize) -> f64 {
        let kept: f64 = (2..=6).map(|face| self.chance(own, other, at_risk + face)).sum();
        (kept + 1.0 - self.chance(other, own, 0)) / 6.0
    }

    fn after_banking(&self, own: usize, other: usize, at_risk: usize) -> f64 {
        match at_risk {
            0 => 0.0,
            _ if own + at_risk >= self.goal => 1.0,
            _ => 1.0 - self.chance(other, own + at_risk, 0),
        }
    }

    /// Updates the chances of one turn, and returns the greatest change.
    fn improve(&mut self, own: usize, other: usize) -> f64 {
        let mut change: f64 = 0.0;
        for at_risk in (0..self.goal - own).rev() {
            let rolling = self.after_rolling(own, other, at_risk);
            let best = rolling.max(self.after_banking(own, other, at_risk));
            let index = self.index(own, other, at_risk);
            let old = std::mem::replace(&mut Arc::make_mut(&mut self.chances)[index], best);
            change = change.max((best - old).abs());
        }
        change
    }
}

impl Agent<Pig> for Optimal {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        _: &Pig,
        score: &Score,
        _: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.best(score))
    }

    /// This gives Pig `advise`, `review` and hints.
    fn advise(
        &mut self,
        _: &Pig,
        score: &Score,
        legal: &[Action],
        _: &[Action],
        _: &mut Rng,
    ) -> Option<Advice> {
        let value = |&action: &Action| {
            let payoff = 2.0 * self.after(score, action) - 1.0;
            MoveValue::new(action, f64::from(action == self.best(score)), payoff, 0.0)
        };
        Some(Advice::new(legal.iter().map(value).collect(), Vec::new()))
    }
}
