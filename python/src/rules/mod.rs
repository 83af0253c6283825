//! A game that is written in Python.
//!
//! A small one arrives expanded, as a list of all its states, and is then played without Python.
//! A large one is asked at every move. Python has checked whatever it answers.

mod node;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use node::{Node, Sight};
use parlor::{Action, Aim, Error, Features, Game, Protocol, Seat, Turn};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::Value;

use crate::{errors::call_python, interpreter::call};

#[derive(Clone)]
pub struct Rules(Arc<Inner>);

struct Inner {
    source: Py<PyAny>,
    facts: Facts,
    /// The start comes first. A game that is not expanded has only that.
    nodes: Vec<Node>,
    sights: Vec<Arc<Sight>>,
    sights_by_json: OnceLock<HashMap<String, Arc<Sight>>>,
}

#[derive(FromPyObject)]
struct Facts {
    name: String,
    seats: usize,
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
        let (mut sights, mut nodes) = (Vec::new(), Vec::new());
        for sight in listing.getattr("sights")?.try_iter()? {
            sights.push(Sight::read(&sight?)?);
        }
        for node in listing.getattr("nodes")?.try_iter()? {
            nodes.push(Node::read(&node?, &sights)?);
        }
        let (facts, source) = (listing.getattr("facts")?.extract()?, source.clone().unbind());
        Ok(Self(Arc::new(Inner { source, facts, nodes, sights, sights_by_json: OnceLock::new() })))
    }

    pub fn source(&self) -> &Py<PyAny> {
        &self.0.source
    }

    /// The user's own state, to be read and not changed.
    pub fn python_state<'py>(&self, py: Python<'py>, state: &State) -> PyResult<Bound<'py, PyAny>> {
        let handle = self.node(state).map(|node| &node.handle);
        call(&self.method(intern!(py, "_state"))?, (handle,))
    }

    fn method<'py>(&self, name: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        self.0.source.bind(name.py()).getattr(name)
    }

    fn node<'a>(&'a self, state: &'a State) -> Option<&'a Node> {
        match state {
            State::Listed(index) => Some(&self.0.nodes[*index as usize]),
            State::Live(node) => Some(node),
            State::Broken => None,
        }
    }

    fn child(&self, node: &Node, action: Action) -> Option<State> {
        if let Some(&(_, index)) = node.children.iter().find(|child| child.0 == action) {
            return Some(State::Listed(index));
        }
        call_python(|py| {
            let child = call(&self.method(intern!(py, "child"))?, (&node.handle, action))?;
            Ok(State::Live(Arc::new(Node::read(&child, &[])?)))
        })
    }

    fn sight(&self, node: &Node, seat: Seat) -> Option<Arc<Sight>> {
        node.sight.clone().filter(|sight| sight.seat == seat).or_else(|| {
            call_python(|py| {
                Sight::read(&call(&self.method(intern!(py, "sight"))?, (&node.handle, seat))?)
            })
        })
    }
}

impl Game for Rules {
    const NAME: &'static str = "python";
    type State = State;
    type View = Arc<Sight>;

    fn name(&self) -> &str {
        &self.0.facts.name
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
        *state =
            self.node(state).and_then(|node| self.child(node, action)).unwrap_or(State::Broken);
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        self.node(state).and_then(|node| node.payoffs.get(seat).copied()).unwrap_or(0.0)
    }

    fn winners(&self, state: &State) -> Option<Vec<Seat>> {
        self.node(state)?.winners.clone()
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

impl Protocol for Rules {
    fn view_to_json(&self, view: &Arc<Sight>) -> Value {
        serde_json::from_str(&view.json).unwrap_or_else(|_| view.json.clone().into())
    }

    fn view_from_json(&self, json: &Value, _: Option<&Arc<Sight>>) -> parlor::Result<Arc<Sight>> {
        let text_of = |mut json: Value| {
            json.sort_all_objects();
            json.to_string()
        };
        let entry = |sight: &Arc<Sight>| (text_of(self.view_to_json(sight)), sight.clone());
        let known = self.0.sights_by_json.get_or_init(|| self.0.sights.iter().map(entry).collect());
        known.get(&text_of(json.clone())).cloned().ok_or_else(|| {
            Error::usage(match known.is_empty() {
                true => format!("{} is not expanded, so its views cannot be read", self.name()),
                false => format!("no seat of {} ever has to move in this view", self.name()),
            })
        })
    }

    fn information_state(&self, view: &Arc<Sight>) -> String {
        view.key.clone()
    }
}

impl Features for Rules {
    fn feature_count(&self) -> usize {
        self.0.facts.feature_count
    }

    fn action_count(&self) -> usize {
        self.0.facts.action_count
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
