//! Playing a game that is not expanded. A state is changed in place unless something shares it.

use std::sync::Arc;

use parlor::{Action, Rng, Seat, Turn};
use pyo3::prelude::*;

use super::node::{Node, Sight, to_turn, whole_weights};
use super::{Rules, State};
use crate::interpreter::call;
use crate::objects::copy::{is_private, references};

/// The methods of the Python `Source` and its `Dialect` that are called at every move.
pub struct Methods {
    copy: Py<PyAny>,
    apply: Py<PyAny>,
    turn: Py<PyAny>,
    outcomes: Py<PyAny>,
    legal: Py<PyAny>,
    node: Py<PyAny>,
    sight: Py<PyAny>,
}

impl Methods {
    pub fn of(source: &Bound<PyAny>) -> PyResult<Self> {
        let dialect = source.getattr("dialect")?;
        let method = |owner: &Bound<PyAny>, name| owner.getattr(name).map(Bound::unbind);
        Ok(Self {
            copy: method(&dialect, "copy")?,
            apply: method(&dialect, "apply")?,
            turn: method(&dialect, "turn")?,
            outcomes: method(&dialect, "outcomes")?,
            legal: method(&dialect, "legal")?,
            node: method(source, "node")?,
            sight: method(source, "sight")?,
        })
    }
}

impl Rules {
    /// The node after `action`.
    pub(super) fn step(&self, py: Python, state: State, action: Action) -> PyResult<Node> {
        let methods = &self.0.methods;
        let handle = self.node(&state).map(|node| node.handle.bind(py).clone());
        let handle = handle.unwrap_or_else(|| py.None().into_bound(py));
        // If that was the node's last holder, ours is now the only reference.
        drop(state);
        let is_own = match self.0.facts.is_class {
            true => is_private(&handle)?,
            false => references(&handle) == 1,
        };
        let own = if is_own { handle } else { call(methods.copy.bind(py), (handle,))? };
        self.look_at(call(methods.apply.bind(py), (own, action))?)
    }

    pub(super) fn look_at(&self, state: Bound<PyAny>) -> PyResult<Node> {
        let (py, methods) = (state.py(), &self.0.methods);
        let turn = to_turn(call(methods.turn.bind(py), (&state,))?.extract()?);
        let outcomes = match turn {
            Turn::Seat(_) => Some(Vec::new()),
            Turn::Chance => {
                call(methods.outcomes.bind(py), (&state,))?.extract().ok().and_then(whole_weights)
            }
            Turn::Over => None,
        };
        match outcomes {
            Some(outcomes) => Ok(Node::live(state, turn, outcomes)),
            // This also names the fault in outcomes that could not be read.
            None => Node::read(&call(methods.node.bind(py), (state,))?, &[]),
        }
    }

    pub(super) fn ask_sight(&self, py: Python, node: &Node, seat: Seat) -> PyResult<Arc<Sight>> {
        let arguments = (&node.handle, seat, node.turn == Turn::Seat(seat));
        Sight::read(&call(self.0.methods.sight.bind(py), arguments)?, self.0.facts.is_class)
    }

    /// A uniformly random legal move, for which no view is written down.
    pub(super) fn random_move(
        &self,
        py: Python,
        node: &Node,
        seat: Seat,
        rng: &mut Rng,
    ) -> PyResult<Action> {
        let legal = call(self.0.methods.legal.bind(py), (&node.handle, seat))?;
        match legal.extract::<Vec<Action>>() {
            Ok(legal) if !legal.is_empty() => Ok(rng.choose(&legal)),
            // This names the fault.
            _ => Ok(rng.choose(&self.ask_sight(py, node, seat)?.legal)),
        }
    }
}
