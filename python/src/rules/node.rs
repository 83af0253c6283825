//! What Python says of a state, and of a view. `parlor/_rules/records.py` has the same records.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use parlor::{Action, Seat, Turn};
use pyo3::prelude::*;

const CHANCE: isize = -1;

pub struct Node {
    /// What Python knows the state by.
    pub handle: Py<PyAny>,
    pub turn: Turn,
    /// The outcomes of a chance turn, with their weights.
    pub outcomes: Vec<(Action, u32)>,
    pub payoffs: Vec<f64>,
    pub winners: Option<Vec<Seat>>,
    /// In an expanded game: the mover's view, and the node after each legal move or outcome.
    pub sight: Option<Arc<Sight>>,
    pub children: Vec<(Action, u32)>,
}

impl Node {
    /// Reads a Python `Node`, whose `sight` is a place in `sights`.
    pub fn read(node: &Bound<PyAny>, sights: &[Arc<Sight>]) -> PyResult<Self> {
        let (handle, turn, outcomes, payoffs, winners, sight, children) = node.extract()?;
        let turn = match turn {
            CHANCE => Turn::Chance,
            seat => Seat::try_from(seat).map_or(Turn::Over, Turn::Seat),
        };
        let sight = Option::<usize>::map(sight, |index| sights[index].clone());
        Ok(Self { handle, turn, outcomes, payoffs, winners, sight, children })
    }
}

/// What one seat knows.
pub struct Sight {
    /// A state in which `seat` has this view, or nothing if Python failed to give the view.
    pub handle: Option<Py<PyAny>>,
    pub seat: Seat,
    /// Two views are the same if their keys are.
    pub key: String,
    pub json: String,
    pub legal: Vec<Action>,
    pub features: OnceLock<Vec<f32>>,
    digest: u64,
}

impl Sight {
    pub fn read(sight: &Bound<PyAny>) -> PyResult<Arc<Self>> {
        let (handle, seat, key, json, legal): (_, _, String, _, _) = sight.extract()?;
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let (features, digest) = (OnceLock::new(), hasher.finish());
        Ok(Arc::new(Self { handle: Some(handle), seat, key, json, legal, features, digest }))
    }

    /// Stands in after an exception, until the job has stopped.
    pub fn broken() -> Arc<Self> {
        let (handle, seat, key, features, digest) = Default::default();
        Arc::new(Self { handle, seat, key, json: "null".into(), legal: vec![0], features, digest })
    }
}

impl PartialEq for Sight {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Sight {}

impl Hash for Sight {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest);
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.json)
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.handle.fmt(formatter)
    }
}
