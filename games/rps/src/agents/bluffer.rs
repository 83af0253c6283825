//! The baseline that bluffs.

use parlor::{Action, Agent, Forfeit, Policy, Rng};

use super::{frequencies, reasons};
use crate::{Rps, Throw, View};

#[derive(Clone)]
pub(super) struct Bluffer {
    blend: f64,
    /// The opponent's counts behind the last move, if that was a throw.
    last: Option<[u32; 3]>,
}

impl Bluffer {
    pub fn new(blend: f64) -> Self {
        Self { blend, last: None }
    }

    /// The weights times a total, and that total: whole counts keep ties exact.
    fn weights(&self, counts: [u32; 3]) -> ([f64; 3], f64) {
        let counts = if counts == [0; 3] { [1; 3] } else { counts };
        let total = f64::from(counts.iter().sum::<u32>());
        let mut weights = Throw::ALL.map(|throw| f64::from(counts[throw.prey() as usize]));
        weights[announcement(counts) as usize] += self.blend * total;
        (weights, total)
    }

    fn choose(&self, view: &View) -> Throw {
        let counts = view.record.counts[view.opponent()];
        if view.is_announcing() {
            announcement(counts)
        } else {
            Throw::heaviest(self.weights(counts).0)
        }
    }
}

fn announcement(counts: [u32; 3]) -> Throw {
    Throw::heaviest(counts).prey()
}

impl Agent<Rps> for Bluffer {
    fn act(&mut self, _: &Rps, view: &View, _: &[Action], _: &mut Rng) -> Result<Action, Forfeit> {
        self.last = (!view.is_announcing()).then(|| view.record.counts[view.opponent()]);
        Ok(self.choose(view).action())
    }

    fn end(&mut self, _: &[f64]) {
        self.last = None;
    }

    fn explain(&self) -> Option<String> {
        let (weights, total) = self.weights(self.last?);
        Some(reasons(frequencies(self.last?), weights.map(|weight| weight / total)))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<Rps>> {
        Some(self)
    }
}

impl Policy<Rps> for Bluffer {
    fn probabilities(&mut self, _: &Rps, view: &View, _: &[Action], probabilities: &mut [f64]) {
        probabilities[self.choose(view) as usize] = 1.0;
    }
}
