//! Agents whose play can be judged exactly: tables, solutions and fixed rules.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::cfr::{Algorithm, Cfr, DEFAULT_ITERATIONS};
use super::tree::Tree;
use crate::agent::{Agent, AgentKind, Factory, Forfeit, Policy};
use crate::base::error::Result;
use crate::base::{job, options::Options, rng::Rng};
use crate::game::{Action, Game};

/// The probabilities of the legal moves in every view of a game.
struct PolicyTable<G: Game>(HashMap<G::View, Box<[f64]>>);

impl<G: Game> PolicyTable<G> {
    fn new(tree: &Tree<G>, profile: &[f64]) -> Arc<Self> {
        let rows = tree.decisions().map(|at| (at.view.clone(), profile[at.row].into()));
        Arc::new(Self(rows.collect()))
    }
}

impl<G: Game> Agent<G> for Arc<PolicyTable<G>> {
    fn act(
        &mut self,
        _: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        // Only another referee can show a view that the rules do not lead to.
        let row = self.0.get(view).ok_or_else(|| Forfeit::new("the policy lacks this view"))?;
        Ok(legal[rng.weighted(row)])
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        Some(self)
    }
}

impl<G: Game> Policy<G> for Arc<PolicyTable<G>> {
    fn probabilities(&mut self, _: &G, view: &G::View, _: &[Action], probabilities: &mut [f64]) {
        probabilities.copy_from_slice(&self.0[view]);
    }
}

/// Copies of the agent that plays `profile`.
pub(super) fn table_agent<G: Game>(tree: &Tree<G>, profile: &[f64]) -> Factory<G> {
    let table = PolicyTable::new(tree, profile);
    Arc::new(move || Box::new(Arc::clone(&table)))
}

/// The agent `solver`, for a game whose tree is small. It solves when its first copy is made.
pub(crate) fn solver_agent<G: Game>() -> AgentKind<G> {
    AgentKind { name: "solver", summary: "plays an equilibrium found by CFR", build: build_solver }
}

fn build_solver<G: Game>(game: &G, options: &mut Options) -> Result<Factory<G>> {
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
    let (tree, solved) = (Tree::build(game)?, Mutex::new(None));
    Ok(Arc::new(move || {
        // A cancelled job gets a half-solved policy, which must not be kept for a later one.
        let mut solved = solved.lock().unwrap_or_else(PoisonError::into_inner);
        let table = solved.clone().unwrap_or_else(|| {
            let mut cfr = Cfr::new(&tree.form, algorithm);
            (0..iterations).take_while(|_| !job::cancelled()).for_each(|_| cfr.iterate());
            PolicyTable::new(&tree, &cfr.average())
        });
        *solved = (!job::cancelled()).then(|| table.clone());
        Box::new(table)
    }))
}

/// A choice among the legal moves that depends on nothing but the view.
type Rule<G> = fn(&<G as Game>::View, &[Action]) -> Action;

struct RuleAgent<G: Game>(Rule<G>);

/// Copies of the agent that follows `rule`.
pub(crate) fn rule_agent<G: Game>(rule: Rule<G>) -> Factory<G> {
    Arc::new(move || Box::new(RuleAgent::<G>(rule)))
}

impl<G: Game> Agent<G> for RuleAgent<G> {
    fn act(
        &mut self,
        _: &G,
        view: &G::View,
        legal: &[Action],
        _: &mut Rng,
    ) -> Result<Action, Forfeit> {
        Ok(self.0(view, legal))
    }

    fn policy(&mut self) -> Option<&mut dyn Policy<G>> {
        Some(self)
    }
}

impl<G: Game> Policy<G> for RuleAgent<G> {
    fn probabilities(&mut self, _: &G, view: &G::View, legal: &[Action], chances: &mut [f64]) {
        let chosen = self.0(view, legal);
        for (chance, &action) in chances.iter_mut().zip(legal) {
            *chance = f64::from(action == chosen);
        }
    }
}
