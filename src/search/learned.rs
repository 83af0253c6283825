//! Alpha-beta search with a learned value, for any game of two seats in which nothing is hidden.

use std::cell::RefCell;

use super::{Budget, Deepening, Found, Moves, Transposing, Tree, WIN};
use crate::agent::{Advice, Agent, AgentKind, Factory, Forfeit, MoveValue, copies};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::game::{Action, Game};
use crate::nn::{Model, Network, Scratch, ValueSearch};

/// The nodes that `model:PATH` looks at for a move: few, since training plays many games with it.
const MODEL_NODES: u64 = 1000;

/// The search's values are whole numbers. This many make one unit of log-odds.
const LOG_ODDS_UNIT: f32 = 1024.0;

/// A game whose positions can be searched, and described to a network.
pub(crate) trait Searchable: Game {
    /// The name of the inputs, in a model file. A released encoding never changes.
    const ENCODING: &'static str;

    type Node;

    fn inputs(&self) -> usize;

    /// The game's tree. Its evaluation counts only for a finished game: [`WIN`], 0 or minus that.
    fn tree(&self) -> impl Transposing<Node = Self::Node>;

    fn node(&self, view: &Self::View) -> Self::Node;

    /// Whether the seat whose turn it is in the tree must wait, since the other moves again.
    fn is_waiting(&self, _node: &Self::Node) -> bool {
        false
    }

    /// Fills `features`, which arrives zeroed, as the seat to move sees `node`. Nodes that share a
    /// key must get the same.
    fn describe(&self, node: &Self::Node, features: &mut [f32]);
}

/// The game's tree, in which a network values the unfinished games.
struct Valued<'a, G, T> {
    game: &'a G,
    tree: T,
    network: &'a Network,
    memory: RefCell<(Vec<f32>, Scratch)>,
}

pub(crate) fn valued<'a, G: Searchable>(
    game: &'a G,
    network: &'a Network,
) -> impl Transposing<Node = G::Node> {
    let memory = RefCell::new((vec![0.0; game.inputs()], Scratch::default()));
    Valued { game, tree: game.tree(), network, memory }
}

impl<G: Searchable, T: Tree<Node = G::Node>> Tree for Valued<'_, G, T> {
    type Node = G::Node;

    fn is_over(&self, node: &G::Node) -> bool {
        self.tree.is_over(node)
    }

    fn moves(&self, node: &G::Node, moves: &mut Moves) {
        self.tree.moves(node, moves);
    }

    fn child(&self, node: &G::Node, action: Action) -> G::Node {
        self.tree.child(node, action)
    }

    fn evaluate(&self, node: &G::Node) -> i32 {
        if self.tree.is_over(node) {
            return self.tree.evaluate(node);
        }
        let (features, scratch) = &mut *self.memory.borrow_mut();
        features.fill(0.0);
        self.game.describe(node, features);
        let log_odds = self.network.forward(features, scratch)[0];
        let value = ((LOG_ODDS_UNIT * log_odds) as i32).clamp(1 - WIN, WIN - 1);
        if self.game.is_waiting(node) { -value } else { value }
    }
}

impl<G: Searchable, T: Transposing<Node = G::Node>> Transposing for Valued<'_, G, T> {
    fn key(&self, node: &G::Node) -> u64 {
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

/// For [`crate::nn::Trainable::value_search`].
pub(crate) fn value_search<G: Searchable>(game: &G) -> Box<dyn ValueSearch<G>> {
    Box::new(Trainer { game: game.clone(), searcher: Deepening::default() })
}

struct Trainer<G> {
    game: G,
    searcher: Deepening,
}

impl<G: Searchable> ValueSearch<G> for Trainer<G> {
    fn encoding(&self) -> &'static str {
        G::ENCODING
    }

    fn inputs(&self) -> usize {
        self.game.inputs()
    }

    fn describe(&self, view: &G::View, features: &mut [f32]) {
        self.game.describe(&self.game.node(view), features);
    }

    fn best_move(
        &mut self,
        network: &Network,
        view: &G::View,
        nodes: u64,
        rng: &mut Rng,
    ) -> MoveValue {
        let (tree, root) = (valued(&self.game, network), self.game.node(view));
        let found = self.searcher.search(&tree, &root, budget(nodes), rng);
        MoveValue::new(found.action, 1.0, payoff(found.value), 0.0)
    }

    fn player(&self, model: &Model) -> Result<Factory<G>> {
        player(&self.game, model, MODEL_NODES)
    }
}

/// The agent that looks at about this many `nodes` a move, and values them by `model`.
pub(crate) fn player<G: Searchable>(game: &G, model: &Model, nodes: u64) -> Result<Factory<G>> {
    let (name, network) = (game.name(), &model.network);
    let fits = (network.inputs(), network.outputs()) == (game.inputs(), 1);
    if !(fits && model.game == name && model.encoding == G::ENCODING) {
        return Err(Error::usage(format!(
            "this model does not value the positions of {name}: train one with `parlor train {name}`"
        )));
    }
    Ok(copies(Player {
        model: model.clone(),
        nodes,
        searcher: Deepening::default(),
        thought: None,
    }))
}

#[derive(Clone)]
struct Player {
    model: Model,
    nodes: u64,
    searcher: Deepening,
    thought: Option<Found>,
}

impl<G: Searchable> Agent<G> for Player {
    fn kind(&self) -> AgentKind {
        AgentKind::Learned
    }

    fn act(
        &mut self,
        game: &G,
        view: &G::View,
        _: &[Action],
        rng: &mut Rng,
    ) -> Result<Action, Forfeit> {
        let tree = valued(game, &self.model.network);
        let found = self.searcher.search(&tree, &game.node(view), budget(self.nodes), rng);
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
        game: &G,
        view: &G::View,
        _: &[Action],
        _: &[Action],
        _: &mut Rng,
    ) -> Option<Advice> {
        let tree = valued(game, &self.model.network);
        let values = self.searcher.values(&tree, &game.node(view), budget(self.nodes));
        let best = values.iter().map(|&(_, value)| value).max()?;
        let ties = values.iter().filter(|&&(_, value)| value == best).count() as f64;
        let advice = |&(action, value): &(Action, i32)| {
            MoveValue::new(action, f64::from(value == best) / ties, payoff(value), 0.0)
        };
        Some(Advice::new(values.iter().map(advice).collect(), Vec::new()))
    }
}
