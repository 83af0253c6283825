//! JSON between the two languages.

use parlor::{Error, Result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub const UNKNOWN_KEYWORD: &str = "unknown keyword";
/// The key under which `parlor/_json.py` sends the digits of a number that is wider than 64 bits.
const WIDE: &str = "$int";

/// What `json.loads` would give.
pub fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match (number.as_i64(), number.as_u64()) {
            (Some(whole), _) => whole.into_bound_py_any(py),
            (_, Some(large)) => large.into_bound_py_any(py),
            _ => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let list = PyList::empty(py);
            items.iter().try_for_each(|item| list.append(to_python(py, item)?))?;
            Ok(list.into_any())
        }
        Value::Object(fields)
            if fields.len() == 1
                && let Some(Value::String(digits)) = fields.get(WIDE) =>
        {
            py.get_type::<PyInt>().call1((digits,))
        }
        Value::Object(fields) => {
            let dict = PyDict::new(py);
            fields.iter().try_for_each(|(key, item)| dict.set_item(key, to_python(py, item)?))?;
            Ok(dict.into_any())
        }
    }
}

/// Reads what `json.dumps` wrote. An error names the keyword that is at fault.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let value: Value = serde_json::from_str(text).map_err(Error::usage)?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let message = (error.to_string().replace("unknown field", UNKNOWN_KEYWORD))
            .replace("expected u64", "expected a whole number, not below 0")
            .replace("expected f64", "expected a number");
        Error::Usage(message)
    })
}
