//! A view's JSON as fresh objects for an agent, more quickly than by `json.loads`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use super::DEEPEST;
use crate::interpreter::call;

/// Reads one game's views. It keeps the last one's strings, since the next has mostly the same.
#[derive(Default)]
pub struct Reader {
    strings: Vec<(String, Py<PyString>)>,
}

impl Reader {
    pub fn read<'py>(&mut self, py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
        static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let common = Reading { py, rest: json, strings: &mut self.strings, met: 0 }.value(0);
        common.map_or_else(|| call(LOADS.import(py, "json", "loads")?, (json,)), Ok)
    }
}

/// Its methods give `None` at whatever is rare, such as an escape or a space.
struct Reading<'a, 'py> {
    py: Python<'py>,
    rest: &'a str,
    strings: &'a mut Vec<(String, Py<PyString>)>,
    met: usize,
}

impl<'a, 'py> Reading<'a, 'py> {
    fn value(&mut self, depth: usize) -> Option<Bound<'py, PyAny>> {
        let py = self.py;
        if depth > DEEPEST {
            None
        } else if self.skips(b'[') {
            let list = PyList::empty(py);
            while !self.skips(b']') {
                list.append(self.value(depth + 1)?).ok()?;
                self.skips(b',');
            }
            Some(list.into_any())
        } else if self.skips(b'{') {
            let dict = PyDict::new(py);
            while !self.skips(b'}') {
                let key = self.value(depth + 1).filter(|_| self.skips(b':'))?;
                dict.set_item(key, self.value(depth + 1)?).ok()?;
                self.skips(b',');
            }
            Some(dict.into_any())
        } else if self.skips(b'"') {
            let text = self.until(|letter| matches!(letter, b'"' | b'\\'));
            self.skips(b'"').then(|| self.string(text))
        } else {
            match self.until(|letter| matches!(letter, b',' | b']' | b'}')) {
                "null" => Some(py.None().into_bound(py)),
                word @ ("true" | "false") => (word == "true").into_bound_py_any(py).ok(),
                word => word.parse::<i64>().ok()?.into_bound_py_any(py).ok(),
            }
        }
    }

    fn string(&mut self, text: &str) -> Bound<'py, PyAny> {
        let (place, py) = (self.met, self.py);
        self.met += 1;
        let fresh = || (text.to_owned(), PyString::new(py, text).unbind());
        match self.strings.get_mut(place) {
            Some(kept) if kept.0 == text => {}
            Some(kept) => *kept = fresh(),
            None => self.strings.push(fresh()),
        }
        self.strings[place].1.bind(py).clone().into_any()
    }

    fn skips(&mut self, letter: u8) -> bool {
        let is_next = self.rest.as_bytes().first() == Some(&letter);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a str {
        let taken;
        let length = self.rest.bytes().position(is_end).unwrap_or(self.rest.len());
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }
}
