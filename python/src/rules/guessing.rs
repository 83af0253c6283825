//! Guessing the state behind a view: from the list of an expanded game, or else by the game's own
//! sampler.

use std::collections::HashMap;
use std::sync::Arc;

use parlor::{Determinize, Rng};
use pyo3::intern;

use super::node::{Node, Sight};
use super::{Rules, State};
use crate::{errors::call_python, interpreter::call};

/// By the address of a listed view: the states that give it, with running sums of their weights.
pub type Candidates = HashMap<usize, Vec<(u32, f64)>>;

impl Determinize for Rules {
    fn has_sampler(&self) -> bool {
        self.0.facts.is_expanded || self.0.facts.has_sampler
    }

    /// A step in Python takes a hundred times as long as one in Rust.
    fn effort(&self) -> f64 {
        if self.0.facts.is_expanded { 1.0 } else { 0.1 }
    }

    fn sample_state(&self, view: &Arc<Sight>, rng: &mut Rng) -> State {
        if self.0.facts.is_expanded {
            let candidates = self.0.candidates.get_or_init(|| candidates(&self.0.nodes));
            let Some(states) = candidates.get(&Arc::as_ptr(view).addr()) else {
                return State::Broken;
            };
            let point = rng.unit() * states[states.len() - 1].1;
            let index = states.partition_point(|state| state.1 <= point).min(states.len() - 1);
            return State::Listed(states[index].0);
        }
        let node = call_python(|py| {
            let arguments = (&view.handle, view.seat, &view.key, rng.bits());
            self.look_at(call(&self.method(intern!(py, "guess"))?, arguments)?)
        });
        node.map_or(State::Broken, |node| State::Live(Arc::new(node)))
    }
}

fn candidates(nodes: &[Node]) -> Candidates {
    let mut candidates = Candidates::new();
    for ((index, node), reach) in (0..).zip(nodes).zip(reaches(nodes)) {
        if let Some(sight) = &node.sight {
            let states = candidates.entry(Arc::as_ptr(sight).addr()).or_default();
            let before = states.last().map_or(0.0, |state| state.1);
            states.push((index, before + reach.max(f64::MIN_POSITIVE)));
        }
    }
    candidates
}

/// The chance of reaching each node when all play uniformly. A cycle counts only once.
fn reaches(nodes: &[Node]) -> Vec<f64> {
    let (mut reaches, mut parents_left) = (vec![0.0; nodes.len()], vec![0; nodes.len()]);
    for &(_, child) in nodes.iter().flat_map(|node| &node.children) {
        parents_left[child as usize] += 1;
    }
    reaches[0] = 1.0;
    // A node waits for all its parents. If none is ready, there is a cycle, and the earliest goes.
    let (mut is_done, mut ready) = (vec![false; nodes.len()], Vec::new());
    let mut in_order = 0..nodes.len();
    while let Some(index) = ready.pop().or_else(|| in_order.next()) {
        if std::mem::replace(&mut is_done[index], true) {
            continue;
        }
        let Node { children, outcomes, .. } = &nodes[index];
        let weight = |branch| outcomes.get(branch).map_or(1.0, |it: &(_, u32)| f64::from(it.1));
        let share = reaches[index] / (0..children.len()).map(weight).sum::<f64>();
        for (branch, &(_, child)) in children.iter().enumerate() {
            let child = child as usize;
            reaches[child] += share * weight(branch);
            parents_left[child] -= 1;
            if parents_left[child] == 0 {
                ready.push(child);
            }
        }
    }
    reaches
}
