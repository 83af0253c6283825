//! What the search tells a coach.

use super::agent::{Decision, Searcher};
use super::race::{self, Runner};
use crate::agent::{Advice, MoveValue, Unit};
use crate::game::{Action, Aim, Game, greatest_payoff};
use crate::search::champion::normalise_logs;

/// The most moves that advice weighs unasked, if a prior says which.
const MOST_ADVISED: usize = 16;

impl<G: Game> Searcher<G> {
    /// Every move gets as many simulations, so that their values can be compared.
    pub fn value_moves(
        &mut self,
        decision: &Decision<G>,
        view: &G::View,
        also: &[Action],
    ) -> Advice {
        let edges = &self.simulator.tree.nodes[decision.root].edges;
        let rank = |at: usize| edges.iter().filter(|edge| edge.prior > edges[at].prior).count();
        let weighed = (0..edges.len())
            .filter(|&at| rank(at) < MOST_ADVISED || also.contains(&edges[at].action));
        let mut runners: Vec<_> = weighed.map(Runner::new).collect();
        while runners[0].scores.len() < 2 || self.spent(decision) < 1.0 {
            self.run_round(decision, &mut runners);
        }
        let root = &self.simulator.tree.nodes[decision.root];
        let value = |runner: &Runner| root.edges[runner.edge].value(root.mover);
        // Of several wins, only the first that was proven is sure to lead on.
        let best = root.proof.filter(|_| root.proven().is_some_and(|ends| ends[root.mover] >= 1.0));
        let logit = |runner: &Runner| match best {
            Some(best) if best != runner.edge => f64::MIN,
            _ => race::logit(root.edges[runner.edge].prior) + self.config.greed() * value(runner),
        };
        let mut probabilities: Vec<_> = runners.iter().map(logit).collect();
        normalise_logs(&mut probabilities);
        let (unit, zero, scale) = match decision.game.aim() {
            Aim::Wins => (Unit::WinChance, 0.5, 0.5),
            Aim::Payoff => (Unit::Payoff, 0.0, greatest_payoff(decision.game)),
        };
        let advised = runners.iter().zip(probabilities).map(|(runner, probability)| {
            let edge = &root.edges[runner.edge];
            let error =
                if edge.proven.is_some() { 0.0 } else { runner.error(self.config.survey.spread) };
            MoveValue::new(edge.action, probability, zero + scale * value(runner), scale * error)
        });
        let mut moves: Vec<_> = advised.collect();
        moves.sort_by_key(|advised| advised.action);
        Advice::new(moves, self.facts(decision, view)).in_unit(unit)
    }

    /// The chance of each hidden fact, the likeliest first.
    fn facts(&self, decision: &Decision<G>, view: &G::View) -> Vec<(String, f64)> {
        let (mut facts, whole) =
            (Vec::<(String, f64)>::new(), decision.weights.iter().sum::<f64>());
        for (state, weight) in decision.states.iter().zip(&decision.weights) {
            for name in (self.config.facts)(decision.game, view, state) {
                match facts.iter_mut().find(|fact| fact.0 == name) {
                    Some(fact) => fact.1 += weight / whole,
                    None => facts.push((name, weight / whole)),
                }
            }
        }
        facts.sort_by(|a, b| b.1.total_cmp(&a.1));
        facts
    }
}
