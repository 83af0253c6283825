//! Agents whose play can be judged exactly: tables, solutions and fixed rules.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::cfr::{Algorithm, Cfr, DEFAULT_ITERATIONS};
use super::{evaluation::Evaluation, sequence_form::SequenceForm, tree::Tree};
use crate::agent::{Advice, Agent, AgentKind, Factory, Forfeit, MoveValue, Policy};
use crate::base::error::Result;
use crate::base::sync::lock;
use crate::base::{job, options::Options, rng::Rng};
use crate::game::{Action, Game};

/// Each round settles the moves one step further from the end of the game.
const GREEDY_ROUNDS: usize = 50;
const QUICK_NODES: usize = 1_000_000;

/// A policy for every view of a game.
struct PolicyTable<G: Game> {
    /// Where each view's legal moves are, in the three lists.
    rows: HashMap<G::View, Range<usize>>,
    /// A game may list the same view's moves in another order next time.
    actions: Vec<Action>,
    probabilities: Vec<f64>,
    values: Vec<f64>,
}

impl<G: Game> PolicyTable<G> {
    fn new(tree: &Tree<G>, profile: &[f64]) -> Arc<Self> {
        Arc::new(Self {
            rows: tree.decisions().map(|at| (at.view.clone(), at.row)).collect(),
            actions: tree.decisions().flat_map(|at| at.legal).copied().collect(),
            probabilities: profile.to_vec(),
            values: tree.form.move_values(profile),
        })
    }
}

impl<G: Game> Agent<G> for Arc<PolicyTable<G>> {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn act(
        &mut self,
        _: &G,
        view: &G::View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        // Only another referee can show a view that the rules do not lead to.
        let row = self.rows.get(view).ok_or_else(|| Forfeit::new("the policy lacks this view"))?;
        Ok(self.actions[row.start + rng.weighted(&self.probabilities[row.clone()])])
    }

    /// The values are exact, against others who keep to this policy.
    fn advise(
        &mut self,
        _: &G,
        view: &G::View,
        _: &[Action],
        _: &[Action],
        _: &mut Rng,
    ) -> Option<Advice> {
        let value = |at: usize| {
            MoveValue::new(self.actions[at], self.probabilities[at], self.values[at], 0.0)
        };
        let moves = self.rows.get(view)?.clone().map(value).collect();
        Some(Advice { moves, is_equilibrium: true, ..Advice::default() })
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        Some(self)
    }
}

impl<G: Game> Policy<G> for Arc<PolicyTable<G>> {
    fn probabilities(&mut self, _: &G, view: &G::View, legal: &[Action], chances: &mut [f64]) {
        let row = self.rows[view].clone();
        let (actions, probabilities) = (&self.actions[row.clone()], &self.probabilities[row]);
        if actions == legal {
            return chances.copy_from_slice(probabilities);
        }
        for (chance, action) in chances.iter_mut().zip(legal) {
            let place = actions.iter().position(|known| known == action);
            *chance = place.map_or(0.0, |place| probabilities[place]);
        }
    }
}

/// Copies of the agent that plays `profile`.
pub(super) fn table_agent<G: Game>(tree: &Tree<G>, profile: &[f64]) -> Factory<G> {
    let table = PolicyTable::new(tree, profile);
    Arc::new(move || Box::new(Arc::clone(&table)))
}

/// An equilibrium may play anyhow in positions that it never reaches against itself, and so fail to
/// punish a mistake. Where nothing is hidden, taking the best move everywhere mends that.
fn or_greedy(form: &SequenceForm, solved: Vec<f64>) -> Vec<f64> {
    let greedy = greedy(form, solved.clone());
    let [own, other] = [&greedy, &solved].map(|profile| Evaluation::of(form, profile).nash_conv());
    if own <= other + 1e-9 { greedy } else { solved }
}

/// Takes the best moves everywhere, again and again, until nothing changes.
fn greedy(form: &SequenceForm, mut greedy: Vec<f64>) -> Vec<f64> {
    for _ in (0..GREEDY_ROUNDS).take_while(|_| !job::cancelled()) {
        let (values, before) = (form.move_values(&greedy), greedy.clone());
        for row in form.rows.iter().flatten() {
            let best = values[row.clone()].iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let is_best = |at: usize| f64::from(values[at] > best - 1e-7);
            let ties: f64 = row.clone().map(is_best).sum();
            row.clone().for_each(|at| greedy[at] = is_best(at) / ties);
        }
        if greedy == before {
            break;
        }
    }
    greedy
}

/// The agent `solver`, for a game whose tree is small. It solves when its first copy is made.
pub(crate) fn solver<G: Game>(game: &G, options: &mut Options) -> Result<Factory<G>> {
    let algorithm = options.choice(
        "algorithm",
        Algorithm::default().name(),
        &Algorithm::NAMED,
        "the solver",
    )?;
    let iterations = options.number(
        "iterations",
        DEFAULT_ITERATIONS,
        1..=1_000_000,
        "iterations to solve for",
    )?;
    Ok(solver_of(Tree::build(game)?, algorithm, iterations))
}

/// As [`solver`], but it soon refuses a game that would take more than some seconds.
pub(crate) fn quick_solver<G: Game>(game: &G) -> Result<Factory<G>> {
    Ok(solver_of(
        Tree::build_if_small(game, QUICK_NODES)?,
        Algorithm::default(),
        DEFAULT_ITERATIONS,
    ))
}

fn solver_of<G: Game>(tree: Tree<G>, algorithm: Algorithm, iterations: u64) -> Factory<G> {
    let solved = Mutex::new(None);
    Arc::new(move || {
        // A cancelled job gets a half-solved policy, which must not be kept for a later one.
        let mut solved = lock(&solved);
        let table = solved.clone().unwrap_or_else(|| {
            let mut cfr = Cfr::new(&tree.form, algorithm);
            // Where nothing is hidden, best moves from the end backwards mostly need no CFR.
            let best = tree.hides_nothing().then(|| greedy(&tree.form, cfr.average()));
            let is_solved = |best: &Vec<f64>| Evaluation::of(&tree.form, best).nash_conv() < 1e-9;
            let profile = best.filter(is_solved).unwrap_or_else(|| {
                (0..iterations).take_while(|_| !job::cancelled()).for_each(|_| cfr.iterate());
                match tree.hides_nothing() {
                    true => or_greedy(&tree.form, cfr.average()),
                    false => cfr.average(),
                }
            });
            PolicyTable::new(&tree, &profile)
        });
        *solved = (!job::cancelled()).then(|| table.clone());
        Box::new(table)
    })
}
