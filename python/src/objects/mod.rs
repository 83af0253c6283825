//! The objects that users' states and views are made of. Their common kinds are handled here, and
//! the rest by `parlor/_rules/objects.py`.

pub mod copy;
pub mod reading;
pub mod text;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString, PyType};

use crate::{errors::lock, interpreter::call};

const HELPERS: &str = "parlor._rules.objects";
/// What lies deeper is left to Python, which raises an error where Rust's stack would overflow.
const DEEPEST: usize = 100;

/// A Python `Layout`.
#[derive(FromPyObject)]
struct Layout {
    is_atom: bool,
    is_enum: bool,
    is_frozen: bool,
    fields: Option<Vec<Py<PyString>>>,
    slots: Option<Vec<Py<PyString>>>,
}

fn layout_of(object: &Bound<PyAny>) -> PyResult<Arc<Layout>> {
    /// By the class's address, which stays its own while the class is kept here.
    type Layouts = BTreeMap<usize, (Arc<Layout>, Py<PyType>)>;
    static KNOWN: Mutex<Layouts> = Mutex::new(BTreeMap::new());
    let address = object.get_type_ptr() as usize;
    if let Some((layout, _)) = lock(&KNOWN).get(&address) {
        return Ok(layout.clone());
    }
    let (class, describe) = (object.get_type(), object.py().import(HELPERS)?.getattr("layout_of")?);
    let layout = Arc::new(call(&describe, (&class,))?.extract::<Layout>()?);
    lock(&KNOWN).insert(address, (layout.clone(), class.unbind()));
    Ok(layout)
}

#[inline]
fn is_scalar(object: &Bound<PyAny>) -> bool {
    object.is_exact_instance_of::<PyInt>()
        || object.is_exact_instance_of::<PyString>()
        || object.is_exact_instance_of::<PyBool>()
        || object.is_none()
        || object.is_exact_instance_of::<PyFloat>()
}
