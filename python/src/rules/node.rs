//! What Python says of a state, and of a view. `parlor/_rules/records.py` has the same records.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use parlor::{Action, Seat, Turn};
use pyo3::prelude::*;
use serde_json::json;

const CHANCE: isize = -1;
const HEAVIEST_WEIGHT: f64 = (1u64 << 31) as f64;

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
    /// In an expanded game: by seat, the other views that have been asked for.
    pub other_sights: OnceLock<Box<[OnceLock<Arc<Sight>>]>>,
}

impl Node {
    /// A state that is neither listed nor over.
    pub fn live(handle: Bound<PyAny>, turn: Turn, outcomes: Vec<(Action, u32)>) -> Self {
        let (payoffs, winners, sight, children, other_sights) = Default::default();
        let handle = handle.unbind();
        Self { handle, turn, outcomes, payoffs, winners, sight, children, other_sights }
    }

    /// Reads a Python `Node`, whose `sight` is a place in `sights`.
    pub fn read(node: &Bound<PyAny>, sights: &[Arc<Sight>]) -> PyResult<Self> {
        let (handle, turn, outcomes, payoffs, winners, sight, children) = node.extract()?;
        let sight = Option::<usize>::map(sight, |index| sights[index].clone());
        let outcomes = whole_weights(outcomes).unwrap_or_default();
        Ok(Self {
            payoffs,
            winners,
            sight,
            children,
            ..Self::live(handle, to_turn(turn), outcomes)
        })
    }
}

pub fn to_turn(turn: isize) -> Turn {
    match turn {
        CHANCE => Turn::Chance,
        seat => Seat::try_from(seat).map_or(Turn::Over, Turn::Seat),
    }
}

/// In the same proportions to nine digits, or `None` if these are no chance outcomes.
pub fn whole_weights(outcomes: Vec<(Action, f64)>) -> Option<Vec<(Action, u32)>> {
    let is_sound = |&(outcome, weight): &(Action, f64)| {
        outcome < Action::MAX && weight.is_finite() && weight >= 0.0
    };
    let heaviest = outcomes.iter().fold(0.0, |most, outcome| outcome.1.max(most));
    let scale = HEAVIEST_WEIGHT / heaviest;
    let whole = |&(outcome, weight): &(Action, f64)| {
        (weight > 0.0).then(|| (outcome, ((weight * scale).round_ties_even() as u32).max(1)))
    };
    (heaviest > 0.0 && outcomes.iter().all(is_sound))
        .then(|| outcomes.iter().filter_map(whole).collect())
}

/// What one seat knows.
pub struct Sight {
    /// What Python knows the view by, or nothing if Python failed to give the view.
    pub handle: Option<Py<PyAny>>,
    pub seat: Seat,
    /// Two views are the same if their keys are.
    pub key: String,
    pub legal: Vec<Action>,
    pub features: OnceLock<Vec<f32>>,
    /// The bot protocol's view, once Python has been asked for it.
    pub asked_json: OnceLock<String>,
    /// Whether the key is the seat, a colon and the view's JSON, as it is for a `Rules` class.
    is_json: bool,
    digest: u64,
}

impl Sight {
    pub fn read(sight: &Bound<PyAny>, is_json: bool) -> PyResult<Arc<Self>> {
        let (handle, seat, key, legal) = sight.extract()?;
        Ok(Self::new(Some(handle), seat, key, legal, is_json))
    }

    /// Stands in after an exception, until the job has stopped.
    pub fn broken() -> Arc<Self> {
        Self::new(None, 0, "0:null".to_owned(), vec![0], true)
    }

    fn new(
        handle: Option<Py<PyAny>>,
        seat: Seat,
        key: String,
        legal: Vec<Action>,
        is_json: bool,
    ) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let (features, asked_json, digest) = (OnceLock::new(), OnceLock::new(), hasher.finish());
        Arc::new(Self { handle, seat, key, legal, features, asked_json, is_json, digest })
    }

    /// The view as `json.loads` reads it, if the key holds that.
    pub fn json(&self) -> Option<&str> {
        self.key.split_once(':').filter(|_| self.is_json).map(|(_, json)| json)
    }
}

impl PartialEq for Sight {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest && self.key == other.key
    }
}

impl Eq for Sight {}

impl Hash for Sight {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest);
    }
}

/// Networks read this text, so models depend on it.
impl fmt::Debug for Sight {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { seat, key, .. } = self;
        match self.json() {
            Some(json) => formatter.write_str(json),
            None => write!(formatter, r#"{{"seat":{seat},"information_state":{}}}"#, json!(key)),
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let repr = |py: Python| {
            crate::interpreter::call(&py.import("builtins")?.getattr("repr")?, (&self.handle,))?
                .extract::<String>()
        };
        formatter.write_str(&crate::errors::call_python(repr).unwrap_or_default())
    }
}
