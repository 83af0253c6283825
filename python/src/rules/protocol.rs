//! A Python game's views as the bot protocol has them.

use std::collections::HashMap;
use std::sync::Arc;

use parlor::{Error, Protocol, Result, Seat};
use pyo3::intern;
use pyo3::prelude::*;
use serde_json::Value;

use super::{Rules, Sight};
use crate::errors::{call_python, try_python};
use crate::{interpreter::call, json::to_python};

/// A number with so many digits may not fit in 64 bits.
const MANY_DIGITS: usize = 19;

impl Rules {
    /// The view as Python writes it, with every move's name and every digit.
    pub fn asked_json<'a>(&self, py: Python, view: &'a Sight) -> PyResult<&'a str> {
        if let Some(json) = view.asked_json.get() {
            return Ok(json);
        }
        let json =
            call(&self.method(intern!(py, "json"))?, (&view.handle, view.seat))?.extract()?;
        Ok(view.asked_json.get_or_init(|| json))
    }

    fn listed_view(&self, json: &Value, seat: Option<Seat>) -> Option<Arc<Sight>> {
        let text_of = |mut json: Value| {
            json.sort_all_objects();
            json.to_string()
        };
        // Not `get_or_init` alone, as in `features`.
        let known = self.0.sights_by_json.get().unwrap_or_else(|| {
            let mut known = HashMap::<_, Vec<_>>::new();
            for sight in &self.0.sights {
                known.entry(text_of(self.view_to_json(sight))).or_default().push(sight.clone());
            }
            self.0.sights_by_json.get_or_init(|| known)
        });
        let alike = known.get(&text_of(json.clone()))?;
        alike.iter().find(|sight| Some(sight.seat) == seat).or(alike.last()).cloned()
    }
}

impl Protocol for Rules {
    fn view_to_json(&self, view: &Arc<Sight>) -> Value {
        let is_narrow = |json: &&str| {
            json.as_bytes().split(|byte| !byte.is_ascii_digit()).all(|run| run.len() < MANY_DIGITS)
        };
        let known = view.json().filter(is_narrow).or(view.asked_json.get().map(String::as_str));
        let json = known.or_else(|| call_python(|py| self.asked_json(py, view))).unwrap_or("null");
        serde_json::from_str(json).unwrap_or_else(|_| json.into())
    }

    fn view_from_json(&self, json: &Value, previous: Option<&Arc<Sight>>) -> Result<Arc<Sight>> {
        self.view_of_seat(json, previous, previous.map(|view| view.seat))
    }

    fn view_of_seat(
        &self,
        json: &Value,
        _: Option<&Arc<Sight>>,
        seat: Option<Seat>,
    ) -> Result<Arc<Sight>> {
        let name = &self.0.facts.name;
        if self.0.facts.is_expanded {
            let unknown =
                || Error::usage(format!("no seat of {name} ever has to move in this view"));
            return self.listed_view(json, seat).ok_or_else(unknown);
        }
        let seat = seat.filter(|&seat| seat < self.0.facts.seats).ok_or_else(|| {
            Error::usage(format!(
                "this view of {name} does not say whose it is: give it a \"seat\", or give a Match in its place"
            ))
        })?;
        try_python(|py| {
            let sight = call(&self.method(intern!(py, "read"))?, (to_python(py, json)?, seat))?;
            Sight::read(&sight, self.0.facts.is_class)
        })
    }

    fn information_state(&self, view: &Arc<Sight>) -> String {
        view.key.clone()
    }
}
