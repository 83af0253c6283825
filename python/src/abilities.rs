//! How people see a game from Python, and how it is checked. Python does both.

use parlor::{Conformance, Game, PlainScreen, Result, Seat};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde_json::Value;

use crate::errors::{call_python, try_python};
use crate::interpreter::call;
use crate::rules::{Rules, State};

pub const SCREEN: PlainScreen<Rules> = PlainScreen {
    rules: |rules| call_python(|py| ask(py, "_screen.rules", (dialect(py, rules)?,))).flatten(),
    fields: |rules, state, seat| {
        let json = about("_screen.fields", rules, state, seat);
        json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or(Value::Null)
    },
    render: |rules, state, seat| about("_screen.render", rules, state, seat),
    reason: |rules, view, action, _| {
        call_python(|py| {
            ask(py, "_screen.reason", (rules.source(), &view.handle, view.seat, action))
        })?
    },
    quantities: |rules, view| {
        let arguments = (rules.source(), &view.handle, view.seat);
        call_python(|py| ask(py, "_screen.quantities", arguments)).unwrap_or_default()
    },
};

/// Makes the rules. If they are refused, `check-game` goes on to say where their fault is.
pub fn explained(source: &Bound<PyAny>) -> PyResult<Rules> {
    Rules::new(source).or_else(|refusal| {
        let py = source.py();
        ask::<Py<PyAny>>(py, "_check.explain", (source.getattr("dialect")?, refusal.value(py)))?;
        Err(refusal)
    })
}

pub fn check(rules: &Rules, seed: u64) -> Result<u64> {
    let range = rules.payoff_range();
    match try_python(|py| ask(py, "_check.check", (dialect(py, rules)?, range, seed)))? {
        Some(games) => Ok(games),
        None => Conformance::new(rules.clone()).search(seed),
    }
}

fn about(function: &str, rules: &Rules, state: &State, seat: Seat) -> Option<String> {
    call_python(|py| {
        ask(py, function, (dialect(py, rules)?, rules.python_state(py, state)?, seat))
    })?
}

fn dialect<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyAny>> {
    rules.source().bind(py).getattr("dialect")
}

/// Calls `MODULE.FUNCTION` of the package.
fn ask<'py, T: FromPyObjectOwned<'py>>(
    py: Python<'py>,
    function: &str,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<T> {
    let (module, function) = function.split_once('.').unwrap_or_default();
    let function = py.import(format!("parlor.{module}"))?.getattr(function)?;
    call(&function, arguments)?.extract().map_err(Into::into)
}
