//! Arrays cross as bytearrays, which numpy wraps without a copy.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

pub type Bytes<'py> = Bound<'py, PyByteArray>;

/// A value with the layout of one of numpy's types.
pub trait Element: Copy {
    fn write(self, bytes: &mut [u8]);
}

macro_rules! elements {
    ($($number:ty),*) => {$(
        impl Element for $number {
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_ne_bytes());
            }
        }
    )*};
}

elements!(f32, f64, i64);

impl Element for bool {
    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }
}

/// An array of `length` values.
pub fn vector<T: Element>(
    py: Python<'_>,
    length: usize,
    values: impl IntoIterator<Item = T>,
) -> PyResult<Bytes<'_>> {
    matrix(py, [1, length], [values])
}

/// An array of `rows`, of this `shape`.
pub fn matrix<T: Element>(
    py: Python<'_>,
    shape: [usize; 2],
    rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
) -> PyResult<Bytes<'_>> {
    let row_bytes = shape[1] * size_of::<T>();
    PyByteArray::new_with(py, shape[0] * row_bytes, |bytes| {
        for (bytes, row) in bytes.chunks_exact_mut(row_bytes.max(1)).zip(rows) {
            let places = bytes.chunks_exact_mut(size_of::<T>());
            places.zip(row).for_each(|(place, value)| value.write(place));
        }
        Ok(())
    })
}
