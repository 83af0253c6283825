//! A game that is written in Python.
//!
//! A small one arrives expanded, as a list of all its states, and is then played without Python.
//! A large one is asked at every move. Python has checked whatever it answers.

mod by_seat;
mod guessing;
mod live;
mod node;
mod protocol;

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, OnceLock};

use node::Node;
pub use node::Sight;
use parlor::{Action, Aim, Encoding, Error, Features, Game, Job, Rng, Seat, Turn};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::{errors::call_python, interpreter::call};

#[derive(Clone)]
pub struct Rules(Arc<Inner>);

struct Inner {
    source: Py<PyAny>,
    methods: live::Methods,
    facts: Facts,
    /// The start comes first. A game that is not expanded has only that.
    nodes: Vec<Node>,
    sights: Vec<Arc<Sight>>,
    sights_by_json: OnceLock<HashMap<String, Vec<Arc<Sight>>>>,
    candidates: OnceLock<guessing::Candidates>,
}

#[derive(FromPyObject)]
struct Facts {
    name: String,
    seats: usize,
    /// A `Rules` class, and not a game of OpenSpiel's.
    is_class: bool,
    is_expanded: bool,
    has_sampler: bool,
    has_own_features: bool,
    aims_at_wins: bool,
    payoff_range: (f64, f64),
    max_moves: u64,
    feature_count: usize,
    action_count: usize,
    /// Those that Python has met so far.
    action_names: HashMap<Action, String>,
}

#[derive(Clone, Debug)]
pub enum State {
    Listed(u32),
    Live(Arc<Node>),
    /// Python raised an exception. This counts as the end, until the job has stopped.
    Broken,
}

impl Rules {
    /// `source` is a Python `Source`.
    pub fn new(source: &Bound<PyAny>) -> PyResult<Self> {
        let listing = call(&source.getattr("listing")?, ())?;
        let facts: Facts = listing.getattr("facts")?.extract()?;
        let (mut sights, mut nodes) = (Vec::new(), Vec::new());
        for sight in listing.getattr("sights")?.try_iter()? {
            sights.push(Sight::read(&sight?, facts.is_class)?);
        }
        for node in listing.getattr("nodes")?.try_iter()? {
            nodes.push(Node::read(&node?, &sights)?);
        }
        let (methods, source) = (live::Methods::of(source)?, source.clone().unbind());
        let (sights_by_json, candidates) = Default::default();
        Ok(Self(Arc::new(Inner {
            source,
            methods,
            facts,
            nodes,
            sights,
            sights_by_json,
            candidates,
        })))
    }

    /// The Python `Source`.
    pub fn source(&self) -> &Py<PyAny> {
        &self.0.source
    }

    /// The user's own object, which must not be changed.
    pub fn python_state<'py>(&self, py: Python<'py>, state: &State) -> PyResult<Bound<'py, PyAny>> {
        call(&self.method(intern!(py, "state"))?, (self.node(state).map(|node| &node.handle),))
    }

    fn method<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        self.0.source.bind(name.py()).getattr(name)
    }

    fn named_seats(&self, method: &str, state: &State) -> Option<Vec<Seat>> {
        let arguments = (method, &self.node(state)?.handle);
        call_python(|py| call(&self.method(intern!(py, "named_seats"))?, arguments)?.extract())?
    }

    fn node<'a>(&'a self, state: &'a State) -> Option<&'a Node> {
        match state {
            State::Listed(index) => Some(&self.0.nodes[*index as usize]),
            State::Live(node) => Some(node),
            State::Broken => None,
        }
    }

    fn sight(&self, node: &Node, seat: Seat) -> Option<Arc<Sight>> {
        let ask = || call_python(|py| self.ask_sight(py, node, seat));
        if !self.0.facts.is_expanded {
            return ask();
        }
        if node.turn == Turn::Seat(seat) {
            return node.sight.clone();
        }
        let unasked = || (0..self.seats()).map(|_| OnceLock::new()).collect();
        let kept = node.other_sights.get_or_init(unasked).get(seat)?;
        kept.get().cloned().or_else(|| ask().map(|sight| kept.get_or_init(|| sight).clone()))
    }
}

impl Game for Rules {
    const NAME: &'static str = "python";
    type State = State;
    type View = Arc<Sight>;

    fn name(&self) -> &str {
        &self.0.facts.name
    }

    fn is_interpreted(&self) -> bool {
        !self.0.facts.is_expanded
    }

    fn seats(&self) -> usize {
        self.0.facts.seats
    }

    fn start(&self) -> State {
        State::Listed(0)
    }

    fn turn(&self, state: &State) -> Turn {
        self.node(state).map_or(Turn::Over, |node| node.turn)
    }

    fn view(&self, state: &State, seat: Seat) -> Arc<Sight> {
        self.node(state).and_then(|node| self.sight(node, seat)).unwrap_or_else(Sight::broken)
    }

    fn legal_actions(&self, view: &Arc<Sight>, actions: &mut Vec<Action>) {
        actions.extend(&view.legal);
    }

    fn chance_outcomes(&self, state: &State, outcomes: &mut Vec<(Action, u32)>) {
        outcomes.extend(self.node(state).into_iter().flat_map(|node| &node.outcomes));
    }

    fn apply(&self, state: &mut State, action: Action) {
        let before = mem::replace(state, State::Broken);
        let Some(node) = self.node(&before) else { return };
        if let Some(&(_, index)) = node.children.iter().find(|child| child.0 == action) {
            *state = State::Listed(index);
        } else if self.0.facts.is_expanded {
            Job::current().fail(Error::usage(format!("action {action} is not legal here")));
        } else if let Some(node) = call_python(|py| self.step(py, before, action)) {
            *state = State::Live(Arc::new(node));
        }
    }

    fn play_randomly(&self, state: &mut State, _: &mut Vec<Action>, rng: &mut Rng) {
        while let Some(node) = self.node(state) {
            let action = match (node.turn, &node.sight) {
                (Turn::Over, _) => return,
                (Turn::Chance, _) => self.sample_chance(state, rng),
                (_, Some(sight)) => rng.choose(&sight.legal),
                (Turn::Seat(seat), None) => {
                    let action = call_python(|py| self.random_move(py, node, seat, rng));
                    let Some(action) = action else { return *state = State::Broken };
                    action
                }
            };
            self.apply(state, action);
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        self.node(state).and_then(|node| node.payoffs.get(seat).copied()).unwrap_or(0.0)
    }

    fn winners(&self, state: &State) -> Option<Vec<Seat>> {
        self.node(state)?.winners.clone()
    }

    fn simultaneous(&self, state: &State) -> Vec<Seat> {
        self.named_seats("simultaneous", state).unwrap_or_default()
    }

    fn possible_movers(&self, state: &State) -> Option<Vec<Seat>> {
        self.named_seats("possible_movers", state)
    }

    fn action_name(&self, action: Action) -> String {
        let ask =
            |py: Python| call(&self.method(intern!(py, "action_name"))?, (action,))?.extract();
        let known = self.0.facts.action_names.get(&action).cloned();
        known.or_else(|| call_python(ask)).unwrap_or_default()
    }

    fn max_moves(&self) -> u64 {
        self.0.facts.max_moves
    }

    fn aim(&self) -> Aim {
        if self.0.facts.aims_at_wins { Aim::Wins } else { Aim::Payoff }
    }

    fn payoff_range(&self) -> (f64, f64) {
        self.0.facts.payoff_range
    }
}

impl Features for Rules {
    fn feature_count(&self) -> usize {
        self.0.facts.feature_count
    }

    fn action_count(&self) -> usize {
        self.0.facts.action_count
    }

    fn encodings() -> &'static [Encoding<Self>] {
        const {
            &[
                Encoding::FEATURES,
                Encoding::VIEW,
                Encoding { name: "by-seat", build: by_seat::build },
            ]
        }
    }

    fn training_encoding(&self) -> &'static str {
        match &self.0.facts {
            Facts { is_expanded: true, .. } => "features",
            Facts { has_own_features: false, .. } => "view",
            Facts { is_class: true, .. } => "features",
            _ => "by-seat",
        }
    }

    fn is_large(&self) -> bool {
        !self.0.facts.is_expanded
    }

    /// Python is asked once about each view, when a network first needs it.
    fn features(&self, view: &Arc<Sight>, features: &mut Vec<f32>) {
        let ask = |py: Python| {
            let arguments = (&view.handle, view.seat);
            call(&self.method(intern!(py, "features"))?, arguments)?.extract()
        };
        // Not `get_or_init`: a thread that waited there while it held the GIL would wait for ever.
        if view.features.get().is_none()
            && let Some(answer) = call_python(ask)
        {
            let _ = view.features.set(answer);
        }
        features.extend(view.features.get().into_iter().flatten());
    }
}
