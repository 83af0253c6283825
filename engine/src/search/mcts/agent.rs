//! The search as an agent.

use std::time::Instant;

use super::config::{Budget, Config, needs_a_sampler};
use super::race::{Race, Runner};
use super::simulation::Simulator;
use super::tree::Tree;
use crate::agent::{Advice, Agent, AgentKind, Forfeit};
use crate::base::{job, rng::Rng};
use crate::game::{Action, Aim, Game, Seat, Turn, greatest_payoff};
use crate::search::inference::Inference;
use crate::search::{SeenMove, World};

/// For each guess that inference would keep, a game's sampler is asked for so many.
const SAMPLES_FOR_A_GUESS: usize = 4;
/// Added to the chance of a move that is seen, so that a surprise rules nothing out.
const SURPRISE: f64 = 2e-3;

pub(super) struct Searcher<G: Game> {
    pub config: Config<G>,
    pub simulator: Simulator<G>,
    inference: Inference<G>,
    /// Its last move, until it is told what was played.
    chosen: Option<Action>,
    thought: Option<String>,
}

/// One decision in the making.
pub(super) struct Decision<'a, G: Game> {
    pub game: &'a G,
    pub states: Vec<G::State>,
    pub weights: Vec<f64>,
    pub root: usize,
    seed: u64,
    /// The clock, the work and the simulations when it began.
    began: (Instant, u64, u64),
}

impl<G: Game> Searcher<G> {
    pub fn new(config: Config<G>) -> Self {
        let (simulator, inference) = (Simulator::new(&config), Inference::new(0, config.limits));
        Self { config, simulator, inference, chosen: None, thought: None }
    }

    /// The states that it may be in, each with a weight.
    fn states(&mut self, game: &G, view: &G::View, rng: &mut Rng) -> Vec<(G::State, f64)> {
        let mut others = self.simulator.others.as_mut();
        let Some(sample) = self.config.sampler else { return self.inference.states(game, others) };
        let is_open = self.config.survey.is_open;
        let count = if is_open { 1 } else { SAMPLES_FOR_A_GUESS * self.config.limits.guesses };
        let mut likelihood = |clue: &SeenMove<G>| {
            let usual = others.as_mut().map(|it| it.evaluate(std::slice::from_ref(&clue.view)));
            libm::log(usual.map_or(1.0, |usual| usual[0].probability(clue.action) + SURPRISE))
        };
        let weighed =
            |world: World<G>| (world.state, world.clues.iter().map(&mut likelihood).sum());
        let mut states: Vec<(_, f64)> =
            sample(game, view, count, rng).into_iter().map(weighed).collect();
        let highest = states.iter().map(|state| state.1).fold(f64::MIN, f64::max);
        states.iter_mut().for_each(|state| state.1 = libm::exp(state.1 - highest));
        states
    }

    fn begin<'a>(
        &mut self,
        game: &'a G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Decision<'a, G>, String> {
        let clock = Instant::now();
        let (states, weights): (Vec<_>, Vec<_>) = self.states(game, view, rng).into_iter().unzip();
        let Some(Turn::Seat(seat)) = states.first().map(|state| game.turn(state)) else {
            return Err(needs_a_sampler(game));
        };
        let simulator = &mut self.simulator;
        simulator.proves =
            self.config.survey.is_open && states.len() == 1 && simulator.others.is_none();
        // Where something is hidden, what it learned at its last move was of other guesses.
        if !simulator.proves || simulator.tree.is_full() {
            simulator.tree = Tree::default();
        }
        let root = simulator.root(seat, view, legal, rng);
        let began = (clock, simulator.work, simulator.tree.simulations);
        Ok(Decision { game, states, weights, root, seed: rng.bits(), began })
    }

    /// The share of the budget that has gone.
    pub fn spent(&self, decision: &Decision<G>) -> f64 {
        let (clock, work, simulations) = decision.began;
        match self.config.budget {
            _ if job::cancelled() => 1.0,
            Budget::Effort(_) => (self.simulator.work - work) as f64 / self.config.work,
            Budget::Simulations(count) => {
                (self.simulator.tree.simulations - simulations) as f64 / count as f64
            }
            Budget::Time(time) => clock.elapsed().div_duration_f64(time),
        }
    }

    /// Simulations of one `number` meet the same state and the same luck.
    fn simulate(&mut self, decision: &Decision<G>, edge: usize, number: u64) -> f64 {
        let rng = &mut Rng::stream(decision.seed, &[number]);
        let state = decision.states[rng.weighted(&decision.weights)].clone();
        self.simulator.simulate(decision.game, state, (decision.root, edge), rng)
    }

    pub fn run_round(&mut self, decision: &Decision<G>, runners: &mut [Runner]) {
        for runner in runners {
            runner.scores.push(self.simulate(decision, runner.edge, runner.scores.len() as u64));
        }
    }

    /// Grows the tree from its root, and returns the best edge with its value.
    fn grow(&mut self, decision: &Decision<G>) -> (usize, f64) {
        while self.simulator.tree.nodes[decision.root].proof.is_none() {
            let edge = self.simulator.select(decision.root);
            self.simulate(decision, edge, self.simulator.tree.simulations);
            if self.spent(decision) >= 1.0 {
                break;
            }
        }
        let root = &self.simulator.tree.nodes[decision.root];
        (root.best(), root.edges[root.best()].value(root.mover))
    }

    /// As [`Searcher::grow`], where something is hidden.
    fn race(&mut self, decision: &Decision<G>, rng: &mut Rng) -> (usize, f64) {
        let priors = self.simulator.tree.nodes[decision.root].edges.iter().map(|edge| edge.prior);
        let width = match self.config.budget {
            Budget::Simulations(count) => count as usize,
            _ => self.config.work as usize / 50,
        };
        let mut race = Race::new(priors, self.config.greed(), width.max(1), rng);
        loop {
            self.run_round(decision, &mut race.runners);
            let (spent, round) = (self.spent(decision), race.runners.len() as u64);
            race.cut(spent, self.config.survey.spread);
            let done = self.simulator.tree.simulations - decision.began.2;
            let has_no_room =
                matches!(self.config.budget, Budget::Simulations(count) if done + round > count);
            if spent >= 1.0 || has_no_room || race.runners.len() == 1 {
                return (race.leader().edge, race.leader().value());
            }
        }
    }

    fn note_turn(&mut self, view: &G::View) {
        self.thought = None;
        if self.config.sampler.is_none() {
            self.inference.begin_turn(view, self.chosen.take());
        }
    }
}

impl<G: Game> Agent<G> for Searcher<G> {
    fn kind(&self) -> AgentKind {
        AgentKind::Search
    }

    fn start(&mut self, seat: Seat, _: u64) -> Result<(), Forfeit> {
        self.inference = Inference::new(seat, self.config.limits);
        (self.simulator.tree, self.chosen, self.thought) = Default::default();
        Ok(())
    }

    fn observes(&self) -> bool {
        self.config.sampler.is_none()
    }

    fn observe(&mut self, view: &G::View, played: Option<Action>) {
        self.chosen = None;
        self.inference.observe(view, played);
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        self.note_turn(view);
        if legal.len() == 1 || job::cancelled() {
            return Ok(*self.chosen.insert(legal[0]));
        }
        let decision = self.begin(game, view, legal, rng).map_err(Forfeit::new)?;
        let (edge, value) = match self.config.survey.is_open {
            true => self.grow(&decision),
            false => self.race(&decision, rng),
        };
        let root = &self.simulator.tree.nodes[decision.root];
        self.thought = Some(match game.aim() {
            _ if root.proof.is_some() && value >= 1.0 => "has found a forced win".to_owned(),
            Aim::Wins => format!("expects to win {:.0}%", 50.0 * (value + 1.0)),
            Aim::Payoff => format!("expects {:+.2}", value * greatest_payoff(game)),
        });
        Ok(*self.chosen.insert(root.edges[edge].action))
    }

    fn explain(&self) -> Option<String> {
        self.thought.clone()
    }

    fn advise(
        &mut self,
        game: &G,
        view: &G::View,
        legal: &[Action],
        also: &[Action],
        rng: &mut Rng,
    ) -> Option<Advice> {
        self.note_turn(view);
        self.simulator.tree = Tree::default();
        let decision = self.begin(game, view, legal, rng);
        let decision = decision.map_err(|reason| self.thought = Some(reason)).ok()?;
        Some(self.value_moves(&decision, view, also))
    }
}
