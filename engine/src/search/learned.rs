//! Alpha-beta search with a learned value, for any game of two seats in which nothing is hidden.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Budget, Deepening, Found, Moves, Tree, WIN};
use crate::agent::{Advice, Agent, AgentKind, Factory, Forfeit, MoveValue, copies};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Game};
use crate::nn::{Model, Network, Scratch};

/// The search's values are whole numbers. This many make one unit of log-odds.
const LOG_ODDS_UNIT: f32 = 1024.0;

type Describe<V> = dyn Fn(&V, &mut [f32]) + Send + Sync;
type Best<V> = dyn Fn(&mut Deepening, &Network, &V, u64, &mut Rng) -> Found + Send + Sync;
type Values<V> = dyn Fn(&mut Deepening, &Network, &V, u64) -> Vec<(Action, i32)> + Send + Sync;

/// A search in which a network values the positions. The network has one output: the log-odds that
/// the seat to move wins, with a draw as half a win.
#[derive(Clone)]
pub struct ValueSearch<G: Game> {
    pub(crate) encoding: &'static str,
    pub(crate) inputs: usize,
    pub(crate) describe: Arc<Describe<G::View>>,
    best: Arc<Best<G::View>>,
    values: Arc<Values<G::View>>,
}

impl<G: Game> ValueSearch<G> {
    /// A search of `tree`, whose evaluation counts only for a finished game: [`WIN`], 0 or minus that.
    ///
    /// `describe` fills the network's `inputs`, which arrive zeroed, as the seat to move sees a node.
    /// Nodes that share a key must get the same. Model files call these inputs `encoding`.
    pub fn new<T: Tree + Send + Sync + 'static>(
        encoding: &'static str,
        inputs: usize,
        tree: T,
        root: impl Fn(&T, &G::View) -> T::Node + Copy + Send + Sync + 'static,
        describe: impl Fn(&T, &T::Node, &mut [f32]) + Copy + Send + Sync + 'static,
    ) -> Self {
        let tree = Arc::new(tree);
        let (for_best, for_values) = (tree.clone(), tree.clone());
        Self {
            encoding,
            inputs,
            describe: Arc::new(move |view, features| describe(&tree, &root(&tree, view), features)),
            best: Arc::new(move |searcher, network, view, nodes, rng| {
                let valued = Valued::new(&*for_best, describe, network);
                searcher.search(&valued, &root(&for_best, view), budget(nodes), rng)
            }),
            values: Arc::new(move |searcher, network, view, nodes| {
                let valued = Valued::new(&*for_values, describe, network);
                searcher.values(&valued, &root(&for_values, view), budget(nodes))
            }),
        }
    }

    /// The agent that looks at about this many `nodes` a move, and values them by a `model` file.
    pub fn player(&self, game: &G, model: &[u8], nodes: u64) -> Result<Factory<G>> {
        self.player_of(game, &Model::from_bytes(model)?, nodes)
    }

    pub(crate) fn player_of(&self, game: &G, model: &Model, nodes: u64) -> Result<Factory<G>> {
        let (name, network) = (game.name(), &model.network);
        let fits = (network.inputs(), network.outputs()) == (self.inputs, 1);
        if !(fits && model.game == name && model.encoding == self.encoding) {
            return Err(Error::usage(format!(
                "this model does not value the positions of {name}: train one with `parlor train {name}`"
            )));
        }
        let (search, model, searcher) = (self.clone(), model.clone(), Deepening::default());
        Ok(copies(Player { search, model, nodes, searcher, thought: None }))
    }

    /// The best move by a search of about this many `nodes`, with its value from -1 to 1.
    pub(crate) fn best_move(
        &self,
        searcher: &mut Deepening,
        network: &Network,
        view: &G::View,
        nodes: u64,
        rng: &mut Rng,
    ) -> MoveValue {
        let found = (self.best)(searcher, network, view, nodes, rng);
        MoveValue::new(found.action, 1.0, payoff(found.value), 0.0)
    }
}

/// A tree in which a network values the unfinished games.
struct Valued<'a, T, D> {
    tree: &'a T,
    describe: D,
    network: &'a Network,
    memory: RefCell<(Vec<f32>, Scratch)>,
}

impl<'a, T, D> Valued<'a, T, D> {
    fn new(tree: &'a T, describe: D, network: &'a Network) -> Self {
        let memory = RefCell::new((vec![0.0; network.inputs()], Scratch::default()));
        Self { tree, describe, network, memory }
    }
}

impl<T: Tree, D: Fn(&T, &T::Node, &mut [f32])> Tree for Valued<'_, T, D> {
    type Node = T::Node;

    fn is_over(&self, node: &T::Node) -> bool {
        self.tree.is_over(node)
    }

    fn moves(&self, node: &T::Node, moves: &mut Moves) {
        self.tree.moves(node, moves);
    }

    fn child(&self, node: &T::Node, action: Action) -> T::Node {
        self.tree.child(node, action)
    }

    fn evaluate(&self, node: &T::Node) -> i32 {
        if self.tree.is_over(node) {
            return self.tree.evaluate(node);
        }
        let (features, scratch) = &mut *self.memory.borrow_mut();
        features.fill(0.0);
        (self.describe)(self.tree, node, features);
        let log_odds = self.network.forward(features, scratch)[0];
        let value = ((LOG_ODDS_UNIT * log_odds) as i32).clamp(1 - WIN, WIN - 1);
        if self.tree.is_waiting(node) { -value } else { value }
    }

    fn key(&self, node: &T::Node) -> Option<u64> {
        self.tree.key(node)
    }
}

/// What a search's `value` promises, from -1 for a sure loss to 1 for a sure win.
fn payoff(value: i32) -> f64 {
    libm::tanh(f64::from(value) / f64::from(2.0 * LOG_ODDS_UNIT))
}

fn budget(nodes: u64) -> Budget {
    Budget { nodes, time: None, depth: u8::MAX }
}

#[derive(Clone)]
struct Player<G: Game> {
    search: ValueSearch<G>,
    model: Model,
    nodes: u64,
    searcher: Deepening,
    thought: Option<Found>,
}

impl<G: Game> Agent<G> for Player<G> {
    fn kind(&self) -> AgentKind {
        AgentKind::Learned
    }

    fn act(
        &mut self,
        _: &G,
        view: &G::View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let found =
            (self.search.best)(&mut self.searcher, &self.model.network, view, self.nodes, rng);
        self.thought = Some(found);
        Ok(found.action)
    }

    fn explain(&self) -> Option<String> {
        let found = self.thought?;
        Some(found.explain(&format!("to score {:.0}%", 50.0 + 50.0 * payoff(found.value))))
    }

    fn model_file(&self) -> Option<Vec<u8>> {
        Some(self.model.to_bytes())
    }

    /// Values are payoffs from -1 to 1. Finding every move's is slower than finding the best move,
    /// so this looks less far ahead.
    fn advise(
        &mut self,
        _: &G,
        view: &G::View,
        _: &[Action],
        _: &[Action],
        _: &mut Rng,
    ) -> Option<Advice> {
        let values =
            (self.search.values)(&mut self.searcher, &self.model.network, view, self.nodes);
        let best = values.iter().map(|&(_, value)| value).max()?;
        let ties = values.iter().filter(|&&(_, value)| value == best).count() as f64;
        let advice = |&(action, value): &(Action, i32)| {
            MoveValue::new(action, f64::from(value == best) / ties, payoff(value), 0.0)
        };
        Some(Advice::new(values.iter().map(advice).collect(), Vec::new()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two players take turns to claim one of eight cells, and the last claim wins.
    struct Claims;

    impl Tree for Claims {
        /// The cells of the seat to move, and of the other.
        type Node = [u8; 2];

        fn is_over(&self, [own, other]: &[u8; 2]) -> bool {
            own | other == u8::MAX
        }

        fn moves(&self, [own, other]: &[u8; 2], moves: &mut Moves) {
            moves.extend((0..8).filter(|cell| (own | other) >> cell & 1 == 0));
        }

        fn child(&self, &[own, other]: &[u8; 2], cell: Action) -> [u8; 2] {
            [other, own | 1 << cell]
        }

        fn evaluate(&self, _: &[u8; 2]) -> i32 {
            -WIN
        }

        fn key(&self, node: &[u8; 2]) -> Option<u64> {
            Some(crate::derive_seed(0, &node.map(u64::from)))
        }
    }

    fn negamax<T: Tree>(tree: &T, node: &T::Node, depth: u8) -> i32 {
        if depth == 0 || tree.is_over(node) {
            return tree.evaluate(node);
        }
        let mut moves = Moves::new();
        tree.moves(node, &mut moves);
        moves.iter().map(|&cell| -negamax(tree, &tree.child(node, cell), depth - 1)).max().unwrap()
    }

    #[test]
    fn with_a_network_the_best_move_and_every_other_have_the_values_of_negamax() {
        let describe = |_: &Claims, node: &[u8; 2], features: &mut [f32]| {
            for (index, feature) in features.iter_mut().enumerate() {
                *feature = f32::from(node[index / 8] >> (index % 8) & 1);
            }
        };
        let (mut searcher, budget) = (Deepening::default(), Budget { depth: 4, ..budget(200_000) });
        for seed in 0..20 {
            let network = Network::random(&[16, 16, 1], &mut Rng::new(seed));
            let (tree, root) = (Valued::new(&Claims, describe, &network), [0, 0]);
            let found = searcher.search(&tree, &root, budget, &mut Rng::new(seed));
            assert_eq!(found.value, negamax(&tree, &root, 4));
            let plain = (0..8).map(|cell| (cell, -negamax(&tree, &tree.child(&root, cell), 3)));
            assert_eq!(searcher.values(&tree, &root, budget), plain.collect::<Vec<_>>());
        }
    }
}
