//! A view as JSON, letter for letter as `slow_json` writes it.

use std::fmt::Write;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use super::{DEEPEST, HELPERS, layout_of};
use crate::interpreter::call;

/// The compact JSON of a view, with its keys sorted.
#[pyfunction]
pub fn to_json(view: &Bound<PyAny>) -> PyResult<String> {
    let mut text = String::with_capacity(256);
    write(view, &mut text, 0).map(|()| text)
}

fn write(value: &Bound<PyAny>, text: &mut String, depth: usize) -> PyResult<()> {
    static SLOW_JSON: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if depth > DEEPEST || !write_common(value, text, depth + 1)? {
        let slow_json = SLOW_JSON.import(value.py(), HELPERS, "slow_json")?;
        text.push_str(call(slow_json, (value,))?.cast::<PyString>()?.to_str()?);
    }
    Ok(())
}

/// Returns false, with nothing written, for a value of a rare kind.
fn write_common(value: &Bound<PyAny>, text: &mut String, depth: usize) -> PyResult<bool> {
    if value.is_exact_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(digit @ 0..=9) => text.push(char::from(b'0' + digit as u8)),
            Ok(number) => _ = write!(text, "{number}"),
            Err(_) => return Ok(false),
        }
    } else if let Ok(string) = value.cast_exact::<PyString>() {
        return Ok(string.to_str().map(|string| write_string(string, text)).is_ok());
    } else if let Ok(flag) = value.cast_exact::<PyBool>() {
        text.push_str(if flag.is_true() { "true" } else { "false" });
    } else if value.cast_exact::<PyFloat>().is_ok_and(|float| float.value().is_finite()) {
        text.push_str(value.repr()?.to_str()?);
    } else if value.is_none() {
        text.push_str("null");
    } else if let Ok(list) = value.cast_exact::<PyList>() {
        write_all(list.iter(), ['[', ']'], text, |item, text| write(&item, text, depth))?;
    } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        write_all(tuple.iter(), ['[', ']'], text, |item, text| write(&item, text, depth))?;
    } else if let Ok(dict) = value.cast_exact::<PyDict>() {
        return write_dict(dict, text, depth);
    } else {
        let (py, layout) = (value.py(), layout_of(value)?);
        match &layout.fields {
            _ if layout.is_enum => write(&value.getattr(intern!(py, "_name_"))?, text, depth)?,
            Some(fields) => write_all(fields.iter(), ['{', '}'], text, |field, text| {
                write_field(field.to_str(py)?, &value.getattr(field)?, text, depth)
            })?,
            None => return Ok(false),
        }
    }
    Ok(true)
}

fn write_dict(dict: &Bound<PyDict>, text: &mut String, depth: usize) -> PyResult<bool> {
    let named = dict.iter().map(|(key, item)| Ok((key.str()?, item)));
    let named = named.collect::<PyResult<Vec<_>>>()?;
    let mut fields = Vec::with_capacity(named.len());
    for (key, item) in &named {
        let Ok(key) = key.to_str() else { return Ok(false) };
        fields.push((key, item));
    }
    fields.sort_unstable_by_key(|field| field.0);
    if fields.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Ok(false);
    }
    let field = |(key, item), text: &mut String| write_field(key, item, text, depth);
    write_all(fields.into_iter(), ['{', '}'], text, field).map(|()| true)
}

fn write_field(key: &str, item: &Bound<PyAny>, text: &mut String, depth: usize) -> PyResult<()> {
    write_string(key, text);
    text.push(':');
    write(item, text, depth)
}

fn write_all<T>(
    items: impl Iterator<Item = T>,
    [open, close]: [char; 2],
    text: &mut String,
    write_one: impl Fn(T, &mut String) -> PyResult<()>,
) -> PyResult<()> {
    text.push(open);
    for (index, item) in items.enumerate() {
        if index > 0 {
            text.push(',');
        }
        write_one(item, text)?;
    }
    text.push(close);
    Ok(())
}

/// With Python's escapes, which leave nothing but ASCII.
fn write_string(string: &str, text: &mut String) {
    text.push('"');
    for letter in string.chars() {
        match letter {
            '"' | '\\' => text.extend(['\\', letter]),
            ' '..='~' => text.push(letter),
            '\n' => text.push_str("\\n"),
            '\r' => text.push_str("\\r"),
            '\t' => text.push_str("\\t"),
            '\x08' => text.push_str("\\b"),
            '\x0c' => text.push_str("\\f"),
            _ => {
                for unit in letter.encode_utf16(&mut [0; 2]) {
                    let _ = write!(text, "\\u{unit:04x}");
                }
            }
        }
    }
    text.push('"');
}
