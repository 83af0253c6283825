//! Copying a state, and telling when it needs no copy.

use std::ffi::{c_int, c_void};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFrozenSet, PyList, PySet, PyTuple};
use pyo3::{ffi, intern};

use super::{DEEPEST, is_scalar, layout_of};
use crate::interpreter::call;

/// Whether `object` never changes, and equal ones have equal hashes.
#[pyfunction]
pub fn is_value(object: &Bound<PyAny>) -> PyResult<bool> {
    is_value_at(object, 0)
}

fn is_value_at(object: &Bound<PyAny>, depth: usize) -> PyResult<bool> {
    fn are_values<'py>(
        parts: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
        depth: usize,
    ) -> PyResult<bool> {
        for part in parts {
            if !is_value_at(&part?, depth + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
    if is_scalar(object) {
        return Ok(true);
    }
    if depth > 10 * DEEPEST || object.is_instance_of::<PyList>() {
        return Ok(false);
    }
    if let Ok(tuple) = object.cast::<PyTuple>() {
        return are_values(tuple.iter().map(Ok), depth);
    }
    if let Ok(set) = object.cast::<PyFrozenSet>() {
        return are_values(set.iter().map(Ok), depth);
    }
    let layout = layout_of(object)?;
    match &layout.fields {
        Some(fields) if layout.is_frozen => {
            are_values(fields.iter().map(|field| object.getattr(field)), depth)
        }
        _ => Ok(layout.is_atom),
    }
}

/// The references to `object`, of which a `Bound` is one.
pub fn references(object: &Bound<PyAny>) -> isize {
    // SAFETY: the object is alive.
    unsafe { ffi::Py_REFCNT(object.as_ptr()) }
}

/// Whether nothing but the one reference to `state` could tell if it were changed in place. A part
/// that a view, a constant or a cache also holds has a second reference.
pub fn is_private(state: &Bound<PyAny>) -> PyResult<bool> {
    type Parts = Vec<*mut ffi::PyObject>;
    unsafe extern "C" fn add(part: *mut ffi::PyObject, parts: *mut c_void) -> c_int {
        // SAFETY: `parts` is the vector that was passed below.
        unsafe { (*parts.cast::<Parts>()).push(part) };
        0
    }
    let mut waiting: Parts = Vec::with_capacity(64);
    waiting.push(state.as_ptr());
    while let Some(pointer) = waiting.pop() {
        // SAFETY: its parent keeps it alive, and no other code can reach that parent.
        let part = unsafe { Borrowed::from_ptr(state.py(), pointer) };
        if is_scalar(&part) {
            continue;
        }
        // SAFETY: this slot holds such a function, or null.
        let traverse: Option<ffi::traverseproc> = unsafe {
            std::mem::transmute(ffi::PyType_GetSlot(part.get_type_ptr(), ffi::Py_tp_traverse))
        };
        // A set's order depends on whether it was copied, and results must not.
        match traverse.filter(|_| references(&part) == 1 && !part.is_instance_of::<PySet>()) {
            // SAFETY: the function is that of the object's own type.
            Some(traverse) => _ = unsafe { traverse(pointer, add, (&raw mut waiting).cast()) },
            None if is_value(&part)? => {}
            None => return Ok(false),
        }
    }
    Ok(true)
}

/// As `copy.deepcopy`, but what cannot change is shared.
#[pyfunction]
pub fn deep_copy<'py>(state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    Copier { memo: PyDict::new(state.py()) }.copy(state.clone(), 0)
}

struct Copier<'py> {
    /// As in `copy.deepcopy`: the copies by the addresses of their originals.
    memo: Bound<'py, PyDict>,
}

impl<'py> Copier<'py> {
    fn copy(&self, original: Bound<'py, PyAny>, depth: usize) -> PyResult<Bound<'py, PyAny>> {
        if is_scalar(&original) {
            return Ok(original);
        }
        // What only its parent and this call refer to will not be met again.
        let may_recur = references(&original) > 2;
        let (py, address) = (original.py(), original.as_ptr() as usize);
        if may_recur && let Some(copy) = self.memo.get_item(address)? {
            return Ok(copy);
        }
        let note = |copy: &Bound<'py, PyAny>| match may_recur {
            true => self.memo.set_item(address, copy),
            false => Ok(()),
        };
        let of = |part| self.copy(part, depth + 1);
        if depth > DEEPEST {
            return self.slowly(&original);
        }
        if let Ok(list) = original.cast_exact::<PyList>() {
            let copy = list.get_slice(0, list.len());
            note(&copy)?;
            for (index, item) in list.iter().enumerate().filter(|(_, item)| !is_scalar(item)) {
                // The slice's reference would make it look shared.
                copy.set_item(index, py.None())?;
                copy.set_item(index, of(item)?)?;
            }
            return Ok(copy.into_any());
        }
        if let Ok(dict) = original.cast_exact::<PyDict>() {
            let copy = PyDict::new(py);
            note(&copy)?;
            dict.iter().try_for_each(|(key, item)| copy.set_item(of(key)?, of(item)?))?;
            return Ok(copy.into_any());
        }
        if let Ok(set) = original.cast_exact::<PySet>() {
            let copy = PySet::empty(py)?;
            note(&copy)?;
            set.iter().try_for_each(|item| copy.add(of(item)?))?;
            return Ok(copy.into_any());
        }
        if is_value(&original)? {
            return Ok(original);
        }
        let layout = layout_of(&original)?;
        let new = |base: Bound<'py, PyAny>| base.getattr(intern!(py, "__new__"));
        let attributes = original.getattr_opt(intern!(py, "__dict__"))?;
        if let Ok(tuple) = original.cast::<PyTuple>()
            && attributes.is_none()
        {
            let items = PyTuple::new(py, tuple.iter().map(of).collect::<PyResult<Vec<_>>>()?)?;
            // One of its items may hold it, and so have made its copy.
            if let Some(copy) = self.memo.get_item(address)? {
                return Ok(copy);
            }
            let copy = new(items.get_type().into_any())?.call1((original.get_type(), items))?;
            return note(&copy).map(|()| copy);
        }
        let Some(slots) = &layout.slots else { return self.slowly(&original) };
        let copy = new(original.get_type().into_any())?.call1((original.get_type(),))?;
        note(&copy)?;
        if let Some(attributes) = attributes {
            let own = copy.getattr(intern!(py, "__dict__"))?;
            let set = |(key, item)| own.set_item(key, of(item)?);
            attributes.cast::<PyDict>()?.iter().try_for_each(set)?;
        }
        for slot in slots {
            if let Some(item) = original.getattr_opt(slot)? {
                copy.setattr(slot, of(item)?)?;
            }
        }
        Ok(copy)
    }

    fn slowly(&self, original: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        static DEEPCOPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        call(DEEPCOPY.import(original.py(), "copy", "deepcopy")?, (original, &self.memo))
    }
}
