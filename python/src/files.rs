//! Games and agents that are named by file. `parlor/_files.py` imports them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use parlor::{Kit, Options, Registry, Result};
use pyo3::prelude::*;

use crate::errors::{lock, try_python};
use crate::{abilities, agent::Function, interpreter::call, registry::equipped, rules::Rules};

/// An expanded game is large, and a server may be asked for any number of variants.
const KEPT_GAMES: usize = 16;

/// A game's name, and its options with their values.
type Request = (String, Vec<(String, String)>);

struct Files {
    /// A Python `Importer`.
    importer: Py<PyAny>,
    /// An operation opens its game many times, and each time would check and expand it.
    made: Mutex<HashMap<Request, Rules>>,
}

pub fn importing(registry: Registry, importer: Py<PyAny>) -> Registry {
    let files = Arc::new(Files { importer, made: Mutex::default() });
    let for_agents = files.clone();
    registry.importing(move |name| files.kit(name), move |name| for_agents.agent(name))
}

impl Files {
    fn kit(self: &Arc<Self>, name: &str) -> Result<Kit<Rules>> {
        let (summary, declared): (String, Vec<(String, String, String)>) = try_python(|py| {
            call(&self.importer.bind(py).getattr("describe")?, (name,))?.extract()
        })?;
        let (files, name) = (self.clone(), name.to_owned());
        let build = move |options: &mut Options| {
            let read = |(key, default, help): &(String, String, String)| {
                (key.clone(), options.literal(key, default, help))
            };
            files.rules((name.clone(), declared.iter().map(read).collect()))
        };
        Ok(equipped(Kit::with_options(build)).summary(&summary))
    }

    fn rules(&self, request: Request) -> Result<Rules> {
        // The lock is never held while Python runs: a thread that has the GIL may be waiting for it.
        if let Some(rules) = lock(&self.made).get(&request) {
            return Ok(rules.clone());
        }
        let rules = try_python(|py| {
            abilities::explained(&call(
                &self.importer.bind(py).getattr("source")?,
                request.clone(),
            )?)
        })?;
        let mut made = lock(&self.made);
        let forgotten = (made.len() >= KEPT_GAMES).then(|| std::mem::take(&mut *made));
        made.insert(request, rules.clone());
        drop((made, forgotten));
        Ok(rules)
    }

    fn agent(&self, name: &str) -> Result<Function> {
        try_python(|py| {
            let starter = call(&self.importer.bind(py).getattr("starter")?, (name,))?;
            Ok(Function::new(Arc::new(starter.unbind())))
        })
    }
}
